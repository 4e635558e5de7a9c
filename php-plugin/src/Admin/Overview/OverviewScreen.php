<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Listings\ListingsScreen;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\SetupScreen;
use Supplyline\Plugin\Admin\Suppliers\Account;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** @phpstan-import-type Feed from Feeds */
final class OverviewScreen extends Screen
{
    public const SLUG = 'overview';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Overview', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        $accounts = Account::all($engine);
        if ($accounts === []) {
            return (new SetupScreen())->render($engine, $query);
        }
        /** @var array{now: int, feeds: list<Feed>, listings: int, dirty: int, problems: list<string>, about: list<string>} $status */
        $status = $engine->status();
        $isUnfinished = $status['listings'] === 0;
        return Html::join(
            $isUnfinished ? Text::notice(
                'info',
                __('Nothing from your suppliers is in your shop yet.', 'supplyline'),
                Text::link(Menu::url(SetupScreen::SLUG), __('Finish setting up', 'supplyline')),
            ) : null,
            $isUnfinished && $status['problems'] === [] ? null : Attention::of($status),
            Quarantine::section($engine),
            Text::heading(__('Feeds', 'supplyline')),
            Feeds::table($accounts, $status['feeds'], $status['now']),
            Form::bar(
                Syncing::button([], __('Sync all now', 'supplyline'), Button::MAIN),
                self::totals($status['listings'], $status['dirty']),
            ),
        );
    }

    public function actions(): array
    {
        return [Syncing::ACTION => Syncing::slice(...), Quarantine::ACTION => Quarantine::accept(...)];
    }

    private static function totals(int $listed, int $waiting): Html
    {
        /* translators: %s: a number */
        $products = _n('%s listed product', '%s listed products', $listed, 'supplyline');
        /* translators: %s: a number of products */
        $behind = __('%s waiting to be updated', 'supplyline');
        return Html::tag('span', ['class' => 'supplyline-aside'], Html::between(
            ' · ',
            Text::link(Menu::url(ListingsScreen::SLUG), sprintf($products, Text::number($listed))),
            $waiting === 0 ? null : sprintf($behind, Text::number($waiting)),
        ));
    }
}
