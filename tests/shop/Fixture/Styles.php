<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use WC_Post_Data;
use WC_Product_Attribute;
use WC_Product_Variable;
use WC_Product_Variation;

/**
 * A PromoStandards supplier named `promo`, and variable products.
 *
 * A plain part costs 5.00, so it sells at 6.25, and the supplier has 100.
 */
trait Styles
{
    /** What it last published. */
    protected PromoStandardsCatalog $styles;
    private static ?PromoStandards $promo = null;

    /** @before */
    protected function forgetStyles(): void
    {
        self::$promo?->reset();
        foreach (array_keys($GLOBALS['wc_product_attributes'] ?? []) as $taxonomy) {
            unregister_taxonomy($taxonomy);
        }
        $GLOBALS['wc_product_attributes'] = [];
        $GLOBALS['wc_deferred_product_sync'] = [];
    }

    protected static function promo(): PromoStandards
    {
        return self::$promo ??= (new PromoStandards())->start();
    }

    /**
     * A minute on, the supplier publishes these changes, and the shop syncs.
     *
     * @param PromoStandardsCatalog|array<string, array> $changes A whole catalog, or the fields that differ by SKU.
     */
    protected function supplyStyles(PromoStandardsCatalog|array $changes = []): void
    {
        if ($changes instanceof PromoStandardsCatalog) {
            [$this->styles, $changes] = [$changes, []];
        }
        foreach ($changes as $sku => $fields) {
            $this->styles = $this->styles->with($sku, $fields);
        }
        $this->pass(1);
        self::promo()->clock()->set($this->now);
        self::promo()->publish($this->styles);
        $this->connect('promo', self::promo()->settings());
        $this->sync();
        // Prices are otherwise kept for a week.
        $this->engine()->sync(['supplier' => 'promo', 'feed' => 'pricing', 'force' => true]);
        $this->deliver();
    }

    /** Supplies and lists `TEE`, in navy and red, M and L, and returns its product's id. */
    protected function listedStyle(array $fields = []): int
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', fields: $fields));
        $this->list(['style' => 'TEE']);

        return $this->product('TEE')->get_id();
    }

    /** @return list<string> Of a product's variations, in the shop's order. */
    protected function variationSkus(string $sku): array
    {
        return array_map(static fn (int $id) => wc_get_product($id)->get_sku(), $this->product($sku)->get_children());
    }

    /** What the Store API says of a variable product: its lowest and highest price, and whether it is in stock. */
    protected function assertShopperSeesRange(string $sku, string $lowest, string $highest, bool $inStock = true): void
    {
        $product = self::$shop->storeApi("products/{$this->product($sku)->get_id()}");
        $range = $product['prices']['price_range'] ?? array_fill(0, 2, $product['prices']['price']);
        $dollars = array_map(static fn (string $cents) => Goods::dollars((int) $cents), array_values($range));
        self::assertSame([$lowest, $highest, $inStock], [...$dollars, $product['is_in_stock']]);
    }

    /** @param list<string> $names Its terms. Returns the taxonomy. */
    protected function ownAttribute(string $label, array $names): string
    {
        $taxonomy = wc_get_attribute(wc_create_attribute(['name' => $label]))->slug;
        register_taxonomy($taxonomy, 'product');
        $GLOBALS['wc_product_attributes'][$taxonomy] = true;
        array_map(static fn (string $name) => wp_insert_term($name, $taxonomy), $names);

        return $taxonomy;
    }

    /**
     * A variable product that the owner made. Its attributes are those of the variations, which exist already.
     *
     * @param list<array> $variations The properties of each.
     */
    protected function ownVariableProduct(array $props, array $variations): int
    {
        update_option('woocommerce_attribute_lookup_direct_updates', 'yes');
        $attributes = [];
        foreach (array_keys($variations[0]['attributes']) as $position => $taxonomy) {
            $slugs = array_filter(array_column(array_column($variations, 'attributes'), $taxonomy));
            $termId = static fn (string $slug) => get_term_by('slug', $slug, $taxonomy)->term_id;
            $attributes[] = $attribute = new WC_Product_Attribute();
            $attribute->set_id(wc_attribute_taxonomy_id_by_name($taxonomy));
            $attribute->set_name($taxonomy);
            $attribute->set_options(array_map($termId, array_unique($slugs)));
            $attribute->set_position($position);
            $attribute->set_visible(true);
            $attribute->set_variation(true);
        }
        $parent = new WC_Product_Variable();
        $parent->set_props($props + ['name' => 'Our own', 'attributes' => $attributes]);
        $parent->save();
        foreach ($variations as $index => $own) {
            $variation = new WC_Product_Variation();
            $variation->set_props($own + ['parent_id' => $parent->get_id(), 'menu_order' => $index + 1]);
            $variation->save();
        }
        $this->endRequest();

        return $parent->get_id();
    }

    /** WooCommerce brings the parents of saved variations into line as the request ends. */
    protected function endRequest(): void
    {
        $this->startNewRequest();
        WC_Post_Data::do_deferred_product_sync();
        $GLOBALS['wc_deferred_product_sync'] = [];
    }
}
