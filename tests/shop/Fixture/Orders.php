<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Automattic\WooCommerce\Internal\DataStores\Orders\DataSynchronizer;
use Automattic\WooCommerce\Utilities\OrderUtil;
use WC_Order;

/** Orders, made and changed through WooCommerce's own functions. */
trait Orders
{
    public static function orderStorages(): array
    {
        return ['order tables' => [true], 'posts' => [false]];
    }

    protected function storeOrdersInTables(bool $inTables): void
    {
        $synchronizer = wc_get_container()->get(DataSynchronizer::class);
        $synchronizer->check_orders_table_exists() || $synchronizer->create_database_tables();
        update_option('woocommerce_custom_orders_table_enabled', wc_bool_to_string($inTables));
        self::assertSame($inTables, OrderUtil::custom_orders_table_usage_is_enabled());
    }

    /** @param array<string, int> $units By SKU. */
    protected function unpaidOrder(array $units): WC_Order
    {
        $order = wc_create_order();
        foreach ($units as $sku => $quantity) {
            $order->add_product($this->product($sku), $quantity);
        }
        $order->set_address(Shopper::ADDRESS);
        // On the engine's clock, which runs on during a call: an order older than its listing is left alone.
        $order->set_date_created($this->now + 30);
        $order->calculate_totals();

        return $this->reloaded($order);
    }

    /** @param array<string, int> $units By SKU. */
    protected function paidOrder(array $units): WC_Order
    {
        $order = $this->unpaidOrder($units);
        $order->payment_complete();

        return $this->reloaded($order);
    }

    protected function reloaded(WC_Order $order): WC_Order
    {
        $this->startNewRequest();

        return wc_get_order($order->get_id());
    }

    /** Of the first line. */
    protected function refund(WC_Order $order, int $units, bool $restock): void
    {
        $order = $this->reloaded($order);
        $line = current($order->get_items());
        $amount = $order->get_item_total($line) * $units;
        self::assertNotInstanceOf(\WP_Error::class, wc_create_refund([
            'order_id' => $order->get_id(),
            'amount' => $amount,
            'line_items' => [$line->get_id() => ['qty' => $units, 'refund_total' => $amount]],
            'restock_items' => $restock,
        ]));
    }

    /** Of the first line, as the order screen does it. */
    protected function changeQuantity(WC_Order $order, int $units): void
    {
        require_once WC_ABSPATH . 'includes/admin/wc-admin-functions.php';
        $line = array_key_first($this->reloaded($order)->get_items());
        wc_save_order_items($order->get_id(), ['order_item_id' => [$line], 'order_item_qty' => [$line => $units]]);
    }
}
