<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Desk;

use Supplyline\Plugin\Admin\Assets;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Plugin;

/** The screens for orders, stock and dealers, and what Supplyline adds to WordPress's own. */
final class Screens
{
    /** @return list<Screen> In the order of their tabs. */
    public static function all(): array
    {
        return [
            new PurchasesScreen(),
            new PurchaseScreen(),
            new GapsScreen(),
            new ReordersScreen(),
            new FullListScreen(),
            new DealersScreen(),
            new AtfListScreen(),
            new StoreScreen(),
            new StatesScreen(),
            new ShippingRulesScreen(),
            new TrialCartScreen(),
            new AuditScreen(),
            new ReportScreen(),
            new CallScreen(),
        ];
    }

    /** Runs on `plugins_loaded`, which is too early to translate. */
    public static function register(): void
    {
        OrderPanel::register();
        ProductPanel::register();
        PriceLock::register();
        add_action('admin_enqueue_scripts', static function (string $page): void {
            if ($page === Menu::SCREEN_ID) {
                self::enqueue();
            }
        });
    }

    public static function enqueue(): void
    {
        if (!wp_script_is(Assets::HANDLE)) {
            Assets::enqueue();
        }
        wp_enqueue_style('supplyline-desk', Assets::url('desk.css'), [Assets::HANDLE], Plugin::VERSION);
        wp_enqueue_script('supplyline-desk', Assets::url('desk.js'), [Assets::HANDLE], Plugin::VERSION, true);
    }
}
