<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Outbox;

use Supplyline\Plugin\Connection;
use WC_Cache_Helper;

/** Drops in bulk what `WC_Product::save()` drops one product at a time. */
final class Caches
{
    private const PARENT_TRANSIENTS = [
        'wc_var_prices_', 'wc_product_children_', 'wc_child_has_weight_', 'wc_child_has_dimensions_',
    ];

    /** @param list<array{products: list<int>, parents?: list<int>, terms: array<string, list<int>>}> $writes */
    public static function drop(array $writes): void
    {
        $terms = [];
        foreach ($writes as $write) {
            self::dropProducts($write['products']);
            self::dropParents($write['parents'] ?? [], array_keys($write['terms']));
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

        Attributes::dropCaches(array_keys($terms));
        foreach ($terms as $taxonomy => $ids) {
            if (taxonomy_exists($taxonomy)) {
                wp_cache_delete_multiple($ids, 'term_meta');
                wp_cache_delete_multiple($ids, 'terms');
                clean_taxonomy_cache($taxonomy);
                delete_transient('wc_term_counts');
            }
        }
    }

    /**
     * @param list<int> $ids
     * @param list<string> $taxonomies Those in which they may have gained terms.
     */
    private static function dropParents(array $ids, array $taxonomies): void
    {
        if ($ids === []) {
            return;
        }
        self::dropProducts($ids);
        foreach ($taxonomies as $taxonomy) {
            wp_cache_delete_multiple($ids, "{$taxonomy}_relationships");
        }
        $transients = [];
        foreach (self::PARENT_TRANSIENTS as $prefix) {
            array_push($transients, ...array_map(static fn (int $id) => "{$prefix}{$id}", $ids));
        }
        self::dropTransients($transients);
    }

    /** @param list<string> $names Of transients that expire, and so are not among the options loaded at start-up. */
    private static function dropTransients(array $names): void
    {
        if (wp_using_ext_object_cache()) {
            wp_cache_delete_multiple($names, 'transient');
            return;
        }
        $options = [];
        foreach ($names as $name) {
            array_push($options, "_transient_{$name}", "_transient_timeout_{$name}");
        }
        $wpdb = Connection::wpdb();
        $list = implode(',', array_fill(0, count($options), '%s'));
        $wpdb->query((string) $wpdb->prepare("DELETE FROM {$wpdb->options} WHERE option_name IN ({$list})", $options));
        wp_cache_delete_multiple($options, 'options');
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
