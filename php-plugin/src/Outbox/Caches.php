<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Outbox;

use WC_Cache_Helper;

/** Drops in bulk what `WC_Product::save()` drops one product at a time. */
final class Caches
{
    /** @param list<array{products: list<int>, terms: array<string, list<int>>}> $writes */
    public static function drop(array $writes): void
    {
        $terms = [];
        foreach ($writes as $write) {
            self::dropProducts($write['products']);
            foreach ($write['terms'] as $taxonomy => $ids) {
                $terms[$taxonomy] = array_values(array_unique([...$terms[$taxonomy] ?? [], ...$ids]));
            }
        }
        wp_cache_set_posts_last_changed();
        wp_cache_set_terms_last_changed();
        wp_cache_delete('last_modified', 'wc_products');
        wp_cache_delete(_count_posts_cache_key('product'), 'counts');
        WC_Cache_Helper::invalidate_cache_group('product_objects');
        WC_Cache_Helper::get_transient_version('product_query', true);
        wc_delete_product_transients();

        foreach ($terms as $taxonomy => $ids) {
            if (taxonomy_exists($taxonomy)) {
                wp_cache_delete_multiple($ids, 'term_meta');
                wp_cache_delete_multiple($ids, 'terms');
                clean_taxonomy_cache($taxonomy);
                delete_transient('wc_term_counts');
            }
        }
    }

    /** @param list<int> $ids */
    private static function dropProducts(array $ids): void
    {
        foreach (['posts', 'post_meta', 'product_visibility_relationships'] as $group) {
            wp_cache_delete_multiple($ids, $group);
        }
        foreach ($ids as $id) {
            wp_cache_delete('lookup_table', "object_{$id}");
            wp_cache_delete("wc_product_{$id}_cache_prefix", "product_{$id}");
        }
    }
}
