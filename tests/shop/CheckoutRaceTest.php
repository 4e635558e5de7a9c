<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\Orders;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;
use WC_Order;

/** No sync, however it interleaves with a checkout, undoes the sale. */
final class CheckoutRaceTest extends SuppliedShopTestCase
{
    use Orders;

    /** WooCommerce's own statement, by the index that it takes in all but a tiny shop. It is not tried again. */
    private const DECREMENT = "UPDATE wp_postmeta FORCE INDEX (post_id) SET meta_value = meta_value - 1
        WHERE post_id = %d AND meta_key = '_stock'";

    /**
     * @testWith [0]
     *           [500]
     */
    public function testASyncAtAnyStepOfTheStockReductionKeepsTheSale(int $shelf): void
    {
        $id = $this->listed('A', ['quantity' => 100]);
        $this->engine()->countShelf($id, $shelf);
        $this->publish();
        $steps = $this->reduceStock(static fn () => null);
        self::assertContains('woocommerce_updated_product_stock', $steps);
        $stock = $shelf + 99;

        foreach ($steps as $sold => $step) {
            $this->rsrPublishes(['A' => ['quantity' => 110 + 10 * $sold]]);
            $this->reduceStock(function (string $current) use ($step): void {
                if ($current === $step) {
                    $this->engine()->sync(['force' => true, 'feed' => 'quantity']);
                }
            });
            Outbox::dropCaches($this->engine());
            self::assertContains($this->product('A')->get_stock_quantity(), [$stock - 1, $stock + 9], $step);
            $this->engine()->sync(['force' => true, 'feed' => 'quantity']);
            Outbox::dropCaches($this->engine());
            $this->assertSells('A', '25.00', $stock += 9, $step);
        }
    }

    public function testASaleWhoseProcessIsKilledAfterTheDecrementStaysSold(): void
    {
        $this->listed();
        $this->killPaymentAt('woocommerce_updated_product_stock', $this->unpaidOrder(['A' => 3]));

        $this->supply(['A' => ['quantity' => 12]]);
        self::assertContains($this->product('A')->get_stock_quantity(), [7, 9]);
        $this->pass(10);
        $this->sync();
        $this->assertSells('A', '25.00', 9);
    }

    public function testAKilledSaleThatIsPaidAgainIsSubtractedOnce(): void
    {
        $this->engine()->countShelf($this->listed(), 8);
        $this->publish();
        $order = $this->unpaidOrder(['A' => 3]);
        $this->killPaymentAt('woocommerce_updated_product_stock', $order);

        wc_maybe_reduce_stock_levels($this->reloaded($order)->get_id());
        $this->pass(10);
        $this->sync();

        $this->assertSells('A', '25.00', 15);
    }

    public function testAKilledSaleThatIsCancelledGivesItsUnitsBack(): void
    {
        $this->listed();
        $order = $this->unpaidOrder(['A' => 3]);
        $this->killPaymentAt('woocommerce_updated_product_stock', $order);
        $this->pass(10);
        $this->sync();

        $this->reloaded($order)->update_status('cancelled');
        $this->pass(40);
        $this->supply();

        $this->assertSells('A', '25.00', 10);
    }

    public function testOrdersFromSeveralProcessesAllCountWhileSyncsRun(): void
    {
        $id = $this->listed('A', ['quantity' => 100]);
        $buy = <<<PHP
            for (\$count = 0; \$count < 8; \$count++) {
                wp_cache_flush();
                \$order = wc_create_order();
                \$order->add_product(wc_get_product({$id}));
                \$order->calculate_totals();
                \$order->payment_complete();
            }
            PHP;
        $buyers = array_map(static fn () => new Process(self::$shop->wpCommand('eval', $buy)), [1, 2, 3]);

        // The clock stays still, or a sale in progress would look abandoned.
        for ($sync = 0; array_filter($buyers, static fn (Process $buyer) => $buyer->isRunning()); $sync++) {
            $this->lipseysPublishes(['upc' => Goods::upc('A'), 'cost' => '16.00', 'quantity' => 200 + $sync % 7]);
            $this->sync();
        }
        array_map(static fn (Process $buyer) => $buyer->wait()->orFail(), $buyers);
        $this->lipseysPublishes(['upc' => Goods::upc('A'), 'cost' => '16.00', 'quantity' => 300]);
        $this->sync();

        $this->assertSells('A', '20.00', 276);
        self::assertSame([0, 24], [$this->listing($id)['shelf'], $this->listing($id)['held']]);
    }

