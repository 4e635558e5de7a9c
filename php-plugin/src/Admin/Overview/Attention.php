<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Plugin\Admin\Desk\PurchasesScreen;
use Supplyline\Plugin\Admin\Listings\ListingsScreen;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Cron\Tick;

/** What needs the owner, each with the way to the screen that mends it. */
final class Attention
{
    /** @param list<string> $problems */
    public static function of(array $problems): Html
    {
        if ((int) wp_next_scheduled(Tick::HOOK) < time() - Tick::LATE) {
            array_unshift($problems, self::cronIsLate());
        }
        if ($problems === []) {
            return Text::notice('success', __('Nothing needs your attention.', 'supplyline'));
        }
        $item = static fn (string $it): Html => Html::tag('li', [], Html::between(' ', $it, self::remedy($it)));
        return Html::tag(
            'section',
            ['class' => 'notice notice-warning inline supplyline-attention'],
            Text::heading(__('Needs your attention', 'supplyline')),
            Html::tag('ul', [], ...array_map($item, $problems)),
        );
    }

    private static function cronIsLate(): string
    {
        return __('WP-Cron is not running, so nothing is being updated or ordered by itself.', 'supplyline');
    }

    /** The engine gives its problems as sentences. Those of feeds and quarantine are mended on this screen. */
    private static function remedy(string $problem): ?Html
    {
        $says = static fn (string $pattern): bool => preg_match("/^({$pattern})/", $problem) === 1;
        return match (true) {
            $problem === self::cronIsLate() => Text::link(
                admin_url('site-health.php'),
                __('See what to do', 'supplyline'),
            ),
            $says('Purchase orders|Ordering') => Text::link(
                Menu::url(PurchasesScreen::SLUG),
                __('Go to purchase orders', 'supplyline'),
            ),
            $says('Products priced under') => Text::link(
                Menu::url(ListingsScreen::SLUG, ['show' => 'under_floor']),
                __('Review them', 'supplyline'),
            ),
            $says('ATF') => Text::link(Menu::url('atf-list'), __('Upload the list', 'supplyline')),
            $says('Buyers cannot') => Text::link(Menu::url('store'), __('Check your licence', 'supplyline')),
            $says('Confirm the states') => Text::link(Menu::url('shipping'), __('Choose the states', 'supplyline')),
            default => null,
        };
    }
}
