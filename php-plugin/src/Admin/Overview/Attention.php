<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Plugin\Admin\Listings\ListingsScreen;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Purchases\PurchasesScreen;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Messages;

/** What needs the owner, each with the way to the screen that mends it. */
final class Attention
{
    /** @param array{problems: list<string>, about: list<string>, ...} $status */
    public static function of(array $status): Html
    {
        $items = array_map(self::item(...), array_map(Messages::translate(...), $status['problems']), $status['about']);
        if ((int) wp_next_scheduled(Tick::HOOK) < time() - Tick::LATE) {
            $late = __('WP-Cron is not running, so nothing is being updated or ordered by itself.', 'supplyline');
            array_unshift($items, self::item($late, 'cron'));
        }
        return $items === [] ? Text::notice('success', __('Nothing needs your attention.', 'supplyline')) : Html::tag(
            'section',
            ['class' => 'notice notice-warning inline supplyline-attention'],
            Text::heading(__('Needs your attention', 'supplyline')),
            Html::tag('ul', [], ...$items),
        );
    }

    /** Feeds and quarantine are mended on this screen. */
    private static function item(?string $problem, ?string $about): Html
    {
        return Html::tag('li', [], Html::between(' ', $problem, match ($about) {
            'cron' => Text::link(admin_url('site-health.php'), __('See what to do', 'supplyline')),
            'pause', 'purchases' => Text::link(
                Menu::url(PurchasesScreen::SLUG),
                __('Go to purchase orders', 'supplyline'),
            ),
            'floor' => Text::link(
                Menu::url(ListingsScreen::SLUG, ['show' => 'under_floor']),
                __('Review them', 'supplyline'),
            ),
            'dealer_list' => Text::link(Menu::url('atf-list'), __('Upload the list', 'supplyline')),
            'store_licence' => Text::link(Menu::url('store'), __('Check your licence', 'supplyline')),
            'states' => Text::link(Menu::url('shipping'), __('Choose the states', 'supplyline')),
            'unknowns' => Text::link(Menu::url('shipping-rules'), __('Mark them', 'supplyline')),
            default => null,
        }));
    }
}
