<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Orders\Transfer;
use Supplyline\Plugin\Orders\Updates;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use WC_Order;
use WC_Order_Item_Shipping;

/** Dispatch follows WooCommerce's orders, whatever is done to them. */
final class DispatchTest extends OrderingTestCase
{
    /** @dataProvider orderStorages */
    public function testPaymentReportedTwiceBuysOnce(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $byWebhook = $this->unpaidOrder(['A' => 3]);
        $byRedirect = $this->reloaded($byWebhook);

        foreach ([$byWebhook, $byRedirect] as $order) {
            $order->payment_complete();
            $this->wait(62, step: 31);
        }

        self::assertBooked(['dropship: 3 A'], self::$api);
    }

    /** @dataProvider orderStorages */
    public function testAnOrderThatGoesFromOnHoldToCompletedIsShownAndCanBeOrdered(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $order = $this->unpaidOrder(['A' => 1]);
        $this->setStatus($order, 'on-hold');
        $this->wait(50);
        $this->assertStates();

        $this->setStatus($order, 'completed');
        $this->wait(100);
        self::assertSame(1, $this->countNotes($order, 'never ordered'));
        self::assertCount(1, $this->alerts());

        $this->engine()->actOnPurchaseOrder($this->number(), 'approve');
        $this->dispatch();
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    /** Failing gives no stock back, so paying afterwards takes none. */
    public function testAFailedOrderThatIsPaidAfterAllIsOrdered(): void
    {
        $order = $this->unpaidOrder(['A' => 1]);

        foreach (['on-hold', 'failed', 'processing'] as $status) {
            $this->setStatus($order, $status);
            $this->wait(31);
        }

        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testAPaymentThatNoHookReportedIsFound(): void
    {
        $id = $this->unpaidOrder(['A' => 2])->get_id();

        self::$shop->wp('--skip-plugins=supplyline', 'eval', "wc_get_order({$id})->payment_complete();")->orFail();
        $this->wait(62, step: 31);

        self::assertBooked(['dropship: 2 A'], self::$api);
    }

    public function testAnOrderBegunBeforeTheListingAndPaidAfterItIsBought(): void
    {
        $order = $this->unpaidOrder(['A' => 2]);
        $order->set_date_created($this->now - DAY_IN_SECONDS);
        $order->set_date_paid($this->now);
        $order->save();
        $order->payment_complete();

        $this->wait(62, step: 31);

        $this->assertStates('placed');
    }

    public function testAnOrderFromBeforeTheListingIsLeftAloneEvenIfItIsEdited(): void
    {
        $order = $this->unpaidOrder(['A' => 2]);
        $order->set_date_created($this->now - DAY_IN_SECONDS);
        $order->set_date_paid($this->now - DAY_IN_SECONDS);
        $order->save();
        add_filter('woocommerce_can_reduce_order_stock', '__return_false');
        $order->payment_complete();
        $this->wait(10);

        $this->changeQuantity($order, 2);
        $this->wait(62, step: 31);

        $this->assertStates();
        self::assertSame(1, $this->countNotes($order, 'is not being bought'));
    }

    public function testAProductThatIsListedAndThenAddedToAnOlderOrderIsBoughtOnApproval(): void
    {
        $this->ownProduct(['sku' => 'MUG']);
        $order = $this->paidOrder(['MUG' => 1]);
        $order->set_date_paid($this->now);
        $order->save();
        $this->wait(5);
        $this->supply(['NEW' => []]);
        $this->list(['sku' => 'NEW']);
        self::$api->warehouse()->stock($this->catalog);

        $this->addLine($order, 'NEW', 1);
        $this->wait(62, step: 31);
        $this->assertNeedsOwner('NEW was added to an order that is older');

        $this->engine()->actOnPurchaseOrder($this->number(), 'approve');
        $this->dispatch();
        self::assertBooked(['dropship: 1 NEW'], self::$api);
    }

    /** @dataProvider orderStorages */
    public function testAnOrderOfTheOwnersOwnGoodsIsJudgedAgainWhenItChanges(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $this->engine()->addShippingRule(['effect' => 'dealer', 'product' => $this->ownProduct(['sku' => 'USED'])]);
        $knife = $this->ownProduct(['sku' => 'KNIFE']);
        $this->engine()->addShippingRule(['effect' => 'block', 'product' => $knife, 'states' => 'CA']);
        [$added, $moved, $old] = array_map($this->paidOrder(...), array_fill(0, 3, ['KNIFE' => 1]));
        foreach ([$added, $moved, $old] as $order) {
            $order->set_date_created($order === $old ? $this->now - 100 * DAY_IN_SECONDS : $this->now);
            $order->set_date_paid($order->get_date_created());
            $order->save();
        }
        $this->wait(10, step: 5);
        $this->assertStates();
        self::assertSame(0, $this->engine()->dispatch()['reviewed']);
        $watched = self::$shop->database->query('SELECT id FROM wp_supplyline_orders WHERE is_open ORDER BY id');
        self::assertEquals([$added->get_id(), $moved->get_id()], array_column($watched, 'id'));

        $this->reloaded($added)->add_product($this->product('USED'));
        foreach ([$moved, $old] as $order) {
            $order = $this->reloaded($order);
            $order->set_billing_address(['state' => 'CA', 'postcode' => '93701']);
            $order->get_id() === $old->get_id() && $order->set_date_modified($this->now);
            $order->save();
        }
        $this->wait(1);

        self::assertSame([1, 1, 1], [
            $this->countNotes($added, 'needs a licensed dealer'),
            $this->countNotes($moved, 'may not be sent'),
            $this->countNotes($old, 'may not be sent'),
        ]);
    }

    public function testAnOrderIsBoughtAlthoughItsProductWasUnlistedAndLinkedAgainMeanwhile(): void
    {
        $this->paidOrder(['A' => 2]);
        $this->pass(2);
        $id = $this->product('A')->get_id();
        $this->engine()->unlist([$id]);
        $this->publish();
        $this->pass(2);
        $this->engine()->linkProducts(['products' => [$id]]);

        $this->wait(62, step: 31);

        self::assertBooked(['dropship: 2 A'], self::$api);
    }

    /** @dataProvider orderStorages */
    public function testTheOrderIsReadAgainJustBeforeSending(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        [$changed, $cancelled, $deleted, $discounted] = array_map($this->paidOrder(...), array_fill(0, 4, ['A' => 2]));
        $this->dispatch();

        $this->pass(31);
        $this->refund($changed, 1, restock: false);
        $this->move($changed);
        $this->reloaded($cancelled)->update_status('cancelled');
        $this->reloaded($deleted)->delete(true);
        wc_create_refund(['order_id' => $discounted->get_id(), 'amount' => 5]);
        $this->dispatch();

        $this->assertStates('placed', 'dropped', 'dropped', 'waiting');
        self::assertBooked(['dropship: 1 A'], self::$api);
        $to = self::destination(self::$api);
        self::assertSame(['Waco', 'Doe & Sons'], [$to['ShipCity'], $to['ShipAddress2']]);
    }

    /** @dataProvider orderStorages */
    public function testARefundAfterPlacingRestocksNothingAndTellsTheOwnerToCall(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $order = $this->placedOrder(['A' => 3]);

        $this->refund($order, 1, restock: true);
        $this->wait(1);

        $this->assertSells('A', '25.00', 7);
        self::assertSame(1, $this->countNotes($order, 'Call rsr to cancel it'));
        self::assertCount(1, $this->alerts());
    }

    /** @dataProvider orderStorages */
    public function testAChangeOfAddressAfterPlacingIsNoticedAtOnce(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $order = $this->placedOrder(['A' => 3]);
        $this->wait(10, step: 5);

        $this->move($order);
        $this->wait(1);

        $this->assertNeedsOwner('Call rsr to correct it');
    }

    public function testNamingADealerDoesNotDisturbWhatGoesToTheBuyer(): void
    {
        $order = $this->placedOrder(['A' => 1]);

        Transfer::change($order, self::LICENCE);
        $this->wait(62, step: 31);

        self::assertSame([], $this->alerts());
    }

    public function testAChangeToPickupAfterPlacingIsTold(): void
    {
        $order = $this->placedOrder(['A' => 1]);

        $this->addPickup($order);
        $order->save();
        $this->wait(1);

        $this->assertNeedsOwner('now for pickup');
    }

    /**
     * @testWith [[2], ["dropship: 2 A"], 8]
     *           [[1, 1], ["dropship: 2 A"], 8]
     *           [[3], ["dropship: 2 A", "dropship: 1 A"], 7]
     */
    public function testALineThatIsDeletedAndTypedInAgainKeepsItsGoods(array $lines, array $booked, int $stock): void
    {
        $order = $this->placedOrder(['A' => 2]);
        $this->deleteLine($order);
        $this->addLine($order, 'A', ...$lines);
        $this->wait(2, step: 1);

        self::assertBooked($booked, self::$api);
        self::assertSame([], array_filter(array_column($this->purchases(), 'needs')));
        $this->assertFinishes($order, $stock);
    }

    public function testAReplacementForARefundedParcelIsPutToTheOwner(): void
    {
        $order = $this->placedOrder(['A' => 2]);
        self::$api->dock()->ship($this->number(), ['A' => 1]);
        $this->wait(130);

        $this->refund($order, 1, restock: false);
        $this->addLine($order, 'A', 1);
        $this->wait(2, step: 1);

        $this->assertStates('placed', 'waiting');
    }

    /**
     * @testWith ["approve", ["placed", "placed"]]
     *           ["cancel", ["placed", "dropped"]]
     */
    public function testOnceTheOwnerHasCalledToCancelTheyAreAskedAboutTheNewLine(string $answer, array $states): void
    {
        $order = $this->placedOrder(['A' => 2]);
        $this->deleteLine($order);
        $this->engine()->actOnPurchaseOrder($this->number(), 'dismiss');
        $this->addLine($order, 'A', 2);
        $this->wait(2, step: 1);
        $this->assertNeedsOwner('A was already ordered in');

        $this->engine()->actOnPurchaseOrder($this->number(), $answer);
        $this->dispatch();

        $this->assertStates(...$states);
        $this->assertFinishes($order, $answer === 'cancel' ? 8 : 6);
    }

    public function testAcceptanceStartsTheClockOnTheHold(): void
    {
        $this->placedOrder(['A' => 3]);

        $this->wait(25);
        $this->supply();
        $this->assertSells('A', '25.00', 7);

        $this->wait(15);
        $this->supply(['A' => ['quantity' => 7]]);
        $this->assertSells('A', '25.00', 7);
    }

    public function testReroutingWhatWasPlacedKeepsItsUnitsSold(): void
    {
        $order = $this->placedOrder(['A' => 3]);
        $this->move($order);
        $this->wait(1);
        $this->engine()->updateSupplier('rsr', ['ordering' => 'approval']);

        $this->engine()->actOnPurchaseOrder($this->number(), 'reroute', ['supplier' => 'rsr']);
        $this->wait(50);
        $this->supply();

        $this->assertStates('dropped', 'waiting');
        $this->assertSells('A', '25.00', 7);
    }

    public function testOwnStockIsNotBoughtAndKeepsTheOrderOpenUntilItShips(): void
    {
        $this->engine()->countShelf($this->product('A')->get_id(), 1);
        $this->publish();
        $order = $this->placedOrder(['A' => 3]);
        self::assertBooked(['dropship: 2 A'], self::$api);

        self::$api->dock()->ship($this->number());
        $this->wait(100);
        self::assertSame('processing', $this->reloaded($order)->get_status());

        $this->engine()->actOnPurchaseOrder($this->purchases()[0]['number'], 'ship', ['tracking' => '9400']);
        $this->dispatch();
        self::assertSame('completed', $this->reloaded($order)->get_status());
        self::assertSame(2, $this->countNotes($order, 'Tracking:', 'customer'));
    }

    public function testAnOrderWithGoodsThatAreNotOursIsTheOwnersToComplete(): void
    {
        $this->ownProduct(['sku' => 'OWN']);
        $order = $this->placedOrder(['A' => 1, 'OWN' => 1]);

        self::$api->dock()->ship($this->number());
        $this->wait(100);

        $this->assertStates('done');
        self::assertSame('processing', $this->reloaded($order)->get_status());
    }

    public function testAParcelThatIsDeliveredTwiceIsToldOnce(): void
    {
        $order = $this->paidOrder(['A' => 1]);
        $parcel = ['tracking' => '701', 'carrier' => '', 'serials' => ['SN1']];

        array_map(Updates::apply(...), array_fill(0, 2, ['order_id' => $order->get_id(), 'parcel' => $parcel]));

        self::assertSame([1, 1], [$this->countNotes($order, '701', 'customer'), $this->countNotes($order, 'SN1')]);
    }

    public function testAFirearmForLocalPickupGoesToTheStore(): void
    {
        $order = $this->unpaidOrder(['GUN' => 1]);
        $this->addPickup($order);

        $order->payment_complete();
        $this->wait(62, step: 31);

        self::assertBooked(['dealer: 1 GUN'], self::$api);
    }

    public function testAnAbsurdQuantityHoldsUpNoOtherOrder(): void
    {
        $line = array_key_first($this->paidOrder(['GUN' => 1])->get_items());
        wc_update_order_item_meta($line, '_qty', '99999999999');

        $this->placedOrder(['A' => 1]);

        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    private function setStatus(WC_Order $order, string $status): void
    {
        $this->reloaded($order)->update_status($status);
        $this->dispatch();
    }

    /** As the order screen does it, which edits only an order that is on hold. */
    private function deleteLine(WC_Order $order): void
    {
        require_once WC_ABSPATH . 'includes/admin/wc-admin-functions.php';
        $this->setStatus($order, 'on-hold');
        $line = current($this->reloaded($order)->get_items());
        wc_maybe_adjust_line_item_product_stock($line, 0);
        wc_delete_order_item($line->get_id());
        $this->wait(1);
    }

    private function addLine(WC_Order $order, string $sku, int ...$quantities): void
    {
        require_once WC_ABSPATH . 'includes/admin/wc-admin-functions.php';
        $this->setStatus($order, 'on-hold');
        foreach ($quantities as $units) {
            $line = $this->reloaded($order)->add_product($this->product($sku), $units);
            wc_maybe_adjust_line_item_product_stock($this->reloaded($order)->get_item($line));
        }
        $this->setStatus($order, 'processing');
    }

    private function addPickup(WC_Order $order): void
    {
        $pickup = new WC_Order_Item_Shipping();
        $pickup->set_method_id('local_pickup');
        $order->add_item($pickup);
    }

    /** The stock of A is the same before and after RSR's feed shows the sale. */
    private function assertFinishes(WC_Order $order, int $stock): void
    {
        $this->publish();
        $this->assertSells('A', '25.00', $stock);
        foreach (self::$api->books()->orders() as $booked) {
            self::$api->dock()->ship($booked['po']);
        }
        $this->wait(130);
        $this->supply(['A' => ['quantity' => $stock]]);
        $this->assertSells('A', '25.00', $stock);
        self::assertSame('completed', $this->reloaded($order)->get_status());
    }

    private function move(WC_Order $order): void
    {
        $order = $this->reloaded($order);
        $order->set_billing_city('Waco');
        $order->set_billing_company('Doe &amp; Sons');
        $order->save();
    }
}
