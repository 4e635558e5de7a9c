<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Tests\Extension\Orders\Purchases;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use WC_Order;

/** A shop that lists RSR's holster A and handgun GUN, and orders them automatically after half an hour. */
abstract class OrderingTestCase extends SuppliedShopTestCase
{
    use Orders;
    use Purchases;

    protected static RsrDirectConnect $api;

    protected function setUp(): void
    {
        self::$api ??= RsrDirectConnect::beside(self::rsr())->start();
        self::$api->reset();
        parent::setUp();
        $this->connect('rsr', self::rsr()->settings(self::$api->settings(['ordering' => 'automatic'])));
        $this->supply(['A' => [], 'GUN' => ['department' => 1]]);
        $this->list(['supplier' => 'rsr']);
        self::$api->warehouse()->stock($this->catalog);
        AtfList::allow($this->engine(), self::LICENCE);
        $this->dispatch();
    }

    /** Clear of RSR's maintenance, and before any order that WordPress dates. */
    protected static function startTime(): int
    {
        return strtotime('2025-06-16 10:00 America/New_York');
    }

    protected function assertPostConditions(): void
    {
        parent::assertPostConditions();
        self::assertSame([], preg_grep('/cannot be worked on/', $this->engine()->status()['problems']));
    }

    /** @param array<string, int> $units By SKU. */
    protected function placedOrder(array $units): WC_Order
    {
        $order = $this->paidOrder($units);
        $this->dispatch();
        $this->wait(31);

        return $this->reloaded($order);
    }

    /** @param string $type `internal`, or `customer` for those that WooCommerce emails to the buyer. */
    protected function countNotes(WC_Order $order, string $containing, string $type = 'internal'): int
    {
        $notes = wc_get_order_notes(['order_id' => $this->reloaded($order)->get_id(), 'type' => $type]);

        return count(array_filter($notes, static fn (object $note) => str_contains($note->content, $containing)));
    }

    protected function purchases(): array
    {
        return $this->engine()->purchaseOrders(['all' => true])['rows'];
    }

    protected function dispatch(): void
    {
        // WordPress dates a change by the real time, and so gives all those of one second the same date.
        $now = gmdate("'Y-m-d H:i:s'", $this->now);
        self::$shop->database->query("UPDATE wp_posts SET post_modified_gmt = {$now}
            WHERE post_type = 'shop_order' AND post_modified_gmt > {$now}");
        if (get_option('woocommerce_custom_orders_table_enabled') === 'yes') {
            self::$shop->database->query("UPDATE wp_wc_orders SET date_updated_gmt = LEAST(date_updated_gmt, {$now})");
        }
        $this->engine()->dispatch();
        $this->deliver();
    }

    protected function sleep(int $minutes): void
    {
        $this->pass($minutes);
    }
}
