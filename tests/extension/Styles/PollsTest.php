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

    public function testQuantitiesOutrankAStatusAndANoticeThatSayComplete(): void
    {
        $this->placeTwoLines();
        self::$promo->dock()->ship($this->number());
        $this->showStatus(['complete', ['M' => [10, 4], 'L' => [1, 0]]]);

        $this->assertStates('placed');
        $this->assertAlertedOnce('has not shipped 1 × TEE-RED-L, 6 × TEE-RED-M');
        self::assertSame([], $this->news('complete'));

        $this->act('ship', ['tracking' => '1Z']);
        self::assertSame([true], $this->news('complete'));
    }

    /**
     * @testWith [false]
     *           [true]
     */
    public function testAStatusThatLagsTheNoticeStillTellsOfAShortfall(bool $isAskedByOrder): void
    {
        $isAskedByOrder && self::$promo->refuseChangedSince();
        $this->placeTwoLines();
        self::$promo->dock()->ship($this->number());
        $this->showStatus(['confirmed', ['M' => [10, 0], 'L' => [1, 0]]]);
        $this->assertStates('done');

        $this->showStatus(['complete', ['M' => [10, 10], 'L' => [1, 0]]]);
        $this->assertAlertedOnce('has not shipped 1 × TEE-RED-L.');

        $this->act('reroute', ['supplier' => 'promo']);
        $this->wait(10, 5);
        $this->assertStates('done', 'placed');
        self::assertSame(['10 × TEE-RED-M', '1 × TEE-RED-L'], array_column($this->purchases(), 'contents'));
    }

    public function testABackOrderIsCheckedAgainstItsStatusToo(): void
    {
        $this->placeTwoLines();
        $this->wait(35 * 24 * 60, 5 * 24 * 60);
        self::$promo->dock()->ship($this->number());
        $this->showStatus(['confirmed', ['M' => [10, 0], 'L' => [1, 0]]]);
        $this->assertStates('done');

        $this->showStatus(['complete', ['M' => [10, 10], 'L' => [1, 0]]]);

        $this->assertNeedsOwner('has not shipped 1 × TEE-RED-L.');
    }

    public function testANoticeThatAStatusHasDisprovedIsNotBelievedAgain(): void
    {
        $this->placeTwoLines();
        self::$promo->dock()->ship($this->number());
        $this->showStatus(['complete', ['M' => [10, 10], 'L' => [1, 0]]]);

        $this->showStatus(['complete', ['M' => [10, 10]]], ['confirmed', ['L' => [1, 0]]]);

        $this->assertStates('placed');
    }

    public function testALineThatIsInNoSalesOrderYetKeepsTheOrderOpen(): void
    {
        $this->placeTwoLines(['TEE-RED-M' => 10]);
        $first = ['shipped', ['M' => [10, 10]]];
        $this->showStatus($first);
        $this->assertNeedsOwner('has not shipped 1 × TEE-RED-L.');

        $this->showStatus($first, ['confirmed', ['L' => [1, 0]]]);
        self::assertFields(['state' => 'placed', 'needs' => null], $this->purchase());

        $this->showStatus($first, ['shipped', ['L' => [1, 1]]]);
        $this->assertStates('done');
    }

    /**
     * @testWith [{}]
     *           [{"M": [10, null], "L": [1, null]}]
     *           [{"M": [null, null], "L": [null, null]}]
     */
    public function testAStatusThatCountsNothingIsBelieved(array $lines): void
    {
        $this->placeTwoLines(['TEE-RED-M' => 10]);
        $this->showStatus(['complete', $lines]);

        $this->assertStates('done');
    }

    /**
     * @testWith [{}]
     *           [{"M": [10, 0], "L": [1, 0]}]
     */
    public function testASalesOrderThatIsEnteredAgainIsNotCancelled(array $cancelled): void
    {
        $this->placeTwoLines();
        $this->showStatus(['canceled', $cancelled], ['confirmed', ['M' => [10, 0], 'L' => [1, 0]]]);
        self::assertFields(['needs' => null, 'actions' => ['ship']], $this->purchase());

        self::$promo->dock()->ship($this->number());
        $this->showStatus(['canceled', $cancelled], ['complete', ['M' => [10, 10], 'L' => [1, 1]]]);
        self::assertSame([true], $this->news('complete'));
        self::assertSame([], $this->alerts());
    }

    public function testACancellationThatNamesNoLinesCannotBeReroutedWhileSomeOfItStands(): void
    {
        $this->placeTwoLines();
        $this->showStatus(['canceled', []], ['confirmed', []]);

        $this->assertAlertedOnce('does not say which');
        self::assertSame(['ship', 'dismiss'], $this->purchase()['actions']);
    }

    public function testAFurtherCancellationIsToldAfterTheFirstWasDismissed(): void
    {
        $this->placeTwoLines();
        $this->showStatus(['confirmed', ['M' => [10, 0]]], ['canceled', ['L' => [1, 0]]]);
        $this->assertAlertedOnce('has cancelled 1 × TEE-RED-L');
        $this->act('dismiss');

        $this->showStatus(['canceled', ['M' => [10, 0]]], ['canceled', ['L' => [1, 0]]]);

        $this->assertAlertedOnce('has cancelled it');
    }

    public function testOnlyWhatWasCancelledIsRerouted(): void
    {
        $this->cancelTheSecondLine();

        $this->act('reroute', ['supplier' => 'promo']);
        $this->wait(10, 5);
        $this->assertStates('done', 'placed');
        self::assertSame(['10 × TEE-RED-M', '1 × TEE-RED-L'], array_column($this->purchases(), 'contents'));

        self::$promo->dock()->ship($this->number());
        $this->wait(130);
        self::assertSame([true], $this->news('complete'));
        self::assertSame([], $this->alerts());
    }

    public function testRefundingWhatWasCancelledFinishesTheOrder(): void
    {
        $this->cancelTheSecondLine();

        $this->order(['TEE-RED-M' => 10, 'TEE-RED-L' => 0]);

        self::assertFields(['state' => 'done', 'needs' => null], $this->purchase());
        self::assertSame([true], $this->news('complete'));
    }

    public function testReroutedUnitsThatTheSupplierTakesUpAfterAllAreTold(): void
    {
        $this->cancelTheSecondLine();
        $this->act('reroute');

        $this->showStatus(['shipped', ['M' => [10, 10]]], ['confirmed', ['L' => [1, 0]]]);

        self::assertStringContainsString('ordered twice', $this->purchases()[0]['needs']);
    }

    public function testARefusedLoginIsToldOnceAndShownUntilItWorks(): void
    {
        $this->placeTwoLines();
        self::$promo->refuse(105, 'Bad password', only: PromoStandards::STATUS);
        $this->wait(300);
        $this->assertAlertedOnce('105: Bad password');
        self::assertCount(1, preg_grep('/promo refuses the login/', $this->engine->status()['problems']));

        self::$promo->clearFaults();
        $this->wait(100);
        self::assertSame([], preg_grep('/refuses the login/', $this->engine->status()['problems']));
    }

    public function testAShippedOrderWaitsOnlyADayForAServiceThatRefusesUs(): void
    {
        $this->placeTwoLines();
        self::$promo->refuse(104, 'Unauthorized', only: PromoStandards::SHIPMENTS);
        self::$promo->refuse(104, 'Unauthorized', only: PromoStandards::INVOICES);
        self::$promo->dock()->ship($this->number(), null, '1ZLATE');
        $this->wait(23 * 60, 59);
        $this->assertStates('placed');
        $this->wait(3 * 60);
        $this->assertStates('done');
        $this->assertAlertedOnce('104: Unauthorized');

        self::$promo->clearFaults();
        $this->wait(100);
        self::assertSame(['1ZLATE'], array_column($this->news('parcel'), 'tracking'));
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

    private function placeTwoLines(array $shipped = []): void
    {
        $this->openPromo();
        $this->order(['TEE-RED-M' => 10, 'TEE-RED-L' => 1]);
        $shipped && self::$promo->dock()->ship($this->number(), $shipped);
    }

    private function cancelTheSecondLine(): void
    {
        $this->placeTwoLines(['TEE-RED-M' => 10]);
        self::$promo->cancel($this->number());
        $this->wait(130);
        $this->assertAlertedOnce('has cancelled 1 × TEE-RED-L.');
    }

    private function showStatus(array ...$sales): void
    {
        self::$promo->showStatus($this->purchases()[0]['number'], 'TEE-RED-', ...$sales);
        $this->wait(130);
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
