<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Support\Shop;
use WC_Product_Simple;

/** Creates products for the first few imported offers, and scales the time to all of them. */
final class SaveNewProducts extends WooCommerceWork
{
    private array $offers;
    /** @var array<string, array<string, int>> By taxonomy and name. */
    private array $terms = [];

    public function __construct(Shop $shop, private readonly int $count)
    {
        parent::__construct($shop);
    }

    /** Terms are made here: they are few however many products there are, so their time must not be scaled. */
    public function prepare(): void
    {
        parent::prepare();
        $this->offers = $this->shop->database->query("SELECT * FROM offers ORDER BY sku LIMIT {$this->count}");
        foreach (['product_cat' => 'category', 'product_brand' => 'brand'] as $taxonomy => $column) {
            foreach (array_unique(array_column($this->offers, $column)) as $name) {
                $this->terms[$taxonomy][$name] = wp_insert_term($name, $taxonomy)['term_id'];
            }
        }
    }

    public function run(): void
    {
        self::inBulk(fn () => array_map($this->create(...), $this->offers));
    }

    public function conclude(array $figures): array
    {
        $figures['ms'] *= $this->shop->database->value('SELECT COUNT(*) FROM offers') / $this->count;

        return $figures;
    }

    private function create(array $offer): void
    {
        $product = new WC_Product_Simple();
        $product->set_props([
            'name' => $offer['name'],
            'description' => $offer['description'],
            'sku' => $offer['sku'],
            'global_unique_id' => $offer['upc'],
            'regular_price' => Price::of($offer),
            'manage_stock' => true,
            'stock_quantity' => $offer['quantity'],
            'weight' => $offer['ounces'] / 16,
            'length' => $offer['length'],
            'width' => $offer['width'],
            'height' => $offer['height'],
            'category_ids' => [$this->terms['product_cat'][$offer['category']]],
            'brand_ids' => [$this->terms['product_brand'][$offer['brand']]],
        ]);
        $product->save();
    }
}
