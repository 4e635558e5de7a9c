<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\CatalogScreen;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Pager;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * The prices that looked too wild to use, beside those in use.
 *
 * @phpstan-type Price array{
 *     supplier: string, sku: string, cost: ?string, new_cost: string, map: ?string, new_map: ?string
 * }
 */
final class Quarantine
{
    public const ACTION = 'quarantine-accept';

    public static function section(Engine $engine): ?Html
    {
        /** @var list<Price> $prices */
        $prices = $engine->quarantined(['limit' => Pager::ROWS]);
        if ($prices === []) {
            return null;
        }
        $question = __('Accept every price in quarantine, and reprice the products?', 'supplyline');
        return Html::join(
            Text::heading(
                __('Prices in quarantine', 'supplyline'),
                __('These look like mistakes. The old price stands until you accept the new one.', 'supplyline'),
            ),
            Table::of([
                'sku' => __('Offer', 'supplyline'),
                'cost' => __('Cost', 'supplyline'),
                'map' => __('MAP', 'supplyline'),
                'actions' => __('Actions', 'supplyline'),
            ], array_map(self::row(...), $prices)),
            count($prices) === 1 ? null : Form::bar(
                Button::of(__('Accept all', 'supplyline'), self::ACTION, confirm: $question),
                count($prices) < Pager::ROWS ? null : __('That includes any that are not shown here.', 'supplyline'),
            ),
        );
    }

    public static function accept(Engine $engine, Input $input): Reply
    {
        $accepted = $engine->acceptQuarantined($input->options(['supplier', 'sku']));
        /* translators: %s: a number */
        return Publishing::then($engine, sprintf(__('Prices accepted: %s.', 'supplyline'), Text::number($accepted)));
    }

    /**
     * @param Price $price
     * @return array<string, Html|string>
     */
    private static function row(array $price): array
    {
        $which = ['supplier' => $price['supplier'], 'sku' => $price['sku']];
        $offers = Menu::url(CatalogScreen::SLUG, ['supplier' => $price['supplier'], 'search' => $price['sku']]);
        return [
            'sku' => Html::join(Text::link($offers, $price['sku'], 'row-title'), Text::detail($price['supplier'])),
            'cost' => Text::change($price['cost'], $price['new_cost']),
            'map' => Text::change($price['map'], $price['new_map']),
            'actions' => floatval($price['new_cost']) > 0
                ? Button::of(__('Accept', 'supplyline'), self::ACTION, $which)
                : __('Only the supplier can mend a cost of zero.', 'supplyline'),
        ];
    }
}
