<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Automattic\WooCommerce\Blocks\Integrations\IntegrationRegistry;
use Supplyline\Plugin\Plugin;

/** Puts assets/picker.js on a page, with the place where it draws itself. */
final class Picker
{
    private const HANDLE = 'supplyline-picker';

    public static function register(): void
    {
        add_action(
            'woocommerce_blocks_checkout_block_registration',
            static fn (IntegrationRegistry $registry) => $registry->register(new PickerBlock()),
        );
        add_filter('render_block_woocommerce/checkout-payment-block', static function (mixed $payment): string {
            self::enqueueStyle();
            return '<div data-block-name="supplyline/picker"></div>' . (string) $payment;
        });
    }

    /**
     * Inside a classic form. It stays out of sight until something is needed.
     *
     * @param array<string, mixed> $needs
     */
    public static function show(array $needs): void
    {
        self::registerScript(self::HANDLE, ['jquery']);
        wp_enqueue_script(self::HANDLE);
        self::enqueueStyle();
        echo self::data($needs), '<div class="supplyline-picker supplyline-picker--classic" hidden></div>';
    }

    /** @param array<string, mixed> $needs */
    public static function data(array $needs): string
    {
        $json = (string) wp_json_encode($needs, JSON_HEX_AMP);
        return sprintf('<div class="supplyline-needs" data-needs="%s" hidden></div>', esc_attr($json));
    }

    /**
     * @param non-empty-string $handle
     * @param list<non-empty-string> $dependencies
     */
    public static function registerScript(string $handle, array $dependencies): void
    {
        wp_register_script($handle, self::url('picker.js'), ['wp-i18n', ...$dependencies], Plugin::VERSION, true);
        wp_localize_script($handle, 'supplylinePicker', ['searchUrl' => DealerSearch::url()]);
        wp_set_script_translations($handle, 'supplyline');
    }

    private static function enqueueStyle(): void
    {
        wp_enqueue_style(self::HANDLE, self::url('picker.css'), [], Plugin::VERSION);
    }

    /** @return non-empty-string */
    private static function url(string $asset): string
    {
        /** @var non-empty-string */
        return plugins_url("assets/{$asset}", dirname(__DIR__, 2) . '/supplyline.php');
    }
}
