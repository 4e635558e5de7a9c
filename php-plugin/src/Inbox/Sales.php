<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Inbox;

use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Sites;
use WC_Order;
use WC_Order_Item_Product;

/**
 * Reports each change of stock for an order line twice: before WooCommerce makes it, and after.
 *
 * WooCommerce commits the new stock before any hook says so. Without the first report, a sync in between would
 * put the unit back on sale.
 */
final class Sales
{
    /** @var array<int, array<int, array{product: int, order: int, before: int, after: int}>> By site and line. */
    private array $open = [];

    public function register(): void
    {
        // Last, so that we see whether another plugin has vetoed the change.
        add_filter('woocommerce_can_reduce_order_stock', $this->beforeSale(...), PHP_INT_MAX, 2);
        add_filter('woocommerce_can_restore_order_stock', $this->beforeRestock(...), PHP_INT_MAX, 2);
        add_filter('woocommerce_can_restock_refunded_items', $this->beforeRestock(...), PHP_INT_MAX, 2);
        add_filter('woocommerce_prevent_adjust_line_item_product_stock', $this->beforeEdit(...), PHP_INT_MAX, 2);

        add_action('woocommerce_update_order_item', $this->lineSaved(...), 10, 2);
        foreach (['woocommerce_reduce_order_stock', 'woocommerce_restore_order_stock'] as $hook) {
            add_action($hook, $this->stockMoved(...), PHP_INT_MIN);
        }
        add_action('woocommerce_order_refunded', $this->closeOrder(...));
        add_action('woocommerce_saved_order_items', $this->closeOrder(...));
        add_action('shutdown', $this->closeLeftovers(...));
    }

    private function beforeSale(mixed $allowed, WC_Order $order): mixed
    {
        if ($allowed) {
            $this->open(array_filter(Lines::of($order), static fn ($line) => Lines::taken($line) === 0), sells: true);
            // The open reports keep the engine away, so the rest can wait for the end of the sale.
            Inbox::defer();
        }
        return $allowed;
    }

    private function beforeRestock(mixed $allowed, WC_Order $order): mixed
    {
        if ($allowed) {
            $this->open(array_filter(Lines::of($order), static fn ($line) => Lines::taken($line) > 0), sells: false);
            Tick::publishAtShutdown();
        }
        return $allowed;
    }

    private function beforeEdit(mixed $prevented, mixed $line): mixed
    {
        if (!$prevented && $line instanceof WC_Order_Item_Product && Lines::countsStock($line)) {
            $this->open([$line], sells: false);
        }
        return $prevented;
    }

    /** @param array<WC_Order_Item_Product> $lines */
    private function open(array $lines, bool $sells): void
    {
        Inbox::flush();
        $site = get_current_blog_id();
        $reports = [];
        foreach ($lines as $line) {
            $before = Lines::taken($line);
            $movement = [
                'product' => Lines::productId($line),
                'order' => $line->get_order_id(),
                'before' => $before,
                'after' => $sells ? Lines::units($line->get_quantity()) : $before,
            ];
            if (!isset($this->open[$site][$line->get_id()])) {
                $reports[] = self::event('opened', $line->get_id(), $movement);
            }
            $this->open[$site][$line->get_id()] = $movement;
        }
        Inbox::report($reports);
    }

    private function lineSaved(int $id, mixed $line): void
    {
        $before = $this->open[get_current_blog_id()][$id]['before'] ?? null;
        if ($line instanceof WC_Order_Item_Product && $before !== null && Lines::taken($line) !== $before) {
            $this->close($id, Lines::taken($line));
        }
    }

    private function stockMoved(WC_Order $order): void
    {
        $this->closeOrder($order->get_id());
        Inbox::flush();
        // Stock can be taken for an order that is already complete, and whose status will not change again.
        if (Settlements::isSettled($order)) {
            Settlements::report($order);
        }
    }

    /** What is still open when WooCommerce has finished with the order did not change. */
    private function closeOrder(mixed $orderId): void
    {
        foreach ($this->open[get_current_blog_id()] ?? [] as $id => $movement) {
            if ($movement['order'] === (int) $orderId) {
                $this->close($id, $movement['before']);
            }
        }
    }

    /** A sale that is open now was cut off, perhaps after its stock was taken. The engine will count it as sold. */
    private function closeLeftovers(): void
    {
        Inbox::flush();
        foreach ($this->open as $site => $movements) {
            foreach ($movements as $id => $movement) {
                if ($movement['after'] === $movement['before']) {
                    Sites::on($site, fn () => $this->close($id, $movement['before']));
                }
            }
        }
    }

    private function close(int $id, int $taken): void
    {
        $site = get_current_blog_id();
        Inbox::report([self::event('closed', $id, ['after' => $taken] + $this->open[$site][$id])]);
        unset($this->open[$site][$id]);
    }

    /**
     * @param array{product: int, order: int, before: int, after: int} $movement
     * @return array{int, array<string, scalar>}
     */
    private static function event(string $type, int $line, array $movement): array
    {
        return [$movement['product'], ['type' => $type, 'line' => $line] + $movement];
    }
}
