<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Dealers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Problems;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Admin\Ui\Times;

/** Replaces ATF's list of licensees with an uploaded one. */
final class AtfListScreen extends Section
{
    public const SLUG = 'atf-list';

    /** Seconds. The list is replaced whole, so this cannot be done in slices. */
    private const BUDGET = 55;

    public function slug(): string
    {
        return self::SLUG;
    }

    public function tab(): string
    {
        return DealersScreen::SLUG;
    }

    public function title(): string
    {
        return __('ATF’s list', 'supplyline');
    }

    public function actions(): array
    {
        return ['import_dealers' => self::import(...)];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $problem = Problems::about($engine, Problems::ATF_LIST);
        return Html::join(
            $problem === null ? null : Text::notice('warning', $problem),
            Text::heading(__('Upload this month’s list', 'supplyline'), implode(' ', [
                __('Download the complete list from the Federal Firearms Listings page at atf.gov.', 'supplyline'),
                __('It replaces the last one. A bad file changes nothing, and your own records stay.', 'supplyline'),
            ])),
            Form::of('import_dealers', [], Form::rows(
                Field::file('list', __('File', 'supplyline'))
                    ->help(__('Txt, CSV or xlsx. It may be zipped.', 'supplyline')),
                Field::text('as_of', __('Made on', 'supplyline'), '', ['type' => 'date', 'class' => null])
                    ->help(__('Leave it empty for the month in the file’s name, or else today.', 'supplyline')),
                Field::checkbox(
                    'accept_smaller',
                    __('Size', 'supplyline'),
                    __('Take it even if it is much smaller than the last', 'supplyline'),
                ),
            ), Form::bar(
                Button::submit(__('Upload', 'supplyline')),
                Button::of(__('Only check the file', 'supplyline'), 'import_dealers', ['dry_run' => 1]),
            )),
        );
    }

    private static function import(Engine $engine, Input $input): Reply
    {
        wc_set_time_limit(self::BUDGET * 2);
        $date = $input->text('as_of');
        $options = $input->options([], [], ['accept_smaller', 'dry_run'])
            + ['budget' => self::BUDGET, 'as_of' => $date === null ? null : Times::parse($date)];
        $summary = self::summary($engine->importDealers($input->upload('list'), $options));
        return $input->flag('dry_run')
            ? Reply::show(Text::notice('info', __('It can be used. Nothing was changed.', 'supplyline'), $summary))
            : Reply::done(Html::between(' ', __('The list is replaced.', 'supplyline'), $summary));
    }

    private static function summary(mixed $report): Html
    {
        /**
         * @var array{
         *     rows: int, changed: int, removed: int, rejected: int, as_of: int,
         *     first_rejections: list<array{line: int, reason: string}>
         * } $report
         */
        $counts = [$report['rows'], $report['changed'], $report['removed'], $report['rejected']];
        $lines = [sprintf(
            /* translators: 1: a date, 2 to 5: numbers */
            __('Dated %1$s. Licensees: %2$s. New or changed: %3$s. Gone: %4$s. Unreadable: %5$s.', 'supplyline'),
            date_i18n(wc_date_format(), $report['as_of']),
            ...array_map(Text::number(...), $counts),
        )];
        $rejections = array_map(Text::rejection(...), $report['first_rejections']);
        return Html::between(Html::tag('br'), ...$lines, ...$rejections);
    }
}
