<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Cart;
use WC_Product;
use WeakMap;

/** Lifts any price under MAP to MAP. Pages, structured data and the Store API all read prices through these filters. */
final class Advertising
{
    private const META = '_supplyline_map';

    /** @var WeakMap<WC_Product, true> A cart has product objects of its own. */
    private WeakMap $inCart;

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
        add_filter('woocommerce_get_price_html', $this->hint(...), 10, 2);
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
        $cart = isset($this->inCart[$product]) ? self::terms($product)['cart'] ?? null : null;
        if ($cart === null || !is_numeric($price)) {
            return $this->shown($price, $product);
        }
        return floatval($cart) < floatval($price) ? $cart : $price;
    }

    private function shown(mixed $price, WC_Product $product): mixed
    {
        $map = self::terms($product)['map'] ?? null;
        return $map !== null && is_numeric($price) && floatval($price) < floatval($map) ? $map : $price;
    }

    private function hint(mixed $html, WC_Product $product): mixed
    {
        ['map' => $map, 'cart' => $cart] = self::terms($product) ?? ['map' => null, 'cart' => null];
        if ($cart === null || min(floatval($cart), floatval($product->get_price('edit'))) >= floatval($map)) {
            return $html;
        }
        $hint = esc_html__('Add it to your cart to see our price.', 'supplyline');
        return "{$html} <small class=\"supplyline-cart-price\">{$hint}</small>";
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
