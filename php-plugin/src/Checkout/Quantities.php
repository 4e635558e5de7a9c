<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Inbox\Lines;
use WC_Product;

/** Refuses a quantity under the supplier's minimum. The Store API runs the classic cart's checks too. */
final class Quantities
{
    public static function register(): void
    {
        add_filter('woocommerce_quantity_input_min', self::least(...), 10, 2);
        add_filter('woocommerce_store_api_product_quantity_minimum', self::leastInCart(...), 10, 3);
        // WooCommerce 9.9 does not carry that minimum into these.
        add_filter('woocommerce_quantity_input_args', self::field(...), 10, 2);
        add_filter('woocommerce_available_variation', self::variation(...), 10, 3);
        add_filter('woocommerce_loop_add_to_cart_args', self::button(...), 10, 2);
        add_filter('woocommerce_add_to_cart_validation', self::adding(...), 10, 4);
        add_filter('woocommerce_update_cart_validation', self::updating(...), 10, 4);
        add_action('woocommerce_check_cart_items', self::checkCart(...));
        BreaksTable::register();
    }

    /** Zero is left alone: it is how a form lets a shopper go without. */
    public static function least(mixed $least, mixed $product = null): mixed
    {
        $terms = Terms::of($product);
        $units = Lines::units($least);
        return $terms !== null && $terms->own === 0 && $units > 0 ? max($units, $terms->minimum) : $least;
    }

    /**
     * WooCommerce would raise a short line to the minimum unasked, even while it takes payment.
     *
     * @param ?array{quantity: int|float} $line
     */
    private static function leastInCart(mixed $least, mixed $product, ?array $line = null): mixed
    {
        if (Terms::of($product) === null) {
            return $least;
        }
        return min(Lines::units(self::least($least, $product)), $line['quantity'] ?? PHP_INT_MAX);
    }

    private static function field(mixed $field, mixed $product = null): mixed
    {
        // A field that may be zero is a cart's, and shows what the shopper has.
        if (is_array($field) && Lines::units($field['min_value'] ?? 0) > 0) {
            $field['input_value'] = self::least($field['input_value'] ?? 1, $product);
        }
        return $field;
    }

    private static function variation(mixed $shown, mixed $parent, mixed $variation): mixed
    {
        if (is_array($shown)) {
            $shown['min_qty'] = self::least($shown['min_qty'] ?? 1, $variation);
        }
        return $shown;
    }

    /**
     * @param array<string, mixed> $arguments
     * @return array<string, mixed>
     */
    private static function button(array $arguments, mixed $product): array
    {
        return ['quantity' => self::least($arguments['quantity'] ?? 1, $product)] + $arguments;
    }

    private static function adding(mixed $passed, mixed $productId, mixed $quantity, mixed $variationId = 0): mixed
    {
        $id = (int) $variationId ?: (int) $productId;
        if (!$passed || get_post_meta($id, Terms::META, true) === '') {
            return $passed;
        }
        $inCart = Lines::units(WC()->cart->get_cart_item_quantities()[$id] ?? 0);
        return self::check(wc_get_product($id), $inCart + Lines::units($quantity));
    }

    /** @param array{data: WC_Product} $line */
    private static function updating(mixed $passed, mixed $key, array $line, mixed $quantity): mixed
    {
        return $passed ? self::check($line['data'], Lines::units($quantity)) : $passed;
    }

    private static function checkCart(): void
    {
        /** @var array{data: WC_Product, quantity: int|float} $line */
        foreach (WC()->cart->get_cart() as $line) {
            self::check($line['data'], Lines::units($line['quantity']));
        }
    }

    /** Tells the shopper of a refusal. */
    private static function check(mixed $product, int $quantity): bool
    {
        $terms = Terms::of($product);
        if (!$product instanceof WC_Product || $terms === null || $terms->allows($quantity)) {
            return true;
        }
        $message = $terms->own === 0
            /* translators: 1: product name, 2: number of units */
            ? __('The minimum order for "%1$s" is %2$d.', 'supplyline')
            /* translators: 1: product name, 2: a larger number of units, 3: a smaller one */
            : __('You can order up to %3$d of "%1$s", or else at least %2$d.', 'supplyline');
        $notice = esc_html(sprintf($message, $product->get_name(), $terms->minimum, $terms->own));
        if (!wc_has_notice($notice, 'error')) {
            wc_add_notice($notice, 'error');
        }
        return false;
    }
}
