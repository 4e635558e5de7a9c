<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Gaps;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Pager;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * What the owner's stores are low on, with the best supplier for each.
 *
 * @phpstan-import-type Suggestion from Reorders
 */
final class ReordersScreen extends Section
{
    public function slug(): string
    {
        return 'reorders';
    }

    public function tab(): string
    {
        return GapsScreen::SLUG;
    }

    public function title(): string
    {
        return __('Reorders', 'supplyline');
    }

    public function actions(): array
    {
        return ['reorder' => Reorders::order(...), 'download_reorders' => Reorders::download(...)];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $stores = Choices::locations($engine, true);
        if ($stores === []) {
            return Text::blank(
                __('Add your store’s stock report as a supplier to see what it is low on.', 'supplyline'),
                Links::suppliers(),
            );
        }
        $filter = array_map(strval(...), $query->options(Reorders::FILTERS));
        $sweep =
            /** @param array<string, mixed> $options */
            static fn (array $options): array => Reorders::find($engine, $options);
        $page = Pager::read($sweep, $filter, $query->verbatim('after'));
        /** @var list<Suggestion> $rows */
        $rows = $page->rows;
        $figures = [
            'quantity' => __('In stock', 'supplyline'),
            'sold' => __('Sold lately', 'supplyline'),
            'ordered' => __('On order', 'supplyline'),
            'suggested' => __('To order', 'supplyline'),
            'cost' => __('Cost each', 'supplyline'),
        ];
        $columns = [Table::CHECKBOXES => '', 'name' => __('Item', 'supplyline'), 'store' => __('Store', 'supplyline')]
            + $figures + ['supplier' => __('Best supplier', 'supplyline')];
        $empty = $page->whenEmpty(__('Nothing is running low.', 'supplyline'));
        $stores = ['' => __('All stores', 'supplyline')] + $stores;
        $download = Button::submit(__('Download this list', 'supplyline'), 'button');
        return Html::join(
            Form::filter(
                $this->slug(),
                [],
                Field::select('location', __('Store', 'supplyline'), $stores, $query->text('location')),
                Choices::supplierFilter($engine, $query),
            ),
            Form::group(
                $rows === [] ? null : self::buttons($filter),
                Table::of($columns, array_map(self::row(...), $rows), $empty, array_keys($figures)),
            ),
            $page->links(),
            $rows === [] ? null : Form::download('download_reorders', $filter, Form::bar($download)),
        );
    }

    /** @param array<string, string> $filter */
    private static function buttons(array $filter): Html
    {
        $ticked = __('Buy these from their suppliers now? It cannot be undone.', 'supplyline');
        $all = __('Buy everything on every page of this list now? It cannot be undone.', 'supplyline');
        return Form::bar(
            Button::of(__('Order those ticked', 'supplyline'), 'reorder', $filter, Button::MAIN, $ticked),
            Button::of(__('Order all that match', 'supplyline'), 'reorder', ['all' => 1] + $filter, 'button', $all),
        );
    }

    /**
     * @param Suggestion $row
     * @return array<string, Html|string|null>
     */
    private static function row(array $row): array
    {
        $name = $row['name'] === '' ? $row['sku'] : $row['name'];
        $canOrder = $row['supplier'] !== null && min($row['suggested'], $row['supplier_stock']) > 0;
        /* translators: %d: a number of units */
        $point = $row['reorder_point'] ? sprintf(__('Reorder at %d', 'supplyline'), $row['reorder_point']) : null;
        /* translators: %s: a number of units */
        $stock = sprintf(__('Has %s', 'supplyline'), Text::number($row['supplier_stock']));
        return [
            Table::CHECKBOXES => $canOrder ? Table::checkbox('rows', Reorders::key($row), $name) : null,
            'name' => Html::join(
                Links::product($row['product_id'], $name),
                Text::detail($row['sku'], GapsScreen::reasons()[$row['off_menu'] ?? ''] ?? null),
            ),
            'store' => $row['location'],
            'quantity' => Html::join(Text::number($row['quantity']), Text::detail($point)),
            'sold' => Text::number($row['sold']),
            'ordered' => Text::number($row['on_order']),
            'suggested' => Html::tag('strong', [], Text::number($row['suggested'])),
            'cost' => Text::money($row['cost']),
            'supplier' => $row['supplier'] === null
                ? __('None has it', 'supplyline')
                : Html::join($row['supplier'], Text::detail($stock)),
        ];
    }
}
