<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Audit;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Times;

/** The filter that the log and its report share. Times are in the site's zone. */
final class AuditFilter
{
    /** @param ?string $since What to start from until the owner has sent the form. */
    public function __construct(private readonly Input $query, private readonly ?string $since = null)
    {
    }

    /** @return array<string, string> */
    public static function outcomes(): array
    {
        return [
            'ok' => __('Succeeded', 'supplyline'),
            'refused' => __('Refused', 'supplyline'),
            'failed' => __('Failed', 'supplyline'),
            'unfinished' => __('No answer', 'supplyline'),
        ];
    }

    /** @return array<string, string|int|true> As a link carries it. */
    public function query(): array
    {
        $texts = ['supplier', 'operation', 'outcome', 'contains', 'until'];
        return $this->query->options($texts, ['order', 'slower_than']) + array_filter(['since' => $this->since()]);
    }

    /** @return array<string, string|int|true> As the engine takes it. */
    public function options(): array
    {
        $times = array_filter(['since' => $this->since(), 'until' => $this->query->text('until')]);
        return array_map(Times::parse(...), $times) + $this->query();
    }

    public function form(Engine $engine, string $screen): Html
    {
        $query = $this->query;
        $outcomes = ['' => __('Any outcome', 'supplyline')] + self::outcomes();
        return Form::filter(
            $screen,
            [],
            Choices::supplierFilter($engine, $query),
            Field::select('outcome', __('Outcome', 'supplyline'), $outcomes, $query->text('outcome')),
            Field::text('operation', __('Service', 'supplyline'), $query->text('operation')),
            Field::text('contains', __('Containing', 'supplyline'), $query->text('contains')),
            Field::whole('order', __('Order', 'supplyline'), $query->whole('order')),
            Field::whole('slower_than', __('Slower than, in ms', 'supplyline'), $query->whole('slower_than')),
            Field::text('since', __('From', 'supplyline'), $this->since(), ['type' => 'datetime-local']),
            Field::text('until', __('Until', 'supplyline'), $query->text('until'), ['type' => 'datetime-local']),
        );
    }

    private function since(): ?string
    {
        return $this->query->has('since') ? $this->query->text('since') : $this->since;
    }
}
