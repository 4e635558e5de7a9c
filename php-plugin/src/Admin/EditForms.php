<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Closure;
use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Inbox\Inbox;
use WC_Product;
use WP_Post;

/**
 * A product form opened before a sync would post the old price and stock back.
 *
 * So it also posts the values that it showed, and a field that the owner did not change is not saved.
 */
final class EditForms
{
    private const FORM = [
        'price' => '_regular_price',
        'stock' => '_stock',
        'original_stock' => '_original_stock',
        'shown_price' => 'supplyline_shown_price',
        'shown_stock' => 'supplyline_shown_stock',
    ];

    /** The variations panel posts each field as a list. */
    private const PANEL = [
        'price' => 'variable_regular_price',
        'stock' => 'variable_stock',
        'original_stock' => 'variable_original_stock',
        'shown_price' => 'supplyline_shown_prices',
        'shown_stock' => 'supplyline_shown_stocks',
    ];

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
                self::printFields($product);
            }
        });
        add_action('woocommerce_product_quick_edit_end', static fn () => self::printFields(null));
        add_action('woocommerce_variation_options_pricing', self::printVariationFields(...), 10, 3);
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
        // The variations panel has no such hook, so this makes WooCommerce's checks itself.
        add_action('wp_ajax_woocommerce_save_variations', static function (): void {
            if (check_ajax_referer('save-variations', 'security', false) && current_user_can('edit_products')) {
                self::dropUnchangedVariationFields();
            }
        }, 1);
    }

    /** @param array<string, string> $fields */
    private static function printFields(?WC_Product $product, array $fields = self::FORM, string $row = ''): void
    {
        printf(
            '<input type="hidden" name="%s" value="%s"><input type="hidden" name="%s" value="%s">',
            esc_attr($fields['shown_price'] . $row),
            esc_attr((string) $product?->get_regular_price('edit')),
            esc_attr($fields['shown_stock'] . $row),
            esc_attr((string) $product?->get_stock_quantity('edit')),
        );
    }

    private static function printVariationFields(int $row, mixed $data, WP_Post $post): void
    {
        $variation = wc_get_product($post->ID);
        if ($variation instanceof WC_Product) {
            self::printFields($variation, self::PANEL, "[{$row}]");
        }
    }

    private static function dropUnchangedFields(int $id): void
    {
        $posted = static fn (string $field): mixed => $_POST[$field] ?? null;
        $values = self::toSave($id, self::FORM, $posted);
        [$_POST, $_REQUEST] = [$values + $_POST, $values + $_REQUEST];
        // A second save in this request must not count the change again.
        unset($_POST['supplyline_shown_price']);
    }

    private static function dropUnchangedVariationFields(): void
    {
        foreach ((array) ($_POST['variable_post_id'] ?? []) as $row => $id) {
            $posted = static fn (string $field): mixed => ((array) ($_POST[$field] ?? []))[$row] ?? null;
            foreach (self::toSave(absint($id), self::PANEL, $posted) as $field => $value) {
                $_POST[$field] = [$row => $value] + (array) ($_POST[$field] ?? []);
            }
        }
    }

    /**
     * What WooCommerce should find in the form instead of what was posted.
     *
     * @param array<string, string> $fields
     * @param Closure(string): mixed $posted
     * @return array<string, string>
     */
    private static function toSave(int $id, array $fields, Closure $posted): array
    {
        $product = wc_get_product($id);
        if ($posted($fields['shown_price']) === null || !$product instanceof WC_Product || !Inbox::isListed($id)) {
            return [];
        }
        $number = static fn (string $field): ?float => self::number($posted($fields[$field]));
        $stock = (string) $product->get_stock_quantity('edit');
        $values = [$fields['stock'] => $stock, $fields['original_stock'] => $stock];
        if ($number('price') === $number('shown_price')) {
            $values[$fields['price']] = $product->get_regular_price('edit');
        }
        // The stock figure is ours to write. What the owner adds to it or takes from it is on their own shelf.
        [$typed, $shown] = [$number('stock'), $number('shown_stock')];
        if ($typed !== null && $shown !== null && $typed !== $shown) {
            Inbox::report([[$id, ['type' => 'shelf_changed', 'by' => (int) ($typed - $shown)]]]);
        }
        Tick::publishAtShutdown();
        return $values;
    }

    private static function number(mixed $posted): ?float
    {
        $number = is_string($posted) ? wc_format_decimal($posted) : '';
        return is_numeric($number) ? (float) $number : null;
    }
}
