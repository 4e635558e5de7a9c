<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Cart;
use WC_Product;
use WeakMap;

/**
 * Gives each cart line the price break that it reaches, or the price that only a cart may show.
 *
 * Each is taken off as a discount, so that what another plugin charges for an add-on stays on top.
 */
final class CartPrices
{
    /** @var WeakMap<WC_Product, float> What each line has had off so far, since its quantity may change. */
    private WeakMap $discounts;

    public function register(): void
    {
        $this->discounts = new WeakMap();
        // A mini-cart is drawn without a new total.
        foreach (['woocommerce_cart_loaded_from_session', 'woocommerce_before_calculate_totals'] as $hook) {
            add_action($hook, $this->apply(...), 1);
        }
    }

    private function apply(WC_Cart $cart): void
    {
        /** @var array{data: WC_Product, quantity: int|float} $line */
        foreach ($cart->get_cart_contents() as $line) {
            ['data' => $product, 'quantity' => $quantity] = $line;
            $given = $this->discounts[$product] ?? 0.0;
            $full = floatval($product->get_price('edit')) + $given;
            $discount = self::discount($product, (float) $quantity, $full);
            if ($discount !== $given) {
                $this->discounts[$product] = $discount;
                $product->set_price(wc_format_decimal($full - $discount, wc_get_rounding_precision(), true));
            }
        }
    }

    /** Another plugin's discount is not added to ours: the greater one stands. */
    private static function discount(WC_Product $product, float $quantity, float $full): float
    {
        $stored = (string) get_post_meta($product->get_id(), '_price', true);
        $ours = min(
            floatval(Terms::of($product)?->unitPrice($quantity, $stored) ?? $stored),
            floatval(Advertising::cartPrice($product) ?? $stored),
        );
        return max(0.0, min($full, floatval($stored)) - $ours);
    }
}
