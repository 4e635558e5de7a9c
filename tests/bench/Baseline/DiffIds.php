<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Bench\Gaps;
use Supplyline\Tests\Bench\ShopWork;
use Supplyline\Tests\Support\Shop;

/** Two queries for ids, their difference, and one fetch. It gives no reasons or prices, and checks no supplier. */
final class DiffIds extends ShopWork
{
    private array $menu;
    private array $gaps = [];

    public function __construct(Shop $shop, private readonly string $resultFile)
    {
        parent::__construct($shop);
    }

    public function run(): void
    {
        global $wpdb;
        $hiding = wc_get_product_visibility_term_ids();
        $this->menu = $wpdb->get_col(<<<SQL
            SELECT ID
            FROM wp_posts
            WHERE post_type = 'product' AND post_status = 'publish' AND ID NOT IN (
                SELECT object_id
                FROM wp_term_relationships
                WHERE term_taxonomy_id IN ({$hiding['exclude-from-catalog']}, {$hiding['outofstock']})
            )
            SQL);
        $stocked = $wpdb->get_results($wpdb->prepare(<<<'SQL'
            SELECT COALESCE(product_id, item) AS id, item
            FROM wp_supplyline_stock
            JOIN wp_supplyline_offers USING (supplier_id, sku)
            LEFT JOIN wp_supplyline_listings USING (item)
            WHERE location = %s AND (quantity > 0 OR sold > 0)
            SQL, Gaps::STORE));
        $items = array_diff_key(array_column($stocked, 'item', 'id'), array_flip($this->menu));
        if ($items === []) {
            return;
        }
        sort($items, SORT_STRING);
        $first = implode("', '", esc_sql(array_slice($items, 0, Gaps::ROWS)));
        $this->gaps = $wpdb->get_results($wpdb->prepare(<<<SQL
            SELECT sku, item, name, brand, category, quantity, sold
            FROM wp_supplyline_offers JOIN wp_supplyline_stock USING (supplier_id, sku)
            WHERE item IN ('{$first}') AND location = %s
            SQL, Gaps::STORE), ARRAY_A);
    }

    public function conclude(array $figures): array
    {
        Gaps::record($this->resultFile, $this->menu, $this->gaps);

        return $figures;
    }
}
