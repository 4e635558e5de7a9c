<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Exception;
use WC_Order;
use WP_Error;

/** The cart and checkout of WooCommerce's shortcodes. */
final class ClassicCheckout
{
    public static function register(): void
    {
        // Not `woocommerce_check_cart_items`, which would shut the buyer out of the form where the address is changed.
        add_action('woocommerce_before_cart', self::showBlocks(...));
        add_action('woocommerce_before_order_notes', static fn () => Picker::show(Needs::ofCart()));
        add_action('woocommerce_checkout_update_order_review', self::review(...));
        add_filter('woocommerce_update_order_review_fragments', self::addFragment(...));
        add_action('woocommerce_checkout_process', static fn () => Choice::inSession()->withPosted()->remember());
        add_action('woocommerce_after_checkout_validation', self::validate(...), PHP_INT_MAX - 1, 2);
        add_action('woocommerce_checkout_order_processed', self::admit(...), 1, 3);
    }

    private static function showBlocks(): void
    {
        foreach (Verdict::on(Basket::ofCart(), Choice::inSession())->blocks as $block) {
            wc_print_notice(esc_html($block->message), 'error');
        }
    }

    private static function review(mixed $form): void
    {
        $fields = [];
        wp_parse_str(is_string($form) ? $form : '', $fields);
        Choice::inSession()->with($fields['supplyline'] ?? null)->remember();
    }

    private static function addFragment(mixed $fragments): mixed
    {
        return is_array($fragments) ? $fragments + ['.supplyline-needs' => Picker::data(Needs::ofCart())] : $fragments;
    }

    /** Refuses before an account or an order is made, and beside the form's other errors. */
    private static function validate(mixed $posted, WP_Error $errors): void
    {
        $verdict = Verdict::on(Basket::ofCart(), Choice::inSession(), isLast: !$errors->has_errors());
        foreach ($verdict->refusals() as $refusal) {
            $errors->add("supplyline_{$refusal->code}", esc_html($refusal->message));
        }
    }

    /** @throws Exception Which WooCommerce shows to the buyer. */
    private static function admit(mixed $id, mixed $posted, WC_Order $order): void
    {
        $refusals = Gate::admitAfresh($order);
        if ($refusals !== []) {
            throw new Exception(Refusal::html($refusals));
        }
    }
}
