<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Outbox;

use Supplyline\Plugin\Log;
use WC_Cache_Helper;
use WC_Product;

/** Fires what a save would have fired, so that webhooks, page caches and other plugins hear of the change. */
final class Hooks
{
    /**
     * Returns how many were fired by `$end`: at least one.
     *
     * @param list<array{product_id: int, created: bool, props: list<string>}> $changes
     */
    public static function fire(array $changes, float $end): int
    {
        // This process may hold copies from before the write, and would otherwise grow with every batch.
        if (wp_cache_supports('flush_runtime')) {
            wp_cache_flush_runtime();
        }
        Attributes::register();
        _prime_post_caches(array_column($changes, 'product_id'));
        $fired = 0;
        foreach ($changes as ['product_id' => $id, 'created' => $created, 'props' => $props]) {
            $product = wc_get_product($id);
            if ($product instanceof WC_Product) {
                self::announce($product, $created, $props);
            }
            ++$fired;
            if (microtime(true) >= $end) {
                break;
            }
        }
        return $fired;
    }

    /** @param list<string> $props */
    private static function announce(WC_Product $product, bool $created, array $props): void
    {
        $id = $product->get_id();
        // A listener that throws must not keep the later hooks, and so the webhooks, from firing.
        $fire = static fn (string $hook, mixed ...$arguments) => Log::failuresOf(
            "A hook for product {$id}",
            static fn () => do_action($hook, ...$arguments),
        );
        [$noun, $suffix] = $product->is_type('variation') ? ['variation', '_variation'] : ['product', ''];
        $fire('clean_post_cache', $id, get_post($id));
        if (in_array('price', $props, true)) {
            $fire('woocommerce_updated_product_price', $id);
        }
        if (in_array('stock_quantity', $props, true)) {
            $fire("woocommerce_{$noun}_set_stock", $product);
        }
        if (in_array('stock_status', $props, true)) {
            $fire("woocommerce_{$noun}_set_stock_status", $id, $product->get_stock_status(), $product);
            wp_update_term_count([(int) wc_get_product_visibility_term_ids()['outofstock']], 'product_visibility');
            WC_Cache_Helper::invalidate_attribute_count(array_keys($product->get_attributes()));
        }
        $fire('woocommerce_product_object_updated_props', $product, $props);
        $fire(($created ? 'woocommerce_new_product' : 'woocommerce_update_product') . $suffix, $id, $product);
    }
}