    /**
     * @testWith ["COMMIT", 17]
     *           ["ROLLBACK", 20]
     */
    public function testAnOpenTransactionNeverMakesTheEngineWait(string $ending, int $stock): void
    {
        $this->listed('A');
        $this->listed('B');
        $order = $this->unpaidOrder(['A' => 3]);
        $this->rsrPublishes(['A' => ['quantity' => 20], 'B' => ['quantity' => 0]]);
        $lockWaits = static fn () => self::$shop->database->query("SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_waits'");
        $before = $lockWaits();

        $GLOBALS['wpdb']->query('START TRANSACTION');
        wc_reduce_stock_levels($order);
        $report = $this->engine()->sync(['force' => true]);
        $GLOBALS['wpdb']->query($ending);

        self::assertSame($before, $lockWaits());
        self::assertSame(['updated', 'updated', 'updated'], array_column($report['feeds'], 'outcome'));
        $this->publish();
        $this->assertSells('B', '25.00', 0);
        $this->assertSells('A', '25.00', $stock);
    }

    /** The waiting sale holds the gap in the index before its product, which is where the new row belongs. */
    public function testASaleIsNotDeadlockedWhileThePreviousProductGainsARow(): void
    {
        $this->supply(['A' => [], 'B' => []]);
        $this->list();
        [$a, $b] = [$this->product('A')->get_id(), $this->product('B')->get_id()];
        $this->rsrPublishes(['A' => ['map' => '30.00'], 'B' => ['map' => '30.00']]);
        $root = MariaDb::shared()->root(self::$shop->database->name);
        $isRunning = static fn (string $start) => (bool) $root
            ->query("SELECT 1 FROM information_schema.PROCESSLIST WHERE INFO LIKE '{$start}%'")->num_rows;
        [$gate, $sale] = [self::$shop->database->connect(), self::$shop->database->connect()];
        $gate->query("DO GET_LOCK('gate', 0)");
        // Stops the writer when it has locked its products, and has yet to write them.
        $root->query(Database::prefixed(
            "CREATE TRIGGER gate BEFORE DELETE ON wp_supplyline_inbox FOR EACH ROW DO GET_LOCK('gate', 60)",
        ));
        try {
            $sync = new Process(self::$shop->wpCommand('supplyline', 'sync', '--force'));
            Wait::until(static fn () => $isRunning('DO GET_LOCK'), 'the writer to stop');
            $sale->query(sprintf(Database::prefixed(self::DECREMENT), max($a, $b)), MYSQLI_ASYNC);
            Wait::atMost(0.5, static fn () => !$isRunning(Database::prefixed('UPDATE wp_postmeta')));
            $gate->close();
            $sync->wait()->orFail();
        } finally {
            $root->query('DROP TRIGGER gate');
        }

        self::assertTrue($sale->reap_async_query(), $sale->error);
        $this->publish();
        self::assertSame([30.0, 30.0], array_map(fn ($sku) => (float) $this->product($sku)->get_price(), ['A', 'B']));
    }

    private function killPaymentAt(string $hook, WC_Order $order): void
    {
        $code = "add_action('{$hook}', fn () => posix_kill(getmypid(), SIGKILL), PHP_INT_MIN);
            wc_get_order({$order->get_id()})->payment_complete();";
        self::assertSame(128 + SIGKILL, self::$shop->wp('eval', $code)->exitCode);
    }

    /**
     * Sells one unit, and calls `$atStep` before each of WooCommerce's actions and each write to the database.
     *
     * @return list<string> The steps.
     */
    private function reduceStock(callable $atStep): array
    {
        $order = $this->unpaidOrder(['A' => 1]);
        $steps = [];
        $writes = 0;
        $watch = static function (string $hook, mixed $sql = null) use (&$steps, &$writes, $atStep): void {
            $isWrite = $hook === 'query' && preg_match('/^\s*(INSERT|UPDATE|REPLACE|DELETE)/', $sql);
            $step = $isWrite ? 'write ' . ++$writes : $hook;
            $isAction = did_action($hook) && preg_match('/^woocommerce_.*(stock|product|item)/', $hook);
            if (($isWrite || $isAction) && !in_array($step, $steps, true)) {
                $atStep($steps[] = $step);
            }
        };
        add_action('all', $watch, 10, 2);
        wc_reduce_stock_levels($order);
        remove_action('all', $watch);

        return $steps;
    }
}
