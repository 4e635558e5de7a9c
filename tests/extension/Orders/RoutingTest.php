<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Exception;
use Supplyline\Tests\Sandbox\Fault;

final class RoutingTest extends OrderTestCase
{
    public function testEachLaneIsAnOrderOfItsOwnUnderItsLogin(): void
    {
        $this->openRsr([], self::rsrCatalog()->with('B', ['drop_ship_blocked' => true]));

        $this->order(['A' => 2, 'B' => 1, 'GUN' => 1], ['dealer' => self::LICENCE]);

        self::assertBooked(['dropship: 2 A', 'dealer: 1 B', 'dropship: 1 GUN'], self::$api);
        [$buyer, $store, $dealer] = array_column(self::$api->books()->orders(), 'destination');
        self::assertFields(['ShipAddress' => '12 Elm Street', 'ShipZip' => '78701-1234'], $buyer);
        self::assertSame([], $store);
        self::assertSame(self::LICENCE, $dealer['ShipFFL']);
        self::assertArrayNotHasKey('ShipAddress', $dealer);
        self::assertSame([], $this->alerts());
    }

    public function testLipseysHasACallForEachLane(): void
    {
        $this->openLipseys();

        $this->order(['LA' => 2, 'LGUN' => 1], ['dealer' => self::LICENCE]);
        $this->order(['LGUN' => 3], ['id' => 2, 'pickup' => true]);

        self::assertBooked(['dropship: 2 LA', 'dropship: 1 LGUN', 'dealer: 3 LGUN'], self::$lipseys);
        $this->assertStates('placed', 'placed', 'placed');
    }

    public function testTheLowestLandedCostWins(): void
    {
        $this->openRsr(['freight' => '2.01']);
        $this->openLipseys();

        $this->order(['A' => 1, 'B' => 1]);

        self::assertBooked(['dropship: 1 LA'], self::$lipseys);
        self::assertBooked(['dropship: 1 B'], self::$api);
    }

    /**
     * @testWith [10, 12, ["dropship: 10 A"], ["dropship: 2 LA"]]
     *           [1, 3, ["dropship: 1 A"], ["dropship: 2 LA"]]
     *           [0, 3, [], ["dropship: 3 LA"]]
     */
    public function testAShortfallGoesToTheNextOffer(int $atRsr, int $wanted, array $rsr, array $lipseys): void
    {
        $this->openRsr();
        $this->openLipseys();
        self::$api->warehouse()->set('A', $atRsr);

        $this->order(['A' => $wanted]);
        $this->wait(100);

        self::assertBooked($rsr, self::$api);
        self::assertBooked($lipseys, self::$lipseys);
    }

    /**
     * @testWith ["A"]
     *           ["LA"]
     */
    public function testAShortfallThatNoOneFillsWaitsForTheOwner(string $sku): void
    {
        $sku === 'A' ? $this->openRsr() : $this->openLipseys();
        $supplier = $sku === 'A' ? self::$api : self::$lipseys;
        $supplier->warehouse()->set($sku, 1);

        $this->order([$sku => 3]);
        $this->wait(100);
        $this->assertAlertedOnce("filled only 1 × {$sku} of 3");

        $this->act('retry');
        $this->assertNeedsOwner('refused it');

        $supplier->warehouse()->set($sku, 9);
        $this->act('retry');
        self::assertBooked(["dropship: 1 {$sku}", "dropship: 2 {$sku}"], $supplier);
    }

    /**
     * @testWith [1, ""]
     *           [41, ""]
     *           [1, "Bob's Guns"]
     */
    public function testWhatMayNeedADealerWaitsForOne(int $department, string $dealer): void
    {
        $this->openRsr([], self::rsrCatalog()->with('GUN', ['department' => $department]));

        $this->order(['GUN' => 1], ['dealer' => $dealer]);
        $this->assertAlertedOnce('Record the dealer');
        self::assertRefused(Exception::class, 'not possible', fn () => $this->act('approve'));
        self::assertSame([], self::$api->requests());

        $this->order(['GUN' => 1], ['dealer' => 'store']);
        self::assertBooked(['dealer: 1 GUN'], self::$api);
    }

    public function testALineThatBecomesRegulatedLeavesTheBuyersLane(): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['A' => 1], ['dealer' => self::LICENCE]);

        $this->publishRsr(self::rsrCatalog()->with('A', ['department' => 1]));
        self::$api->warehouse()->set('A', 10, ['firearm' => true]);
        $this->sync();
        $this->wait(31);

        self::assertSame(self::LICENCE, self::destination(self::$api)['ShipFFL']);
        self::assertSame([], $this->alerts());
    }

    public function testALineThatWasRegulatedStaysSo(): void
    {
        $this->openRsr();
        $this->order(['GUN' => 1]);

        $this->publishRsr(self::rsrCatalog()->with('GUN', ['department' => 14]));
        $this->sync();
        $this->wait(20);

        $this->assertNeedsOwner('Record the dealer');
    }

    /**
     * @testWith [{"line1": "1200 North Lakeshore Boulevard Northwest"}, "has 40 characters"]
     *           [{"name": "Maximiliana Featherstonehaugh"}, "at most 25"]
     *           [{"zip": "787"}, "ZIP code"]
     */
    public function testAnAddressIsRefusedRatherThanCut(array $fields, string $reason): void
    {
        $this->openRsr();

        $this->order(['A' => 1], ['address' => $fields + self::ADDRESS]);
        $this->assertAlertedOnce($reason);
        self::assertSame([], self::$api->requests());

        $this->order(['A' => 1]);
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testAnOrderForAbroadGoesByWayOfTheStore(): void
    {
        $this->openRsr();

        $this->order(['A' => 1], ['address' => ['country' => 'CA'] + self::ADDRESS]);

        self::assertBooked(['dealer: 1 A'], self::$api);
    }

    public function testAMissingLoginIsNamedAndTheOtherIsNotUsed(): void
    {
        $this->openRsr(['dropship_password' => '']);

        $this->order(['A' => 1]);

        $this->assertAlertedOnce('"dropship_password" is not set');
        self::assertSame([], self::$api->requests());
    }

    public function testAHeldOrderIsPlacedAndReported(): void
    {
        $this->openRsr();
        self::$api->inject(Fault::Held);

        $this->order(['GUN' => 1], ['dealer' => self::LICENCE]);
        $this->wait(130);
        $this->assertAlertedOnce('FDS Hold');

        self::$api->dock()->invoice($this->number());
        $this->wait(100);
        self::assertFields(['state' => 'placed', 'needs' => null], $this->purchase());
    }

    public function testAnAccountHoldAtLipseysIsReported(): void
    {
        $this->openLipseys();
        self::$lipseys->inject(Fault::Held);

        $this->order(['LA' => 1]);

        $this->assertStates('placed');
        $this->assertAlertedOnce('the account is on hold');
    }

    public function testNothingIsSentDuringRsrsMaintenance(): void
    {
        $this->now = strtotime('2025-06-16 03:10 America/New_York');
        $this->openRsr();

        $this->order(['A' => 1]);
        $this->wait(105);
        self::assertSame([], self::$api->requests());

        $this->wait(10);
        self::assertBooked(['dropship: 1 A'], self::$api);
    }
}
