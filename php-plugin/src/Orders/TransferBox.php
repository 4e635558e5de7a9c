<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Orders;

use Exception;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Log;
use Supplyline\Plugin\Messages;
use WC_Admin_Meta_Boxes;
use WC_Order;

/** The box on the order screen where the owner sees and changes the dealer. */
final class TransferBox
{
    private const FIELD = 'supplyline_new_dealer';
    private const NONCE = 'supplyline_dealer_nonce';

    public static function register(): void
    {
        add_action('add_meta_boxes', static fn () => add_meta_box(
            'supplyline-transfer',
            __('Licensed dealer', 'supplyline'),
            self::show(...),
            wc_get_page_screen_id('shop-order'),
            'side',
        ));
        // After WooCommerce has saved the address, and before it resends any email.
        add_action('woocommerce_process_shop_order_meta', self::save(...), 45);
    }

    private static function show(mixed $postOrOrder): void
    {
        $order = wc_get_order($postOrOrder);
        if (!$order instanceof WC_Order) {
            return;
        }
        [$dealer, $age] = [Transfer::dealer($order), Transfer::age($order)];
        printf('<p>%s</p>', TransferDetails::html($dealer?->label() ?? [__('None chosen.', 'supplyline')]));
        if ($age !== null) {
            /* translators: %d: age in years */
            printf('<p>%s</p>', esc_html(sprintf(__('The buyer attested to being at least %d.', 'supplyline'), $age)));
        }
        if (Connection::fault() !== null) {
            return;
        }
        if ($dealer !== null && Log::failuresOf('Order screen', static fn () => Transfer::isSettled($order))) {
            printf('<p>%s</p>', esc_html__('The goods have been sent, so it cannot be changed.', 'supplyline'));
            return;
        }
        // The field starts empty, so that a screen opened before another change does not undo it.
        wp_nonce_field(self::FIELD . $order->get_id(), self::NONCE, false);
        printf(
            '<p><label for="%1$s">%2$s</label><input type="text" class="widefat" id="%1$s" name="%1$s"></p>'
                . '<p class="description">%3$s</p>',
            self::FIELD,
            esc_html__('Change to', 'supplyline'),
            esc_html__('A licence number, or "store" for your own store. It is saved with the order.', 'supplyline'),
        );
    }

    private static function save(mixed $id): void
    {
        [$order, $choice] = [wc_get_order($id), self::posted(self::FIELD)];
        if (!$order instanceof WC_Order || $choice === '') {
            return;
        }
        $isGenuine = wp_verify_nonce(self::posted(self::NONCE), self::FIELD . $order->get_id()) !== false;
        if (!$isGenuine || !current_user_can('edit_shop_orders')) {
            WC_Admin_Meta_Boxes::add_error(esc_html__('The dealer was not changed. Please try again.', 'supplyline'));
            return;
        }
        try {
            Transfer::change($order, $choice);
        } catch (Exception $refusal) {
            WC_Admin_Meta_Boxes::add_error(esc_html(Messages::translate($refusal->getMessage())));
        }
    }

    private static function posted(string $field): string
    {
        $value = $_POST[$field] ?? '';
        return is_string($value) ? sanitize_text_field(stripslashes($value)) : '';
    }
}
