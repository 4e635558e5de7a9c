<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

use Automattic\WooCommerce\Utilities\FeaturesUtil;

final class Plugin
{
    /** The extension must be of the same version. */
    public const VERSION = '0.1.0';

    public static function register(string $file): void
    {
        register_deactivation_hook($file, self::deactivate(...));
        // WordPress has switched to the site that it is deleting.
        add_filter('wpmu_drop_tables', static fn (array $tables): array => [...$tables, ...Uninstall::tables()]);
        add_action('before_woocommerce_init', static function () use ($file): void {
            FeaturesUtil::declare_compatibility('custom_order_tables', $file);
            FeaturesUtil::declare_compatibility('cart_checkout_blocks', $file);
        });
        add_action('plugins_loaded', self::boot(...));
    }

    private static function deactivate(?bool $networkWide): void
    {
        if ($networkWide === true) {
            Sites::each(Cron\Tick::unschedule(...));
        } else {
            Cron\Tick::unschedule();
        }
    }

    private static function boot(): void
    {
        if (!function_exists('WC')) {
            return;
        }
        // These need no extension, so sales and edits are still known when it comes back.
        (new Inbox\Sales())->register();
        Inbox\Settlements::register();
        (new Inbox\Edits())->register();
        Checkout\LiveStock::register();
        Checkout\Quantities::register();
        (new Checkout\Advertising())->register();
        Checkout\StoredPrices::register();
        (new Checkout\CartPrices())->register();
        (new Checkout\Copies())->register();
        Checkout\Choice::register();
        Checkout\ClassicCheckout::register();
        Checkout\PayPage::register();
        (new Checkout\StoreApi())->register();
        Checkout\Picker::register();
        Checkout\DealerSearch::register();
        Orders\TransferDetails::register();
        Orders\Privacy::register();
        Shipping\Method::register();
        Cron\Tick::register();
        Fallback\Alarm::register();
        // WordPress also runs these checks from WP-Cron.
        (new Admin\SiteHealth())->register();
        if (is_admin()) {
            Admin\Menu::register();
            Admin\EditForms::register();
            Admin\Notices::register();
            Orders\TransferBox::register();
        }
        if (defined('WP_CLI')) {
            Cli\Command::register();
        }
    }
}
