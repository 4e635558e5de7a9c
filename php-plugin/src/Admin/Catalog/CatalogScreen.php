<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Catalog;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\SetupScreen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Pager;
use Supplyline\Plugin\Admin\Ui\Text;

/** @phpstan-import-type Offer from Items */
final class CatalogScreen extends Screen
{
    public const SLUG = 'catalog';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Catalog', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        if ($engine->suppliers() === []) {
            return Text::blank(
                __('Everything that your suppliers offer will be here, with their costs side by side.', 'supplyline'),
                Text::link(Menu::url(SetupScreen::SLUG), __('Connect a supplier', 'supplyline'), Button::MAIN),
            );
        }
        $listed = Field::select('listed', __('In your shop', 'supplyline'), [
            '' => __('Either', 'supplyline'),
            '1' => __('Listed', 'supplyline'),
            '0' => __('Not listed', 'supplyline'),
        ], $query->text('listed'));
        $fields = Filter::fields($engine, $query);
        array_splice($fields, -1, 0, [$listed]);
        return Html::join(
            Form::filter(self::SLUG, [], ...$fields),
            // A filter that is refused stays on the page, to be corrected.
            Menu::attempt(static fn (Engine $engine): Html => self::results($engine, $query)),
        );
    }

    public function actions(): array
    {
        return [
            Filter::SUGGEST => Filter::suggest(...),
            Listing::LIST => Listing::list(...),
            Listing::UNLIST => Listing::unlist(...),
            Listing::PREVIEW => Listing::preview(...),
        ];
    }

    private static function results(Engine $engine, Input $query): Html
    {
        $filter = Filter::read($query);
        $page = Pager::read($engine->offers(...), $filter, $query->verbatim('after'));
        if ($page->rows === [] && $page->next === null && $page->isFirst) {
            return Text::blank($filter === []
                ? __('No catalog has come in yet. See how the feeds stand on the Overview.', 'supplyline')
                : __('No item matches. Try fewer conditions.', 'supplyline'));
        }
        /** @var list<Offer> $offers */
        $offers = $page->rows;
        return Form::of(
            Listing::LIST,
            ['ticked' => 1],
            self::buttons(Filter::arguments($query)),
            Items::table($engine, $offers, $page->whenEmpty(__('There are no more items.', 'supplyline'))),
            $page->links(),
        );
    }

    /** @param array<string, string|int> $filter */
    private static function buttons(array $filter): Html
    {
        $list = __('Make a product for every item that matches, on all pages?', 'supplyline');
        $unlist = __('Unlist every item that matches? The products stay, with only your own stock.', 'supplyline');
        $ticked = __('Unlist the ticked items? The products stay, with only your own stock.', 'supplyline');
        $removed = Field::checkbox('include_removed', '', __('Bring back what I deleted or unlisted', 'supplyline'));
        return Html::join(
            Form::bar(
                Button::of(__('List ticked', 'supplyline'), Listing::LIST, ['ticked' => 1], Button::MAIN),
                Button::of(__('Unlist ticked', 'supplyline'), Listing::UNLIST, ['ticked' => 1], confirm: $ticked),
                Html::tag('span', ['class' => 'supplyline-gap']),
                Button::of(__('Preview listing all', 'supplyline'), Listing::PREVIEW, $filter),
                Button::of(__('List all that match', 'supplyline'), Listing::LIST, $filter, confirm: $list),
                Button::of(__('Unlist all that match', 'supplyline'), Listing::UNLIST, $filter, confirm: $unlist),
            ),
            Form::bar(Html::tag('span', ['class' => 'supplyline-gap']), ...[...Listing::options(), $removed]),
        );
    }
}
