<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Gaps;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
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
 * What a location has and the online shop leaves out.
 *
 * @phpstan-import-type Gap from GapActions
 */
final class GapsScreen extends Section
{
    public const SLUG = 'gaps';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Gaps and reorders', 'supplyline');
    }

    public function label(): string
    {
        return __('Gaps', 'supplyline');
    }

    public function actions(): array
    {
        return [GapActions::NAME => GapActions::mend(...)];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $locations = Choices::locations($engine, false);
        if ($locations === []) {
            return Text::blank(
                __('Connect a supplier or your store’s stock report to see what your shop leaves out.', 'supplyline'),
                Links::suppliers(),
            );
        }
        $location = $query->text('location') ?? reset($locations);
        $filter = ['location' => $location] + $query->options(GapActions::FILTERS);
        $reasons = ['' => __('Any reason', 'supplyline')] + self::reasons();
        return Html::join(
            Html::tag('p', [], __('What a store or supplier has, and a shopper cannot find online.', 'supplyline')),
            Form::filter(
                self::SLUG,
                [],
                Field::select('location', __('Stocked at', 'supplyline'), $locations, $location),
                Field::select('why', __('Why it is missing', 'supplyline'), $reasons, $query->text('why')),
                Field::text('search', __('Name, SKU or UPC', 'supplyline'), $query->text('search')),
                Field::text('brand', __('Brand', 'supplyline'), $query->text('brand')),
                Field::text('category', __('Category', 'supplyline'), $query->text('category')),
                Field::decimal('min_price', __('Price from', 'supplyline'), $query->text('min_price')),
                Field::decimal('max_price', __('Price to', 'supplyline'), $query->text('max_price')),
            ),
            Menu::attempt(static fn (): Html => self::results($engine, $filter, $query->verbatim('after'))),
        );
    }

    /** @param array<string, string|int|true> $filter */
    private static function results(Engine $engine, array $filter, ?string $after): Html
    {
        $find = static fn (array $options): array => GapActions::find($engine, $options + ['budget' => Pager::SECONDS]);
        $page = Pager::read($find, $filter, $after);
        /** @var list<Gap> $gaps */
        $gaps = $page->rows;
        _prime_post_caches(array_filter(array_column($gaps, 'product_id')), false, false);
        $figures = [
            'quantity' => __('In stock', 'supplyline'),
            'sold' => __('Sold lately', 'supplyline'),
            'price' => __('Price', 'supplyline'),
        ];
        $columns = [Table::CHECKBOXES => '', 'name' => __('Item', 'supplyline')] + $figures
            + ['age' => __('Counted', 'supplyline'), 'why' => __('Reason', 'supplyline')];
        $empty = $page->whenEmpty(__('No gaps: shoppers can find everything that matches.', 'supplyline'));
        $table = Table::of($columns, array_map(self::row(...), $gaps), $empty, array_keys($figures));
        return Html::join(Form::group($gaps === [] ? null : self::remedies($filter), $table), $page->links());
    }

    /** @param array<string, string|int|true> $filter */
    private static function remedies(array $filter): Html
    {
        $arguments = array_map(strval(...), $filter);
        return Form::bar(
            Field::select('remedy', __('Action', 'supplyline'), [
                'list' => __('List those never listed', 'supplyline'),
                'publish' => __('Publish drafts and hidden', 'supplyline'),
                'relist' => __('List those you removed', 'supplyline'),
            ]),
            Button::of(__('Apply to those ticked', 'supplyline'), GapActions::NAME, $arguments),
            Button::of(
                __('Apply to all that match', 'supplyline'),
                GapActions::NAME,
                ['all' => 1] + $arguments,
                confirm: __('This puts every match on sale, on every page of this list. Go ahead?', 'supplyline'),
            ),
        );
    }

    /**
     * @param Gap $gap
     * @return array<string, Html|string>
     */
    private static function row(array $gap): array
    {
        $name = $gap['name'] === '' ? $gap['sku'] : $gap['name'];
        $remedy = $gap['why'] === 'out_of_stock'
            ? __('Link it, or confirm a price under its floor.', 'supplyline')
            : null;
        return [
            Table::CHECKBOXES => Table::checkbox('items', $gap['item'], $name),
            'name' => Html::join(Links::product($gap['product_id'], $name), Text::detail($gap['sku'], $gap['brand'])),
            'quantity' => Text::number($gap['quantity']),
            'sold' => Text::number($gap['sold']),
            'price' => Text::money($gap['price']),
            'age' => Text::time(time() - $gap['age']),
            'why' => Html::join(self::reasons()[$gap['why']] ?? $gap['why'], Text::detail($remedy)),
        ];
    }

    /** @return array<string, string> */
    public static function reasons(): array
    {
        return [
            'never_listed' => __('Never listed', 'supplyline'),
            'draft' => __('A draft', 'supplyline'),
            'private' => __('Private', 'supplyline'),
            'hidden' => __('Hidden from the catalog', 'supplyline'),
            'out_of_stock' => __('Shown as out of stock', 'supplyline'),
            'removed' => __('You removed it', 'supplyline'),
        ];
    }
}
