<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Support\Shop;

/** Imports a feed, then saves only the products that it changed. */
final class SaveChanges extends WooCommerceWork
{
    private Import $import;

    public function __construct(Shop $shop, array $account, private readonly Feed $feed)
    {
        parent::__construct($shop);
        $this->import = new Import($shop->database, $account, $feed);
    }

    public function prepare(): void
    {
        parent::prepare();
        $this->import->prepare();
    }

    public function run(): void
    {
        $this->import->stage();
        $changes = $this->import->changes();
        $this->import->apply();
        $ids = self::productIds(array_keys($changes));
        _prime_post_caches(array_values($ids));
        self::inBulk(function () use ($changes, $ids): void {
            foreach ($changes as $sku => $offer) {
                $this->save($ids[$sku], $offer);
            }
        });
    }

    private function save(int $id, array $offer): void
    {
        $product = wc_get_product($id);
        if ($this->feed === Feed::RsrQuantity) {
            $wasInStock = $product->is_in_stock();
            wc_update_product_stock($product, (int) $offer['quantity'], 'set', true);
            // That shortcut leaves the stock status alone.
            if ($wasInStock !== ($offer['quantity'] > 0)) {
                $product->save();
            }

            return;
        }
        $product->set_regular_price(Price::of($offer));
        $product->set_stock_quantity((int) $offer['quantity']);
        $product->save();
    }

    /** @return array<string, int> */
    private static function productIds(array $skus): array
    {
        global $wpdb;

        $list = implode("', '", esc_sql($skus));
        $rows = $wpdb->get_results(
            "SELECT sku, product_id FROM {$wpdb->wc_product_meta_lookup} WHERE sku IN ('{$list}')",
        );

        return array_map(intval(...), array_column($rows, 'product_id', 'sku'));
    }
}
