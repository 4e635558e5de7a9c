<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Order;

/** The page on which an order that already exists is paid for. */
final class PayPage
{
    public static function register(): void
    {
        add_action('woocommerce_pay_order_before_payment', self::showPicker(...));
        add_action('woocommerce_before_pay_action', self::admit(...));
    }

    /** WooCommerce has checked the order's key by now. */
    private static function showPicker(): void
    {
        $order = wc_get_order(absint(get_query_var('order-pay')));
        if ($order instanceof WC_Order) {
            Picker::show(Needs::of(Basket::ofOrder($order), Choice::onOrder($order)->withPosted()));
        }
    }

    /** WooCommerce takes no payment while there is an error to show. */
    private static function admit(WC_Order $order): void
    {
        $refusals = array_map(self::explain(...), Gate::admit($order, Choice::onOrder($order)->withPosted()));
        foreach ($refusals ?: LiveStock::onPayPage($order) as $html) {
            wc_add_notice($html, 'error');
        }
    }

    /** As HTML. The page has no address fields, so only the owner can correct the address. */
    private static function explain(Refusal $refusal): string
    {
        $advice = __('Please contact us to correct the address.', 'supplyline');
        return esc_html(match ($refusal->code) {
            'address_missing' => __('This order has no full address.', 'supplyline') . " {$advice}",
            'state_unknown', 'zip_mismatch' => "{$refusal->message} {$advice}",
            default => $refusal->message,
        });
    }
}
