<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Product;

/** Shows a product's minimum and price breaks on its page. */
final class BreaksTable
{
    public static function register(): void
    {
        add_action('woocommerce_before_add_to_cart_form', static function (): void {
            echo wp_kses_post(self::html($GLOBALS['product'] ?? null));
        });
        add_filter('woocommerce_available_variation', self::addTo(...), 10, 3);
    }

    private static function addTo(mixed $shown, mixed $parent, mixed $variation): mixed
    {
        if (is_array($shown)) {
            $shown['availability_html'] = (string) ($shown['availability_html'] ?? '') . self::html($variation);
        }
        return $shown;
    }

    private static function html(mixed $product): string
    {
        $terms = Terms::of($product);
        if (!$product instanceof WC_Product || $terms === null) {
            return '';
        }
        $note = $terms->own === 0
            /* translators: %1$d: number of units */
            ? __('Minimum order: %1$d', 'supplyline')
            /* translators: 1: a larger number of units, 2: a smaller one */
            : __('Order up to %2$d, or at least %1$d', 'supplyline');
        $note = '<p class="supplyline-minimum">' . esc_html(sprintf($note, $terms->minimum, $terms->own)) . '</p>';
        return ($terms->minimum > 1 ? $note : '') . self::table($product, $terms);
    }

    private static function table(WC_Product $product, Terms $terms): string
    {
        [$rows, $last] = [[], null];
        $least = (int) Quantities::least($product->get_min_purchase_quantity(), $product);
        foreach ([$least, ...array_keys($terms->breaks)] as $from) {
            $price = $terms->unitPrice((float) $from, $product->get_price('edit'));
            // A sale may undercut the first breaks.
            if ($price !== $last) {
                $shown = wc_price(wc_get_price_to_display($product, ['price' => $price]));
                $rows[] = sprintf('<tr><td>%d+</td><td>%s</td></tr>', (int) $from, $shown);
            }
            $last = $price;
        }
        return count($rows) < 2 ? '' : sprintf(
            '<table class="supplyline-breaks"><tr><th scope="col">%s</th><th scope="col">%s</th></tr>%s</table>',
            esc_html__('Quantity', 'supplyline'),
            esc_html__('Price each', 'supplyline'),
            implode($rows),
        );
    }
}
