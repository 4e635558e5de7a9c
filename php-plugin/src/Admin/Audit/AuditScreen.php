<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Audit;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Pager;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * Every call to a supplier, newest first.
 *
 * @phpstan-type Call array{
 *     id: int, at: int, supplier: string, operation: string, outcome: string, duration_ms: int, order_id: ?int,
 *     request?: string, response?: string
 * }
 */
final class AuditScreen extends Section
{
    public const SLUG = 'audit';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Audit log', 'supplyline');
    }

    public function label(): string
    {
        return __('Calls to suppliers', 'supplyline');
    }

    /** @param list<Call> $calls */
    public static function table(array $calls, string $empty = ''): Html
    {
        $orders = Links::orders(array_column($calls, 'order_id'));
        $rows = [];
        foreach ($calls as $call) {
            $rows[] = [
                'when' => Text::link(Menu::url(CallScreen::SLUG, ['call' => $call['id']]), Text::date($call['at'])),
                'supplier' => $call['supplier'],
                'operation' => $call['operation'],
                'outcome' => Text::badge(AuditFilter::outcomes()[$call['outcome']] ?? '', match ($call['outcome']) {
                    'ok' => 'good',
                    'failed' => 'bad',
                    default => 'waiting',
                }),
                'order' => $orders[$call['order_id'] ?? 0] ?? Text::NOTHING,
                'took' => self::duration($call['duration_ms']),
            ];
        }
        return Table::of([
            'when' => __('When', 'supplyline'),
            'supplier' => __('Supplier', 'supplyline'),
            'operation' => __('Service', 'supplyline'),
            'outcome' => __('Outcome', 'supplyline'),
            'order' => __('Order', 'supplyline'),
            'took' => __('Took', 'supplyline'),
        ], $rows, $empty, ['took']);
    }

    public static function duration(int $milliseconds): string
    {
        /* translators: %s: a number of milliseconds */
        return sprintf(__('%s ms', 'supplyline'), Text::number($milliseconds));
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $filter = new AuditFilter($query);
        $page = Pager::read($engine->auditLog(...), $filter->options(), $query->whole('after'));
        if ($page->rows === [] && $page->isFirst && $filter->options() === []) {
            return Text::blank(__('No supplier has been called yet. Every call will be kept here.', 'supplyline'));
        }
        /** @var list<Call> $calls */
        $calls = $page->rows;
        $table = self::table($calls, __('No call matches.', 'supplyline'));
        return Html::join($filter->form($engine, self::SLUG), $table, $page->links());
    }
}
