<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Cart;
use WC_Product;
use WC_Product_Grouped;
use WC_Product_Variable;
use WeakMap;

/** Lifts any price under MAP to MAP. Pages, structured data and the Store API all read prices through these filters. */
final class Advertising
{
    public const META = '_supplyline_map';

    /** @var WeakMap<WC_Product, true> A cart has product objects of its own. */
    private WeakMap $inCart;

    /** @var array<int, true> By parent. Another plugin's filter on a child's price may ask for the parent's. */
    private array $readingChildren = [];

    public function register(): void
    {
        $this->inCart = new WeakMap();
        // Last, so that another plugin's discount is lifted too.
        foreach (['product_get', 'product_variation_get', 'variation_prices'] as $reader) {
            add_filter("woocommerce_{$reader}_price", $this->charged(...), PHP_INT_MAX, 2);
            add_filter("woocommerce_{$reader}_regular_price", $this->shown(...), PHP_INT_MAX, 2);
            add_filter("woocommerce_{$reader}_sale_price", $this->shown(...), PHP_INT_MAX, 2);
        }
        foreach (['woocommerce_cart_loaded_from_session', 'woocommerce_before_calculate_totals'] as $hook) {
            add_action($hook, $this->noteCart(...), 0);
        }
        add_filter('woocommerce_get_price_html', self::hint(...), 10, 2);
        // WooCommerce leaves out a variation's price, and so its hint, where all have the same.
        $isShown = static fn (mixed $isShown, mixed $parent, WC_Product $one) => self::hasCartPrice($one) ?: $isShown;
        add_filter('woocommerce_show_variation_price', $isShown, 10, 3);
    }

    public static function cartPrice(WC_Product $product): ?string
    {
        return self::terms($product)['cart'] ?? null;
    }

    private function noteCart(WC_Cart $cart): void
    {
        /** @var array{data: WC_Product} $line */
        foreach ($cart->get_cart_contents() as $line) {
            $this->inCart[$line['data']] = true;
        }
    }

    private function charged(mixed $price, WC_Product $product): mixed
    {
        $cart = isset($this->inCart[$product]) ? self::cartPrice($product) : null;
        if ($cart === null || !is_numeric($price)) {
            return $this->shown($price, $product);
        }
        // Another plugin's filter may add to a cart price, and not take more off it.
        $set = $product->get_price('edit');
        $least = floatval($cart) < floatval($set) ? $cart : $set;
        return floatval($price) < floatval($least) ? $least : $price;
    }

    private function shown(mixed $price, WC_Product $product): mixed
    {
        if (!is_numeric($price)) {
            return $price;
        }
        $least = $this->least($product);
        $isUnder = $least !== null && floatval($price) < floatval($least);
        return $isUnder && !self::isForEditing($product) ? $least : $price;
    }

    /** A variable or grouped product has no MAP, and WooCommerce gives it the lowest price that any child has stored. */
    private function least(WC_Product $product): ?string
    {
        $isParent = $product instanceof WC_Product_Variable || $product instanceof WC_Product_Grouped;
        if (!$isParent || isset($this->readingChildren[$product->get_id()])) {
            return self::terms($product)['map'] ?? null;
        }
        $this->readingChildren[$product->get_id()] = true;
        try {
            return $product instanceof WC_Product_Variable
                ? strval($product->get_variation_price())
                : self::cheapestOf($product);
        } finally {
            unset($this->readingChildren[$product->get_id()]);
        }
    }

    private static function cheapestOf(WC_Product_Grouped $group): ?string
    {
        $price = static fn (mixed $id): ?string => (wc_get_product($id) ?: null)?->get_price();
        $prices = array_filter(array_map($price, $group->get_children()), is_numeric(...));
        return $prices === [] ? null : strval(min($prices));
    }

    /** Quick Edit and Bulk Edit read prices as a shopper does, and would save MAP in place of the owner's. */
    private static function isForEditing(WC_Product $product): bool
    {
        return (doing_action('manage_product_posts_custom_column')
                || doing_action('woocommerce_product_bulk_and_quick_edit'))
            && !doing_action('woocommerce_update_product')
            && $product->is_type('simple');
    }

    private static function hint(mixed $html, WC_Product $product): mixed
    {
        if (!self::hasCartPrice($product)) {
            return $html;
        }
        $hint = esc_html__('Add it to your cart to see our price.', 'supplyline');
        return "{$html} <small class=\"supplyline-cart-price\">{$hint}</small>";
    }

    private static function hasCartPrice(WC_Product $product): bool
    {
        ['map' => $map, 'cart' => $cart] = self::terms($product) ?? ['map' => null, 'cart' => null];
        return $cart !== null && min(floatval($cart), floatval($product->get_price('edit'))) < floatval($map);
    }

    /** @return ?array{map: string, cart: ?string} */
    private static function terms(WC_Product $product): ?array
    {
        /** @var mixed $stored */
        $stored = get_post_meta($product->get_id(), self::META, true);
        /** @var ?array{map: string, cart: ?string} */
        return is_string($stored) && $stored !== '' ? json_decode($stored, true) : null;
    }
}
