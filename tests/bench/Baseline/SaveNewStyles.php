<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Support\Shop;
use WC_Product_Attribute;
use WC_Product_Variable;
use WC_Product_Variation;

/**
 * Creates a variable product for each of a few styles, and scales the time to all of them.
 *
 * Each parent is synced once. The attributes lookup is left to WooCommerce's scheduled actions, which are not timed.
 */
final class SaveNewStyles extends WooCommerceWork
{
    private const ATTRIBUTES = ['pa_color' => 'color', 'pa_size' => 'size'];

    /** @var array<string, array<string, \WP_Term>> By taxonomy and name. */
    private array $terms = [];

    /** @param array<string, list<array>> $styles The parts of each. */
    public function __construct(Shop $shop, private readonly array $styles, private readonly float $scale)
    {
        parent::__construct($shop);
    }

    /** Terms are made here: they are few however many products there are, so their time must not be scaled. */
    public function prepare(): void
    {
        parent::prepare();
        foreach (self::ATTRIBUTES as $taxonomy => $field) {
            wc_create_attribute(['name' => ucfirst($field)]);
            register_taxonomy($taxonomy, 'product');
        }
        $parts = array_merge(...array_values($this->styles));
        foreach (['product_cat' => 'category', 'product_brand' => 'brand'] + self::ATTRIBUTES as $taxonomy => $field) {
            foreach (array_unique(array_column($parts, $field)) as $name) {
                $this->terms[$taxonomy][$name] = get_term(wp_insert_term($name, $taxonomy)['term_id']);
            }
        }
    }

    public function run(): void
    {
        self::inBulk(fn () => array_map($this->create(...), $this->styles));
    }

    public function conclude(array $figures): array
    {
        return ['ms' => $figures['ms'] * $this->scale] + $figures;
    }

    private function create(array $parts): void
    {
        $parent = new WC_Product_Variable();
        $parent->set_props([
            'name' => $parts[0]['name'],
            'description' => $parts[0]['description'],
            'sku' => $parts[0]['style'],
            'category_ids' => [$this->terms['product_cat'][$parts[0]['category']]->term_id],
            'brand_ids' => [$this->terms['product_brand'][$parts[0]['brand']]->term_id],
            'attributes' => array_map(fn ($name) => $this->attribute($name, $parts), array_keys(self::ATTRIBUTES)),
        ]);
        $parent->save();
        foreach ($parts as $index => $part) {
            $variation = new WC_Product_Variation();
            $variation->set_props([
                'parent_id' => $parent->get_id(),
                'menu_order' => $index + 1,
                'attributes' => [
                    'pa_color' => $this->terms['pa_color'][$part['color']]->slug,
                    'pa_size' => $this->terms['pa_size'][$part['size']]->slug,
                ],
                'sku' => $part['sku'],
                'global_unique_id' => $part['upc'],
                'regular_price' => Price::of($part),
                'manage_stock' => true,
                'stock_quantity' => $part['quantity'],
                'weight' => $part['ounces'] / 16,
                'length' => $part['length'],
                'width' => $part['width'],
                'height' => $part['height'],
            ]);
            $variation->save();
        }
        WC_Product_Variable::sync($parent->get_id());
    }

    private function attribute(string $taxonomy, array $parts): WC_Product_Attribute
    {
        $names = array_unique(array_column($parts, self::ATTRIBUTES[$taxonomy]));
        $attribute = new WC_Product_Attribute();
        $attribute->set_id(wc_attribute_taxonomy_id_by_name($taxonomy));
        $attribute->set_name($taxonomy);
        $attribute->set_options(array_map(fn (string $name) => $this->terms[$taxonomy][$name]->term_id, $names));
        $attribute->set_visible(true);
        $attribute->set_variation(true);

        return $attribute;
    }
}
