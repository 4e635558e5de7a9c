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
                SELECT taxonomy, term_id, in_stock, is_variation_attribute,
                       product_or_parent_id = IF(post_parent, post_parent, ID) AS is_filed_right
                FROM {$wpdb->prefix}wc_product_attributes_lookup JOIN {$wpdb->posts} ON ID = product_id
                WHERE product_id = {$id}
                ORDER BY term_id"),
            'post' => $select("
                SELECT post_status, post_type, post_content, post_excerpt, comment_status, ping_status, menu_order,
                       TIMESTAMPDIFF(MINUTE, post_modified_gmt, post_modified) AS zone
                FROM {$wpdb->posts}
                WHERE ID = {$id}"),
        ];
    }

    /** As `of()`, for a variable product and then each of its variations, with their titles. */
    public static function ofFamily(int $id, string ...$ignored): array
    {
        global $wpdb;
        $posts = $wpdb->get_results("
            SELECT ID, post_title FROM {$wpdb->posts}
            WHERE {$id} IN (ID, post_parent)
            ORDER BY post_parent, menu_order");
        $rows = static fn (object $post) => ['title' => $post->post_title] + self::of((int) $post->ID, ...$ignored);

        return array_map($rows, $posts);
    }

    /** What the Store API serves of a variable product and then of each variation, less what tells twins apart. */
    public static function servedFamily(Shop $shop, int $id): array
    {
        $parent = $shop->storeApi("products/{$id}");
        $ids = array_column($parent['variations'], 'id');
        $parent['variations'] = array_column($parent['variations'], 'attributes');
        $variations = array_map(static fn (int $id) => $shop->storeApi("products/{$id}"), $ids);

        return array_map(self::anonymous(...), [$parent, ...$variations]);
    }

    /** @return array<int, array> What the Store API serves, by id, less what tells twins apart. */
    public static function served(Shop $shop): array
    {
        $products = $shop->storeApi('products', ['per_page' => 100]);

        return array_map(self::anonymous(...), array_column($products, null, 'id'));
    }

    private static function anonymous(array $product): array
    {
        $identity = ['id', 'parent', 'slug', 'permalink', 'sku', 'add_to_cart', '_links'];

        return ['maximum' => $product['add_to_cart']['maximum']] + array_diff_key($product, array_flip($identity));
    }
}
