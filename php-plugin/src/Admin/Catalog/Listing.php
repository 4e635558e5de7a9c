<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Catalog;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Actions;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Outbox\Outbox;

/**
 * Lists or unlists the ticked items, or all that pass a filter, a slice at a time.
 *
 * @phpstan-type Slice array{
 *     listed?: int, unlisted?: int, skipped?: array<string, int>, examined: int, next: ?string,
 *     rows?: list<array{sku: string, name: string, price: string, stock: int}>
 * }
 */
final class Listing
{
    public const LIST = 'list';
    public const UNLIST = 'unlist';
    public const PREVIEW = 'list-preview';

    private const EXAMPLES = 10;

    /** @return list<Field> */
    public static function options(): array
    {
        return [
            Field::checkbox('standing', '', __('Keep listing new items that match', 'supplyline')),
            Field::checkbox('draft', '', __('Make drafts', 'supplyline')),
        ];
    }

    public static function list(Engine $engine, Input $input): Reply
    {
        $filter = self::filter($input);
        /** @var Slice $slice */
        $slice = $engine->listProducts($filter + self::mode($input) + self::position($input));
        Outbox::dropCaches($engine);
        $tally = Tally::carriedBy($input)->plus($slice['examined'], $slice['listed'] ?? 0, $slice['skipped'] ?? []);
        /* translators: %s: a number */
        $summary = sprintf(__('Products made: %s.', 'supplyline'), Text::number($tally->done));
        if ($slice['next'] !== null) {
            return $tally->progress($summary, $slice['next'], static fn (): int => $engine->countItems($filter));
        }
        $isStanding = $input->flag('standing') && !$input->flag('ticked');
        if ($isStanding) {
            $engine->addStandingRule($filter + ['draft' => $input->flag('draft')]);
            $summary .= ' ' . __('New items that match will be listed too.', 'supplyline');
        }
        $message = Html::between(Html::tag('br'), $summary, ...$tally->passedOver());
        return $tally->done > 0 || $isStanding
            ? Reply::done($message)
            : Reply::show(Text::notice('warning', $message));
    }

    public static function unlist(Engine $engine, Input $input): Reply
    {
        $filter = self::filter($input);
        /** @var Slice $slice */
        $slice = $engine->unlistProducts($filter + self::position($input));
        $tally = Tally::carriedBy($input)->plus($slice['examined'], $slice['unlisted'] ?? 0);
        /* translators: %s: a number */
        $summary = sprintf(__('Products unlisted: %s.', 'supplyline'), Text::number($tally->done));
        $count = static fn (): int => $engine->countItems(['listed' => true] + $filter);
        return $slice['next'] === null
            ? Publishing::then($engine, $summary)
            : $tally->progress($summary, $slice['next'], $count);
    }

    public static function preview(Engine $engine, Input $input): Reply
    {
        $filter = self::filter($input);
        /** @var Slice $slice */
        $slice = $engine->listProducts($filter + self::mode($input) + ['dry_run' => true]);
        $tally = (new Tally())->plus($slice['examined'], $slice['listed'] ?? 0, $slice['skipped'] ?? []);
        $summary = sprintf(
            $slice['next'] === null
                /* translators: 1: a number */
                ? __('Products that would be made: %1$s.', 'supplyline')
                /* translators: 1: a number of products, 2 and 3: numbers of items */
                : __('Products that would be made: %1$s, from the first %2$s of %3$s items.', 'supplyline'),
            ...array_map(Text::number(...), [$tally->done, $tally->examined, $engine->countItems($filter)]),
        );
        $rows = [];
        foreach (array_slice($slice['rows'] ?? [], 0, self::EXAMPLES) as $row) {
            $rows[] = ['name' => $row['name'], 'price' => Text::money($row['price']), 'stock' => $row['stock']];
        }
        $columns = [
            'name' => __('For example', 'supplyline'),
            'price' => __('Price', 'supplyline'),
            'stock' => __('Stock', 'supplyline'),
        ];
        return Reply::show(Html::join(
            Text::notice('info', Html::between(Html::tag('br'), $summary, ...$tally->passedOver())),
            $rows === [] ? null : Table::of($columns, $rows, figures: ['price', 'stock']),
        ));
    }

    /** @return array<string, mixed> */
    private static function filter(Input $input): array
    {
        return $input->flag('ticked')
            ? ['items' => $input->texts('items') ?: throw new Refusal(__('Tick some items first.', 'supplyline'))]
            : Filter::read($input);
    }

    /** @return array<string, bool> An item that is picked by hand is wanted, even if it was once taken away. */
    private static function mode(Input $input): array
    {
        $includesRemoved = $input->flag('ticked') || $input->flag('include_removed');
        return ['draft' => $input->flag('draft'), 'include_removed' => $includesRemoved];
    }

    /** @return array<string, string|int|null> */
    private static function position(Input $input): array
    {
        return ['after' => $input->carried()->verbatim('after'), 'budget' => Actions::SLICE];
    }
}
