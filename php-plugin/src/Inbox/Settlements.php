<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Inbox;

use WC_Order;
use WC_Order_Factory;
use WC_Order_Item_Product;

/** Reports when the owner has finished with an order line, which starts the clock on its hold. */
final class Settlements
{
    private const STATUSES = ['completed', 'refunded', 'cancelled', 'trash'];

    public static function register(): void
    {
        add_action('woocommerce_order_status_changed', self::statusChanged(...), 10, 4);
        // Early, because WooCommerce deletes the lines on these same hooks.
        foreach (['woocommerce_before_trash_order', 'woocommerce_before_delete_order'] as $hook) {
            add_action($hook, static fn (int $id) => self::report(wc_get_order($id), true), 1);
        }
        $postHooks = ['wp_trash_post' => true, 'before_delete_post' => true, 'untrashed_post' => null];
        foreach ($postHooks as $hook => $settled) {
            add_action($hook, static function (int $id) use ($settled): void {
                if (get_post_type($id) === 'shop_order') {
                    self::report(wc_get_order($id), $settled);
                }
            }, $settled ? 1 : PHP_INT_MAX);
        }
        add_action('woocommerce_before_delete_order_item', static function (mixed $id): void {
            $line = WC_Order_Factory::get_order_item((int) $id);
            if ($line instanceof WC_Order_Item_Product && Lines::taken($line) > 0) {
                Inbox::report([self::event($line, true)]);
            }
        });
    }

    public static function isSettled(WC_Order $order): bool
    {
        return $order->has_status(self::STATUSES);
    }

    /** @param ?bool $settled Unless given, the order's status decides. */
    public static function report(mixed $order, ?bool $settled = null): void
    {
        if ($order instanceof WC_Order) {
            $settled ??= self::isSettled($order);
            Inbox::report(array_map(static fn ($line) => self::event($line, $settled), Lines::of($order)));
        }
    }

    private static function statusChanged(int $id, string $from, string $to, mixed $order): void
    {
        if (array_intersect([$from, $to], self::STATUSES) !== []) {
            self::report($order, in_array($to, self::STATUSES, true));
        }
    }

    /** @return array{int, array<string, scalar>} */
    private static function event(WC_Order_Item_Product $line, bool $settled): array
    {
        return [Lines::productId($line), ['type' => 'settled', 'line' => $line->get_id(), 'settled' => $settled]];
    }
}
