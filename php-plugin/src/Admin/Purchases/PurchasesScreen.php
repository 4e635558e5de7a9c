<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Purchases;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Problems;
use Supplyline\Plugin\Admin\Screen;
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

/** The list of purchase orders. It opens on those that need the owner, if any do. */
final class PurchasesScreen extends Screen
{
    public const SLUG = 'purchases';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Purchase orders', 'supplyline');
    }

    public function actions(): array
    {
        return PurchaseActions::all();
    }

    public function render(Engine $engine, Input $query): Html
    {
        $has = static fn (string $kind): bool => $engine->purchaseOrders([$kind => true, 'limit' => 1])['rows'] !== [];
        $check = Button::of(__('Check now', 'supplyline'), 'dispatch');
        if (!$has('all')) {
            $message = __('No purchase orders yet. They appear soon after a buyer pays.', 'supplyline');
            return Html::join(self::pause($engine), Text::blank($message, $check));
        }
        $view = $query->text('view') ?? ($has('needs_owner') ? 'needs' : 'open');
        $page = Pager::read($engine->purchaseOrders(...), self::selection($query, $view), $query->whole('after'));
        $states = ['' => __('Any status', 'supplyline')] + Purchase::states();
        return Html::join(
            self::pause($engine),
            self::views($view),
            Form::filter(
                self::SLUG,
                ['view' => 'all'],
                Field::text('search', __('Order or purchase order number', 'supplyline'), $query->text('search')),
                Choices::supplierFilter($engine, $query),
                Field::select('state', __('Status', 'supplyline'), $states, $query->text('state')),
            ),
            self::table(Purchase::all($page->rows), match ($view) {
                'needs' => __('Nothing needs you.', 'supplyline'),
                'open' => __('Every purchase order is finished. They are under All.', 'supplyline'),
                default => __('No purchase order matches.', 'supplyline'),
            }),
            $page->links(),
            Form::bar($check),
        );
    }

    /** @return array<string, mixed> */
    private static function selection(Input $query, string $view): array
    {
        $search = ltrim($query->text('search') ?? '', '#');
        $found = new Input([ctype_digit($search) ? 'order' : 'number' => $search]);
        return ['needs_owner' => $view === 'needs', 'all' => $view === 'all', 'newest_first' => $view === 'all']
            + $query->options(['supplier', 'state'])
            + $found->options(['number'], ['order']);
    }

    private static function views(string $current): Html
    {
        $url = static fn (string $view): string => Menu::url(self::SLUG, ['view' => $view]);
        return Section::links([
            $url('needs') => __('Need you', 'supplyline'),
            $url('open') => __('Open', 'supplyline'),
            $url('all') => __('All', 'supplyline'),
        ], $url($current));
    }

    /** @param list<Purchase> $purchases */
    private static function table(array $purchases, string $empty): Html
    {
        $orders = Links::orders(array_map(static fn (Purchase $it): int => $it->row['order_id'], $purchases));
        $row = static fn (Purchase $it): array => [
            'number' => Html::join($it->link(), Text::detail(Text::time($it->row['created_at']))),
            'order' => $orders[$it->row['order_id']] ?? null,
            'supplier' => Html::join($it->source(), Text::detail(Purchase::destination($it->row['lane']))),
            'goods' => $it->row['contents'],
            'cost' => $it->cost(),
            'status' => Html::join($it->badge(), Text::detail($it->row['needs']), $it->tracking()),
            'actions' => (new PurchaseControls($it))->approve()
                ?? Text::link($it->url(), __('View', 'supplyline'), 'button'),
        ];
        return Table::of([
            'number' => __('Purchase order', 'supplyline'),
            'order' => __('Order', 'supplyline'),
            'supplier' => __('Supplier', 'supplyline'),
            'goods' => __('Goods', 'supplyline'),
            'cost' => __('Cost', 'supplyline'),
            'status' => __('Status', 'supplyline'),
            'actions' => __('Actions', 'supplyline'),
        ], array_map($row, $purchases), $empty, ['cost']);
    }

    private static function pause(Engine $engine): ?Html
    {
        return Problems::about($engine, Problems::PAUSED) === null ? null : Text::notice(
            'warning',
            __('Ordering is paused. This site’s address has changed, so it is taken for a copy.', 'supplyline'),
            Button::of(
                __('This is the live site: resume ordering', 'supplyline'),
                'resume_ordering',
                confirm: __('Is this the live site, and has every other copy of it stopped ordering?', 'supplyline'),
            ),
        );
    }
}
