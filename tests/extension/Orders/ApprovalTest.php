<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Exception;

/** What is bought unasked, and what a change to the order does before and after. */
final class ApprovalTest extends OrderTestCase
{
    public function testByDefaultAnOrderWaitsWithOneNoteOneEmailAndOneRow(): void
    {
        self::$api->warehouse()->stock(self::rsrCatalog());
        $this->loadRsr(self::rsrCatalog(), self::$api->settings());

        $this->order(['A' => 2]);
        $this->order(['A' => 2]);
        $this->wait(150);

        self::assertBooked([], self::$api);
        $this->assertAlertedOnce('Approve it to buy from rsr for $40.00');
        self::assertCount(1, $this->news('note'));
        self::assertCount(1, $this->engine->purchaseOrders(['needs_owner' => true])['rows']);

        $this->act('approve');
        self::assertBooked(['dropship: 2 A'], self::$api);
        foreach (['approve', 'retry', 'cancel', 'reroute'] as $action) {
            self::assertRefused(Exception::class, 'is placed', fn () => $this->act($action));
        }
    }

    public function testAutomaticOrderingWaitsHalfAnHourAndLeavesLargeOrders(): void
    {
        self::$api->warehouse()->stock(self::rsrCatalog());
        $this->loadRsr(self::rsrCatalog(), self::$api->settings(['ordering' => 'automatic', 'approve_above' => '40']));
        $this->order(['A' => 2]);
        $this->order(['B' => 3], ['id' => 2]);

        $this->wait(29);
        self::assertBooked([], self::$api);
        $this->wait(2);
        self::assertBooked(['dropship: 2 A'], self::$api);
        $this->assertAlertedOnce('more than $40.00');
    }

    public function testWithOrderingOffTheOwnerPlacesIt(): void
    {
        $this->openRsr(['ordering' => 'off']);
        $this->order(['A' => 1]);
        $this->assertAlertedOnce('Place it yourself');

        $this->act('mark_placed', ['reference' => '77']);

        self::assertFields(['state' => 'placed', 'reference' => '77', 'needs' => null], $this->purchase());
        self::assertBooked([], self::$api);
    }

    public function testALossNeedsTheOwnersWord(): void
    {
        $this->openRsr();

        $this->order(['A' => 1], price: '20.50');
        $this->assertAlertedOnce('at a loss');
        self::assertBooked([], self::$api);

        $this->act('approve');
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testACostThatRisesDuringTheWaitIsALossToo(): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['A' => 1], price: '22.00');

        $this->publishRsr(self::rsrCatalog()->with('A', ['cost' => '23.00']));
        $this->sync();
        $this->wait(31);

        $this->assertNeedsOwner('rsr wants $23.00');
    }

    public function testTheOwnerReroutesOrCancels(): void
    {
        $this->openRsr(['ordering' => 'approval']);
        $this->openLipseys();
        $this->order(['A' => 1]);

        $this->act('cancel');
        $this->wait(100);
        $this->assertStates('cancelled');

        $this->act('reroute');
        $this->act('reroute');
        self::assertBooked(['dropship: 1 LA'], self::$lipseys);
        self::assertBooked([], self::$api);
    }

    public function testWhatIsSentIsTheOrderAsItLastStood(): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['A' => 3, 'B' => 1]);

        $this->save(['A' => 1, 'B' => 2], ['address' => ['city' => 'Waco'] + self::ADDRESS]);
        $this->wait(31);

        self::assertBooked(['dropship: 1 A, 2 B'], self::$api);
        self::assertSame('Waco', self::destination(self::$api)['ShipCity']);
    }

    /**
     * @testWith [{"status": "cancelled"}, "dropped"]
     *           [{"status": "unpaid"}, "waiting"]
     *           [{"status": "completed"}, "waiting"]
     *           [{"has_loose_refund": true}, "waiting"]
     */
    public function testAChangeOfHeartStopsWhatIsUnsent(array $change, string $state): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['A' => 1]);

        $this->save(['A' => 1], $change);
        $this->wait(31);

        $this->assertStates($state);
        self::assertBooked([], self::$api);
    }

    public function testARefundThatNamesNoItemVoidsAnEarlierApproval(): void
    {
        $this->openRsr(['ordering' => 'approval']);
        $this->order(['A' => 1]);
        $this->engine->actOnPurchaseOrder($this->number(), 'approve');

        $this->order(['A' => 1], ['has_loose_refund' => true]);
        $this->assertNeedsOwner('a refund that names no item');

        $this->act('approve');
        $this->assertStates('placed');
    }

    /**
     * @testWith [1, {}, "Call rsr to cancel it"]
     *           [2, {"status": "cancelled"}, "Call rsr to cancel it"]
     *           [2, {"address": {"city": "Waco"}}, "Call rsr to correct it"]
     */
    public function testAChangeAfterSendingEndsInATelephoneCall(int $units, array $change, string $advice): void
    {
        $this->openRsr();
        $this->order(['A' => 2]);

        $this->order(['A' => $units], $change);
        $this->act('dismiss');
        $this->wait(100);

        $this->assertAlertedOnce($advice);
        self::assertNull($this->purchase()['needs']);
        self::assertBooked(['dropship: 2 A'], self::$api);
    }

    public function testUnitsAddedAfterSendingAreOrderedAlone(): void
    {
        $this->openRsr();
        $this->order(['A' => 2]);

        $this->order(['A' => 3]);

        self::assertBooked(['dropship: 2 A', 'dropship: 1 A'], self::$api);
    }
}
