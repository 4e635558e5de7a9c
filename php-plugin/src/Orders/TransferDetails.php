<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Orders;

use WC_Order;

/** Shows an order's dealer in its emails, on the thank-you page and in My Account. */
final class TransferDetails
{
    public static function register(): void
    {
        add_action('woocommerce_order_details_after_order_table', self::page(...), 5);
        add_action('woocommerce_email_customer_details', self::email(...), 25, 3);
    }

    /** @param list<string> $lines Plain text. */
    public static function html(array $lines): string
    {
        return implode('<br>', array_map(esc_html(...), $lines));
    }

    private static function page(mixed $order): void
    {
        self::show($order, <<<'HTML'
            <section class="supplyline-transfer" style="margin-block: 2em">
            <h2 class="woocommerce-column__title">%s</h2><p>%s</p><p>%s</p>
            </section>
            HTML);
    }

    private static function email(mixed $order, mixed $isToOwner = false, mixed $isPlain = false): void
    {
        if (!$isPlain) {
            self::show($order, '<h2>%s</h2><p>%s</p><address class="address">%s</address><br>');
            return;
        }
        $parts = self::parts($order);
        if ($parts !== null) {
            // WooCommerce strips tags from a plain email, and then decodes its entities.
            echo esc_html(sprintf("\n%s\n\n%s\n\n%s\n", wc_strtoupper($parts[0]), $parts[1], implode("\n", $parts[2])));
        }
    }

    private static function show(mixed $order, string $format): void
    {
        $parts = self::parts($order);
        if ($parts !== null) {
            printf($format, esc_html($parts[0]), esc_html($parts[1]), self::html($parts[2]));
        }
    }

    /** @return ?array{string, string, list<string>} The heading, what goes there, and the dealer's label. */
    private static function parts(mixed $order): ?array
    {
        $dealer = $order instanceof WC_Order ? Transfer::dealer($order) : null;
        if (!$order instanceof WC_Order || $dealer === null) {
            return null;
        }
        $goods = Transfer::goods($order);
        $sentence = $goods === []
            ? __('Any firearm in this order is collected from this dealer.', 'supplyline')
            /* translators: %s: product names */
            : sprintf(__('To be collected from this dealer: %s.', 'supplyline'), wp_sprintf('%l', $goods));
        return [__('Licensed dealer', 'supplyline'), $sentence, $dealer->label()];
    }
}
