<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Automattic\WooCommerce\Checkout\Helpers\ReserveStockException;
use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;
use mysqli_sql_exception;
use Supplyline\Engine;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Orders\Transfer;
use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Support\Buyer;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\WordPress;
use WC_Order;
use WC_Order_Item_Product;

/** Real WooCommerce orders, by the steps of the block checkout: save, reserve stock, check live, pay. */
final class ShopTill implements Till
{
    /** Rendering these would take longer than all the rest. */
    private const EMAILS = ['new_order', 'customer_processing_order', 'customer_completed_order', 'customer_note'];

    /** @var array<string, int> By SKU. */
    private array $products;

    public function __construct(private readonly Shop $shop)
    {
    }

    public function setUp(array $accounts): void
    {
        $this->shop->wp('eval', sprintf(<<<'PHP'
            wc_get_container()->get(Automattic\WooCommerce\Internal\DataStores\Orders\DataSynchronizer::class)
                ->create_database_tables();
            update_option('woocommerce_custom_orders_table_enabled', 'yes');
            update_option('woocommerce_analytics_enabled', 'no');
            $engine = Supplyline\Plugin\Connection::engine();
            foreach (%s as $name => $settings) {
                $engine->addSupplier($name, $settings);
            }
            $engine->addRule(['markup' => '50']);
            $engine->sync(['force' => true]);
            $engine->listProducts();
            PHP, var_export($accounts, true)))->orFail();
        AtfList::allow(new Engine($this->shop->database->settings()), AtfList::licence(42, time()));
        // WooCommerce would stamp its changes with the real time, and the engine would take them all for old.
        foreach (['INSERT', 'UPDATE'] as $change) {
            $this->shop->database->query(<<<SQL
                CREATE TRIGGER clock_{$change} BEFORE {$change} ON wp_wc_orders
                FOR EACH ROW SET NEW.date_updated_gmt = UTC_TIMESTAMP()
                SQL);
        }
    }

    public function open(): void
    {
        WordPress::load($this->shop->root, $this->shop->url);
        foreach (self::EMAILS as $email) {
            add_filter("woocommerce_email_enabled_{$email}", '__return_false');
        }
        $products = $this->shop->database->query('SELECT sku, product_id FROM wp_wc_product_meta_lookup');
        $this->products = array_map(intval(...), array_column($products, 'product_id', 'sku'));
    }

    public function engine(): Engine
    {
        Connection::wpdb()->close();
        Connection::wpdb()->db_connect();
        wp_cache_flush();

        return Connection::engine();
    }

    public function checkOut(array $sale): ?int
    {
        wp_cache_flush();
        foreach ($sale['units'] as $sku => $units) {
            if (!wc_get_product($this->products[$sku])->has_enough_stock($units)) {
                return null;
            }
        }
        $order = $this->save($sale);
        if (!$this->isStored($order, $sale)) {
            throw new mysqli_sql_exception('WooCommerce could not store an order');
        }
        try {
            wc_reserve_stock_for_order($order);
            do_action('woocommerce_store_api_checkout_order_processed', $order);
        } catch (ReserveStockException | RouteException) {
            wc_release_stock_for_order($order);

            return null;
        }

        return $order->get_id();
    }

    public function enter(array $sale): int
    {
        return $this->save($sale)->get_id();
    }

    public function confirm(array $sale): bool
    {
        $order = wc_get_order($sale['order']);
        // A call that was cut off can leave the order paid, with its stock not yet taken.
        $order->is_paid() ? wc_maybe_reduce_stock_levels($sale['order']) : $order->payment_complete();

        // WordPress goes on after a query that a crash has cut off, so only the table knows.
        $wpdb = Connection::wpdb();
        $status = $wpdb->get_var("SELECT status FROM {$wpdb->prefix}wc_orders WHERE id = {$sale['order']}");

        return in_array($status, ['wc-processing', 'wc-completed'], true);
    }

    public function repeatHooks(array $sale): void
    {
        $order = wc_get_order($sale['order']);
        do_action('woocommerce_order_status_processing', $sale['order'], $order);
        do_action('woocommerce_order_status_changed', $sale['order'], 'pending', $order->get_status(), $order);
        do_action('woocommerce_payment_complete', $sale['order'], '');
    }

    public function deliver(Engine $engine): void
    {
        wp_cache_flush();
        Outbox::deliver($engine, 10);
    }

    /** `save()` only logs a database error, and the buyer is not to pay for an order that a crash cut short. */
    private function isStored(WC_Order $order, array $sale): bool
    {
        return array_sum($sale['units']) === (int) Connection::wpdb()->get_var(Database::prefixed(<<<SQL
            SELECT SUM(meta_value)
            FROM wp_wc_orders
            JOIN wp_woocommerce_order_items ON order_id = id
            JOIN wp_woocommerce_order_itemmeta USING (order_item_id)
            WHERE id = {$order->get_id()} AND meta_key = '_qty'
            SQL));
    }

    private function save(array $sale): WC_Order
    {
        $order = new WC_Order();
        $order->set_date_created($sale['time']);
        $order->set_billing_address(Buyer::ADDRESS);
        $order->set_shipping_address(Buyer::ADDRESS);
        $order->update_meta_data(Transfer::DEALER, AtfList::licence(42, time()));
        foreach ($sale['units'] as $sku => $quantity) {
            $product = wc_get_product($this->products[$sku]);
            $total = (float) $product->get_price() * $quantity;
            $line = new WC_Order_Item_Product();
            $line->set_props(['subtotal' => $total] + compact('product', 'quantity', 'total'));
            $order->add_item($line);
            $order->set_total((float) $order->get_total() + $total);
        }
        $order->save();

        return $order;
    }
}
