<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Exception;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Connection;

/** WooCommerce > Supplyline: its tabs, and the frame round each screen. */
final class Menu
{
    public const PAGE = 'supplyline';
    public const SCREEN_ID = 'woocommerce_page_supplyline';
    public const CAPABILITY = 'manage_woocommerce';

    public static function register(): void
    {
        Actions::register();
        Pieces::register();
        Publishing::register();
        Panels\OrderPanel::register();
        Panels\ProductPanel::register();
        Panels\PriceLock::register();
        add_action('admin_menu', static function (): void {
            $title = __('Supplyline', 'supplyline');
            $page = add_submenu_page('woocommerce', $title, $title, self::CAPABILITY, self::PAGE, self::show(...));
            add_action("load-{$page}", static fn () => add_action('admin_enqueue_scripts', Assets::enqueue(...)));
        }, 60);
    }

    /** @param array<string, string|int|bool|null> $query */
    public static function url(string $screen, array $query = []): string
    {
        $query = ['page' => self::PAGE, 'tab' => $screen] + $query;
        return admin_url('admin.php?' . http_build_query($query, '', '&', PHP_QUERY_RFC3986));
    }

    /** @return list<Screen> */
    public static function screens(): array
    {
        return [
            new Overview\OverviewScreen(),
            new SetupScreen(),
            new Catalog\CatalogScreen(),
            new Listings\ListingsScreen(),
            new Listings\LinkScreen(),
            new Listings\StandingScreen(),
            new Pricing\RulesScreen(),
            new Purchases\PurchasesScreen(),
            new Purchases\PurchaseScreen(),
            new Gaps\GapsScreen(),
            new Gaps\ReordersScreen(),
            new Gaps\FullListScreen(),
            new Dealers\DealersScreen(),
            new Dealers\AtfListScreen(),
            new Dealers\StoreScreen(),
            new Dealers\StatesScreen(),
            new Dealers\ShippingRulesScreen(),
            new Dealers\TrialCartScreen(),
            new Audit\AuditScreen(),
            new Audit\ReportScreen(),
            new Audit\CallScreen(),
            new Suppliers\SuppliersScreen(),
            new Suppliers\AccountScreen(),
            new Suppliers\FileScreen(),
            new Suppliers\SavedFeedScreen(),
            new SettingsScreen(),
        ];
    }

    /**
     * What `$render` makes, or the reason why it could not.
     *
     * @param callable(Engine): Html $render
     */
    public static function attempt(callable $render): Html
    {
        $fault = Connection::fault();
        try {
            return $fault === null ? $render(Connection::engine()) : Text::notice('error', $fault);
        } catch (Refusal | Exception $failure) {
            return Text::notice('error', Text::sentence($failure->getMessage()));
        }
    }

    private static function show(): void
    {
        $query = Input::fromRequest();
        $screens = self::screens();
        $named = array_filter($screens, static fn (Screen $screen): bool => $screen->slug() === $query->text('tab'));
        $current = reset($named) ?: $screens[0];
        echo (string) Html::tag(
            'div',
            ['class' => 'wrap supplyline'],
            Html::tag('h1', [], __('Supplyline', 'supplyline')),
            Html::tag('hr', ['class' => 'wp-header-end']),
            self::tabs($screens, $current),
            Flash::take(),
            self::attempt(static fn (Engine $engine): Html => $current->render($engine, $query)),
        );
    }

    /** @param list<Screen> $screens */
    private static function tabs(array $screens, Screen $current): Html
    {
        $tabs = [];
        foreach ($screens as $screen) {
            $isCurrent = $screen->slug() === $current->tab();
            $tabs[] = $screen->slug() !== $screen->tab() ? null : Html::tag('a', [
                'href' => self::url($screen->slug()),
                'class' => $isCurrent ? 'nav-tab nav-tab-active' : 'nav-tab',
                'aria-current' => $isCurrent ? 'page' : null,
            ], $screen->title());
        }
        return Html::tag('nav', ['class' => 'nav-tab-wrapper wp-clearfix'], ...$tabs);
    }
}
