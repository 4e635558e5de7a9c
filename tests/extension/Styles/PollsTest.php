<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Styles;

use Supplyline\Tests\Sandbox\PromoStandards;

final class PollsTest extends StyleTestCase
{
    /**
     * @testWith ["1.0.0"]
     *           ["2.0.0"]
     *           ["2.1.0"]
     */
    public function testEachParcelIsTrackedOnceAndTheLastCompletesTheOrder(string $version): void
    {
        $this->openPromo(null, ['shipment_version' => $version]);
        $this->order(['TEE-RED-M' => 2, 'TEE-RED-L' => 1]);
        self::$promo->dock()->ship($this->number(), ['TEE-RED-M' => 1], '1ZFIRST');
        $this->wait(130);
        $this->assertStates('placed');
        self::assertSame(['1ZFIRST'], array_column($this->news('parcel'), 'tracking'));

        self::$promo->dock()->ship($this->number(), null, '1ZLAST');
        $this->wait(130);
        self::assertFields(['state' => 'done', 'needs' => null], $this->purchase());
        self::assertSame([true], $this->news('complete'));
        self::assertCount(2, $this->purchase()['invoices']);
    }

    public function testAnHourCostsOneQueryForEachTopicHoweverManyOrdersAreOpen(): void
    {
        $this->placeThree();
        $this->wait(100);
        $calls = self::callsDuring(fn () => $this->wait(60, 10));
        self::assertSame([PromoStandards::INVOICES, PromoStandards::SHIPMENTS, PromoStandards::STATUS], $calls);
    }

    public function testWithoutAChangedSinceQueryEachOrderIsAskedAfter(): void
    {
        self::$promo->refuseChangedSince();
        $this->placeThree();
        self::$promo->dock()->ship($this->number());
        $this->wait(100);
        $this->assertStates('placed', 'placed', 'done');
        self::assertCount(1, $this->purchase()['invoices']);
        self::assertCount(4, self::callsDuring(fn () => $this->wait(60, 10)));
    }

    public function testWithoutAShipmentServiceTheStatusCompletesTheOrder(): void
    {
        $this->openPromo(null, PromoStandards::OLD_VERSIONS + PromoStandards::lacking('shipment'));
        $this->order(['TEE-RED-M' => 1]);
        self::$promo->dock()->ship($this->number());
        $this->wait(61);
        $this->assertStates('done');
    }

    public function testAHoldAndACancellationAreTold(): void
    {
        $this->openPromo();
        $this->order(['TEE-RED-M' => 1]);
        $number = $this->number();
        self::$promo->hold($number, 'creditHold');
        $this->wait(61);
        $this->assertAlertedOnce('holding it');
        self::$promo->cancel($number);
        $this->wait(100);
        $this->assertAlertedOnce('has cancelled it');

        $this->act('reroute', ['supplier' => 'promo']);
        $this->wait(100);
        $this->assertStates('dropped', 'placed');
        self::assertSame([], $this->alerts());
    }

    public function testAnOrderThatIsAcknowledgedAndNeverShownIsTold(): void
    {
        $this->openPromo(null, ['lookup_wait' => 30]);
        self::$promo->delayVisibility(30 * self::DAY);
        $this->order(['TEE-RED-M' => 1]);
        $this->wait(61);
        $this->assertNeedsOwner('does not show it');
    }

    public function testAnInvoiceThatDiffersIsFlaggedUntilItIsAccepted(): void
    {
        $this->openPromo();
        $this->order(['TEE-RED-M' => 2]);
        self::$promo->alterInvoices($this->number(), ['TEE-RED-M' => '5.75']);
        self::$promo->dock()->ship($this->number());
        $this->wait(130);
        $this->assertAlertedOnce('bills TEE-RED-M at $5.75, and it was ordered at $5.00');
        [$invoice] = $this->purchase()['invoices'];
        self::assertFields(['goods' => '11.50', 'shipping' => '9.95', 'total' => '21.45'], $invoice);

        $this->act('dismiss');
        $this->wait(130);
        self::assertNull($this->purchase()['needs']);
        self::assertCount(1, $this->purchase()['invoice_differences']);
    }

    public function testAnInvoiceThatWasVoidedAndReplacedCountsOnce(): void
    {
        $this->openPromo();
        $this->shipAndBillTwice();
        $this->wait(130);

        self::assertFields(['needs' => null, 'invoice_differences' => []], $this->purchase());
        [$invoice] = $this->purchase()['invoices'];
        self::assertStringEndsWith('R', $invoice['number']);
        self::assertCount(1, self::$promo->requests(PromoStandards::VOIDS));
    }

    public function testASupplierThatCannotListVoidedInvoicesSeemsToBillTwice(): void
    {
        $this->openPromo();
        self::$promo->refuse(125, 'Not supported', only: PromoStandards::VOIDS);
        $this->shipAndBillTwice();

        $this->assertAlertedOnce('4 of TEE-RED-M are billed, and 2 were ordered');
    }

    private function shipAndBillTwice(): void
    {
        $this->order(['TEE-RED-M' => 2]);
        self::$promo->alterInvoices($this->number(), fields: ['reissued' => true]);
        self::$promo->dock()->ship($this->number());
        $this->wait(130);
    }

    private function placeThree(): void
    {
        $this->openPromo();
        foreach ([1, 2, 3] as $id) {
            $this->order(['TEE-RED-M' => 1], ['id' => $id]);
        }
    }
}
