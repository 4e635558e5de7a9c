<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Cart;
use WC_Product;
use WeakMap;

/** Gives each cart line the unit price of the break that it reaches. */
final class PriceBreaks
{
    /** @var WeakMap<WC_Product, string> What each line's product cost before a break, since its quantity may fall. */
    private WeakMap $prices;

    public function register(): void
    {
        $this->prices = new WeakMap();
        // Early, so that another plugin's surcharge goes on top. A mini-cart is drawn without a new total.
        foreach (['woocommerce_cart_loaded_from_session', 'woocommerce_before_calculate_totals'] as $hook) {
            add_action($hook, $this->apply(...), 1);
        }
    }

    private function apply(WC_Cart $cart): void
    {
        /** @var array{data: WC_Product, quantity: int|float} $line */
        foreach ($cart->get_cart_contents() as $line) {
            ['data' => $product, 'quantity' => $quantity] = $line;
            $terms = Terms::of($product);
            if ($terms !== null && $terms->breaks !== []) {
                $this->prices[$product] ??= $product->get_price('edit');
                $product->set_price($terms->unitPrice((float) $quantity, $this->prices[$product]));
            }
        }
    }
}
