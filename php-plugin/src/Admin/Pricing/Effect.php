<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Pricing;

use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * What a rule would do to the listed products.
 *
 * @phpstan-type Preview array{
 *     listings: int, examined: int, is_partial: bool, rises: int, falls: int,
 *     rows: list<array{name: string, price: ?string, new_price: ?string}>
 * }
 */
final class Effect
{
    /** @param Preview $preview */
    public static function of(array $preview, Html $save): Html
    {
        $rows = [];
        foreach ($preview['rows'] as $row) {
            $rows[] = ['name' => $row['name'], 'price' => Text::change($row['price'], $row['new_price'])];
        }
        $columns = ['name' => __('For example', 'supplyline'), 'price' => __('Price', 'supplyline')];
        /* translators: 1 and 2: numbers of products */
        $sample = __('That is in a sample of %1$s of your %2$s listed products.', 'supplyline');
        /* translators: 1 and 2: numbers of products */
        $changes = __('Prices that would rise: %1$s. Prices that would fall: %2$s.', 'supplyline');
        return Html::join(
            Text::notice(
                'info',
                sprintf($changes, Text::number($preview['rises']), Text::number($preview['falls'])),
                $preview['is_partial']
                    ? sprintf($sample, Text::number($preview['examined']), Text::number($preview['listings']))
                    : null,
            ),
            $save,
            $rows === [] ? null : Table::of($columns, $rows, figures: ['price']),
        );
    }
}
