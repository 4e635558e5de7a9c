<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\Orders;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Order;

/** Sold stays sold, and nothing stays subtracted twice. */
final class HoldsTest extends SuppliedShopTestCase
{
    use Orders;

    /** @dataProvider orderStorages */
    public function testASaleOutlastsSyncsUntilItIsCancelled(bool $inTables): void
    {
        $order = $this->sellThreeOfTen($inTables);
        $this->pass(90);
        $this->supply(['A' => ['quantity' => 12]]);
        $this->assertSells('A', '25.00', 9);

        $this->reloaded($order)->update_status('cancelled');
        $this->assertStockSettlesAt(12);

        $this->reloaded($order)->update_status('processing');
        $this->assertStockSettlesAt(9);
    }

    /** @dataProvider orderStorages */
    public function testARefundReturnsOnlyTheUnitsThatAreRestocked(bool $inTables): void
    {
        $order = $this->sellThreeOfTen($inTables);

        $this->refund($order, 1, restock: true);
        $this->assertStockSettlesAt(8);
        $this->refund($order, 1, restock: false);
        $this->assertStockSettlesAt(8);
    }

    /** @dataProvider orderStorages */
    public function testAHoldFollowsTheQuantityOfAnEditedLine(bool $inTables): void
    {
        $order = $this->sellThreeOfTen($inTables);

        foreach ([5, 1, 0] as $units) {
            $this->changeQuantity($order, $units);
            $this->assertStockSettlesAt(10 - $units);
        }
    }

    /** @dataProvider orderStorages */
    public function testATrashedOrDeletedOrderDoesNotHoldStockForever(bool $inTables): void
    {
        $trashed = $this->sellThreeOfTen($inTables);
        $deleted = $this->paidOrder(['A' => 2]);

        $this->reloaded($trashed)->delete();
        $this->reloaded($deleted)->delete(true);
        $this->assertStockSettlesAt(5);

        $this->pass(40);
        $this->assertStockSettlesAt(10);
    }

    /** @dataProvider orderStorages */
    public function testAnOrderRestoredFromTheTrashHoldsItsStockAgain(bool $inTables): void
    {
        $order = $this->sellThreeOfTen($inTables);
        $this->reloaded($order)->delete();

        $inTables ? $this->reloaded($order)->untrash() : wp_untrash_post($order->get_id());

        self::assertSame('processing', $this->reloaded($order)->get_status());
        $this->pass(40);
        $this->assertStockSettlesAt(7);
    }

    /** @dataProvider orderStorages */
    public function testAHoldEndsOnceTheFeedPassesCompletionAndTheMarginThoughItsRowIsUnchanged(bool $inTables): void
    {
        $id = $this->sellThreeOfTen($inTables)->get_id();
        wc_get_order($id)->update_status('completed');

        $this->pass(25);
        $this->assertStockSettlesAt(7);
        $this->pass(15);
        $this->sync();
        $this->assertSells('A', '25.00', 7, 'Time alone releases nothing.');
        $this->assertStockSettlesAt(10);
    }

    public function testAUnitIsNotSubtractedTwiceOnceTheSupplierHasCountedIt(): void
    {
        $this->sellThreeOfTen(true)->update_status('completed');

        $this->pass(40);
        $this->supply(['A' => ['quantity' => 7]]);

        $this->assertSells('A', '25.00', 7);
    }

    public function testAnOrderThatGoesStraightToCompletedIsReleased(): void
    {
        $this->listed();

        $this->unpaidOrder(['A' => 3])->update_status('completed');

        $this->assertHeldAndThenReleased();
    }

    /** As a point-of-sale plugin or an importer does it. */
    public function testStockTakenForAnOrderThatIsAlreadyCompletedIsReleased(): void
    {
        $this->listed();
        $order = wc_create_order(['status' => 'completed']);
        $order->add_product($this->product('A'), 3);

        wc_reduce_stock_levels($this->reloaded($order));

        $this->assertHeldAndThenReleased();
    }

    public function testALineRemovedWithoutRestockingDoesNotHoldStockForever(): void
    {
        $order = $this->sellThreeOfTen(true);

        $order->remove_item(array_key_first($order->get_items()));
        $order->save();
        $this->reloaded($order)->update_status('completed');

        $this->pass(40);
        $this->assertStockSettlesAt(10);
    }

    public function testTheShelfSellsFirstAndGetsItsUnitsBack(): void
    {
        $id = $this->listed();
        $this->engine()->countShelf($id, 2);
        $this->publish();

        $order = $this->paidOrder(['A' => 3]);
        $this->assertStockSettlesAt(9);
        self::assertSame([0, 1], [$this->listing($id)['shelf'], $this->listing($id)['held']]);

        $this->reloaded($order)->update_status('cancelled');
        $this->assertStockSettlesAt(12);
        self::assertSame([2, 0], [$this->listing($id)['shelf'], $this->listing($id)['held']]);
    }

    public function testPaymentReportedTwiceHoldsOnce(): void
    {
        $this->listed();
        $byWebhook = $this->unpaidOrder(['A' => 3]);
        $byRedirect = $this->reloaded($byWebhook);

        $byWebhook->payment_complete();
        $this->startNewRequest();
        $byRedirect->payment_complete();

        $this->assertStockSettlesAt(7);
    }

    public function testASaleMadeWhileTheExtensionIsMissingIsHeldWhenItReturns(): void
    {
        $this->listed();
        $id = $this->unpaidOrder(['A' => 3])->get_id();

        self::$shop->wpWithoutExtension('eval', "wc_get_order({$id})->payment_complete();")->orFail();

        $this->assertStockSettlesAt(7);
    }

    public function testASaleMadeWhileThePluginIsOffIsNotPutBackOnSale(): void
    {
        $this->listed();
        $id = $this->unpaidOrder(['A' => 3])->get_id();

        self::$shop->wp('--skip-plugins=supplyline', 'eval', "wc_get_order({$id})->payment_complete();")->orFail();
        $this->supply(['A' => ['cost' => '24.00']]);

        $this->assertSells('A', '30.00', 7);
    }

    public function testUnlistingAndLinkingAgainKeepsWhatIsSold(): void
    {
        $this->sellThreeOfTen(true);
        $id = $this->product('A')->get_id();
        $this->engine()->unlist([$id]);
        $this->publish();

        $this->engine()->linkProducts(['products' => [$id]]);

        $this->assertStockSettlesAt(7);
    }

    private function sellThreeOfTen(bool $inTables): WC_Order
    {
        $this->storeOrdersInTables($inTables);
        $this->listed();
        $order = $this->paidOrder(['A' => 3]);
        $this->assertStockSettlesAt(7);

        return $order;
    }

    private function assertHeldAndThenReleased(): void
    {
        $this->assertStockSettlesAt(7);
        $this->pass(40);
        $this->assertStockSettlesAt(10);
    }

    /** After a new edition with the same rows. */
    private function assertStockSettlesAt(int $stock): void
    {
        $this->supply();
        $this->assertSells('A', '25.00', $stock);
    }
}
