<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Inbox\Inbox;
use WC_Product;

/**
 * A product form opened before a sync would post the old price and stock back.
 *
 * So it also posts the values that it showed, and a field that the owner did not change is not saved.
 */
final class EditForms
{
    private const QUICK_EDIT_SCRIPT = <<<'JS'
        jQuery(function ($) {
            $('#the-list').on('click', '.editinline', function () {
                const shown = $('#woocommerce_inline_' + $(this).closest('tr').attr('id').replace('post-', ''));
                $('.inline-edit-row [name=supplyline_shown_price]').val(shown.find('.regular_price').text());
                $('.inline-edit-row [name=supplyline_shown_stock]').val(shown.find('.stock').text());
            });
        });
        JS;

    public static function register(): void
    {
        add_action('woocommerce_product_options_pricing', static function (): void {
            /** @var ?WC_Product $product */
            $product = $GLOBALS['product_object'] ?? null;
            if ($product instanceof WC_Product) {
                self::printFields($product->get_regular_price('edit'), (string) $product->get_stock_quantity('edit'));
            }
        });
        add_action('woocommerce_product_quick_edit_end', static fn () => self::printFields('', ''));
        add_action('admin_enqueue_scripts', static function (): void {
            wp_add_inline_script('woocommerce_quick-edit', self::QUICK_EDIT_SCRIPT);
        }, 20);

        // Both run after WordPress has checked the nonce and the user, and before WooCommerce reads the form.
        add_action('woocommerce_process_product_meta', self::dropUnchangedFields(...), 1);
        add_action('woocommerce_product_bulk_and_quick_edit', static function (int $id): void {
            if (isset($_POST['woocommerce_quick_edit']) && doing_action('wp_ajax_inline-save')) {
                self::dropUnchangedFields($id);
            }
        }, 1);
    }

    private static function printFields(string $price, string $stock): void
    {
        printf(
            '<input type="hidden" name="supplyline_shown_price" value="%s">'
                . '<input type="hidden" name="supplyline_shown_stock" value="%s">',
            esc_attr($price),
            esc_attr($stock),
        );
    }

    private static function dropUnchangedFields(int $id): void
    {
        $product = wc_get_product($id);
        if (!isset($_POST['supplyline_shown_price']) || !$product instanceof WC_Product || !Inbox::isListed($id)) {
            return;
        }
        if (self::posted('_regular_price') === self::posted('supplyline_shown_price')) {
            self::post('_regular_price', $product->get_regular_price('edit'));
        }
        // The stock figure is ours to write. What the owner adds to it or takes from it is on their own shelf.
        [$typed, $shown] = [self::posted('_stock'), self::posted('supplyline_shown_stock')];
        if ($typed !== null && $shown !== null && $typed !== $shown) {
            Inbox::report([[$id, ['type' => 'shelf_changed', 'by' => (int) ($typed - $shown)]]]);
        }
        self::post('_stock', (string) $product->get_stock_quantity('edit'));
        self::post('_original_stock', (string) $product->get_stock_quantity('edit'));
        // A second save in this request must not count the change again.
        unset($_POST['supplyline_shown_price']);
        Tick::publishAtShutdown();
    }

    private static function posted(string $field): ?float
    {
        $number = is_string($_POST[$field] ?? null) ? wc_format_decimal($_POST[$field]) : '';
        return is_numeric($number) ? (float) $number : null;
    }

    private static function post(string $field, string $value): void
    {
        $_POST[$field] = $value;
        $_REQUEST[$field] = $value;
    }
}
