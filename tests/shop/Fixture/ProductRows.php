<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Tests\Support\Shop;

/** A product as it is stored and served, in a form that can be compared with its twin's. */
final class ProductRows
{
    /** Meta rows by key, the lookup rows and the terms, less the columns and keys named. */
    public static function of(int $id, string ...$ignored): array
    {
        global $wpdb;
        $select = static fn (string $sql) => $wpdb->get_results($sql, ARRAY_A);
        $meta = [];
        foreach ($select("SELECT * FROM {$wpdb->postmeta} WHERE post_id = {$id} ORDER BY meta_key, meta_id") as $row) {
            $value = $row['meta_value'];
            $meta[$row['meta_key']][] = is_numeric($value) && strlen($value) < 12 ? (float) $value : $value;
        }
        $lookup = $select("SELECT * FROM {$wpdb->wc_product_meta_lookup} WHERE product_id = {$id}")[0] ?? [];
        $ignored = array_flip(['product_id', ...$ignored]);

        return [
            'meta' => array_diff_key($meta, $ignored),
            'lookup' => array_diff_key($lookup, $ignored),
            'terms' => $select("
                SELECT taxonomy, name, slug
                FROM {$wpdb->term_relationships}
                JOIN {$wpdb->term_taxonomy} USING (term_taxonomy_id)
                JOIN {$wpdb->terms} USING (term_id)
                WHERE object_id = {$id}
                ORDER BY taxonomy, slug"),
            'attributes' => $select("
                SELECT taxonomy, term_id, in_stock
                FROM {$wpdb->prefix}wc_product_attributes_lookup
                WHERE product_id = {$id}
                ORDER BY term_id"),
            'post' => $select("
                SELECT post_status, post_type, post_content, post_excerpt, comment_status, ping_status, menu_order,
                       TIMESTAMPDIFF(MINUTE, post_modified_gmt, post_modified) AS zone
                FROM {$wpdb->posts}
                WHERE ID = {$id}"),
        ];
    }

    /** @return array<int, array> What the Store API serves, by id, less what tells twins apart. */
    public static function served(Shop $shop): array
    {
        return array_map(
            static fn (array $product) => ['maximum' => $product['add_to_cart']['maximum']]
                + array_diff_key($product, array_flip(['id', 'slug', 'permalink', 'sku', 'add_to_cart', '_links'])),
            array_column($shop->storeApi('products', ['per_page' => 100]), null, 'id'),
        );
    }
}
