<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Audit;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Admin\Ui\Times;

/** How each supplier's services have performed, and the staff time that lookups have saved. */
final class ReportScreen extends Section
{
    public function slug(): string
    {
        return 'audit-report';
    }

    public function tab(): string
    {
        return AuditScreen::SLUG;
    }

    public function title(): string
    {
        return __('Report', 'supplyline');
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $filter = new AuditFilter($query, current_datetime()->modify('-7 days')->format(Times::FIELD_FORMAT));
        /**
         * @var array{status_lookups: int, minutes_saved: int, money_saved: string, services: list<array{
         *     supplier: string, operation: string, calls: int, success_percent: float, median_ms: int, p95_ms: int
         * }>} $report
         */
        $report = $engine->auditReport($filter->options());
        $rows = [];
        foreach ($report['services'] as $it) {
            $calls = ['supplier' => $it['supplier'], 'operation' => $it['operation']] + $filter->query();
            $rows[] = [
                'service' => Text::link(Menu::url(AuditScreen::SLUG, $calls), $it['operation']),
                'supplier' => $it['supplier'],
                'calls' => Text::number($it['calls']),
                'success' => number_format_i18n($it['success_percent'], 1) . '%',
                'median' => AuditScreen::duration($it['median_ms']),
                'slow' => AuditScreen::duration($it['p95_ms']),
            ];
        }
        $figures = [
            'calls' => __('Calls', 'supplyline'),
            'success' => __('Succeeded', 'supplyline'),
            'median' => __('Half answer within', 'supplyline'),
            'slow' => __('95% answer within', 'supplyline'),
        ];
        $columns = ['service' => __('Service', 'supplyline'), 'supplier' => __('Supplier', 'supplyline')] + $figures;
        return Html::join(
            $filter->form($engine, $this->slug()),
            Table::of($columns, $rows, __('No call matches.', 'supplyline'), array_keys($figures)),
            Text::heading(
                __('Staff time saved', 'supplyline'),
                __('A lookup counts once for each order and day. Its worth is in Settings.', 'supplyline'),
            ),
            Html::tag('div', ['class' => 'supplyline-facts'], Form::rows(
                Field::fact(__('Status lookups', 'supplyline'), Text::number($report['status_lookups'])),
                Field::fact(__('Minutes saved', 'supplyline'), Text::number($report['minutes_saved'])),
                Field::fact(__('Worth', 'supplyline'), Text::money($report['money_saved'])),
            )),
        );
    }
}
