<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Purchases;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Audit\AuditScreen;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Messages;

/** One purchase order, with its goods, invoices and history. */
final class PurchaseScreen extends Screen
{
    public const SLUG = 'purchase';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function tab(): string
    {
        return PurchasesScreen::SLUG;
    }

    public function title(): string
    {
        return __('Purchase order', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        $purchase = Purchase::numbered($engine, $query->required('number'));
        ['number' => $number, 'order_id' => $order, 'reference' => $reference] = $purchase->row;
        $calls = Text::link(Menu::url(AuditScreen::SLUG, ['order' => $order]), __('Calls to suppliers', 'supplyline'));
        return Html::join(
            /* translators: %s: a purchase order's number */
            Html::tag('h2', [], sprintf(__('Purchase order %s', 'supplyline'), $number), ' ', $purchase->badge()),
            (new PurchaseControls($purchase))->all($engine),
            Html::tag('div', ['class' => 'supplyline-facts'], Form::rows(
                Field::fact(__('Order', 'supplyline'), Links::orders([$order])[$order] ?? null),
                Field::fact(__('Supplier', 'supplyline'), $purchase->source()),
                Field::fact(__('Goes', 'supplyline'), Purchase::destination($purchase->row['lane'])),
                Field::fact(__('Cost, with freight', 'supplyline'), $purchase->cost()),
                $reference === '' ? null : Field::fact(__('Supplier’s order number', 'supplyline'), $reference),
                $purchase->row['parcels'] ? Field::fact(__('Tracking', 'supplyline'), $purchase->tracking()) : null,
            )),
            self::goods($purchase),
            self::invoices($purchase),
            self::history($purchase),
            Html::tag('p', [], $calls),
        );
    }

    private static function goods(Purchase $purchase): Html
    {
        $rows = array_map(static fn (array $line): array => [
            'name' => Html::join(Links::product($line['product_id'], $line['name']), Text::detail($line['sku'])),
            'units' => $line['units'],
            'cost' => Text::money($purchase->cost() === Text::NOTHING ? null : $line['cost']),
            'received' => Html::join($line['received'], Purchase::serials($line['serials'])),
        ], $purchase->lines());
        $columns = [
            'name' => __('Item', 'supplyline'),
            'units' => __('Quantity', 'supplyline'),
            'cost' => __('Cost each', 'supplyline'),
        ] + ($purchase->row['lane'] === 'store' ? ['received' => __('Received', 'supplyline')] : []);
        $empty = __('None are left on it.', 'supplyline');
        return Html::join(
            Text::heading(__('Goods', 'supplyline')),
            Table::of($columns, $rows, $empty, ['units', 'cost', 'received']),
        );
    }

    private static function invoices(Purchase $purchase): ?Html
    {
        $amounts = [
            'goods' => __('Goods', 'supplyline'),
            'shipping' => __('Shipping', 'supplyline'),
            'tax' => __('Tax', 'supplyline'),
            'total' => __('Total', 'supplyline'),
        ];
        $rows = [];
        foreach ($purchase->row['invoices'] as $it) {
            $kind = $it['is_credit'] ? Text::detail(__('Credit', 'supplyline')) : null;
            $money = static fn (string $amount): string => Text::money($it['is_credit'] ? "-{$amount}" : $amount);
            $figures = array_map($money, [$it['goods'], $it['shipping'], $it['tax'], $it['total']]);
            $rows[] = ['number' => Html::join($it['number'], $kind), 'date' => $it['date'], 'due' => $it['due_date']]
                + array_combine(array_keys($amounts), $figures);
        }
        $differences = array_map(Messages::translate(...), $purchase->row['invoice_differences']);
        return $rows === [] ? null : Html::join(
            Text::heading(__('Invoices', 'supplyline')),
            $differences === [] ? null : Text::notice('warning', ...$differences),
            Table::of([
                'number' => __('Invoice', 'supplyline'),
                'date' => __('Date', 'supplyline'),
                'due' => __('Due', 'supplyline'),
            ] + $amounts, $rows, '', array_keys($amounts)),
        );
    }

    private static function history(Purchase $purchase): Html
    {
        $rows = [];
        foreach (array_reverse($purchase->row['history']) as [$time, $event]) {
            $event = Messages::translate($event);
            $isNamed = str_starts_with($event, "{$purchase->source()} ");
            $rows[] = ['when' => Text::date($time), 'event' => $isNamed ? $event : ucfirst($event)];
        }
        return Html::join(Text::heading(__('History', 'supplyline')), Table::of(
            ['when' => __('When', 'supplyline'), 'event' => __('What happened', 'supplyline')],
            $rows,
            __('Nothing has happened yet.', 'supplyline'),
        ));
    }
}
