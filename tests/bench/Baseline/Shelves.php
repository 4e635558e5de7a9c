<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Support\Shop;

/**
 * Gives the baseline's shop a product for each imported offer, ready to be updated. That would take WooCommerce
 * a quarter of an hour, so it saves one and SQL copies its rows.
 */
final class Shelves
{
    /** @param array<string, array> $items The catalog that was imported. */
    public static function fill(Shop $shop, array $items): void
    {
        (new SaveNewProducts($shop, 1))->measure();
        $model = (int) $shop->database->value("SELECT ID FROM wp_posts WHERE post_type = 'product'");
        $rows = [];
        foreach (array_slice($items, 1) as $item) {
            $status = $item['quantity'] > 0 ? 'instock' : 'outofstock';
            $id = $model + count($rows) + 1;
            $rows[] = sprintf("(%d, '%s', '%s', '%s')", $id, $item['sku'], Price::of($item), $status);
        }
        $connection = $shop->database->connect();
        $connection->multi_query(self::statements($model, implode(', ', $rows)));
        while ($connection->next_result()) {
            // Each statement's error, if it has one, is thrown here.
        }
    }

    private static function statements(int $model, string $rows): string
    {
        return <<<SQL
            CREATE TEMPORARY TABLE copies (
                id INT PRIMARY KEY, sku VARCHAR(40) COLLATE utf8mb4_bin, price VARCHAR(12), stock_status VARCHAR(12)
            );
            INSERT INTO copies VALUES {$rows};

            INSERT INTO wp_posts (
                ID, post_title, post_name, post_content, post_type, post_excerpt, to_ping, pinged,
                post_content_filtered, post_date, post_date_gmt, post_modified, post_modified_gmt
            )
            SELECT id, name, LOWER(sku), description, 'product', '', '', '', '', NOW(), NOW(), NOW(), NOW()
            FROM copies JOIN offers USING (sku);

            INSERT INTO wp_postmeta (post_id, meta_key, meta_value)
            SELECT STRAIGHT_JOIN id, meta_key, CASE meta_key
                WHEN '_sku' THEN sku
                WHEN '_global_unique_id' THEN upc
                WHEN '_price' THEN price
                WHEN '_regular_price' THEN price
                WHEN '_stock' THEN quantity
                WHEN '_stock_status' THEN stock_status
                ELSE meta_value COLLATE utf8mb4_bin
            END
            FROM copies JOIN offers USING (sku) JOIN wp_postmeta ON post_id = {$model};

            INSERT INTO wp_wc_product_meta_lookup (
                product_id, sku, global_unique_id, min_price, max_price, stock_quantity, stock_status
            )
            SELECT id, sku, upc, price, price, quantity, stock_status FROM copies JOIN offers USING (sku);

            INSERT INTO wp_term_relationships (object_id, term_taxonomy_id)
            SELECT id, term_taxonomy_id
            FROM copies JOIN wp_term_taxonomy JOIN wp_terms USING (term_id)
            WHERE IF(
                slug = 'outofstock',
                stock_status = 'outofstock',
                term_taxonomy_id IN (SELECT term_taxonomy_id FROM wp_term_relationships WHERE object_id = {$model})
            )
            SQL;
    }
}
