<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Gaps;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Actions;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Gaps;
use Supplyline\Plugin\Messages;

/**
 * Finds gaps, and mends those that were ticked or all that match, a slice at a time.
 *
 * @phpstan-type Gap array{
 *     item: string, sku: string, name: string, brand: string, quantity: int, sold: ?int, price: ?string,
 *     product_id: ?int, why: string, age: int
 * }
 */
final class GapActions
{
    public const NAME = 'mend_gaps';
    public const FILTERS = ['location', 'why', 'search', 'brand', 'category', 'min_price', 'max_price'];

    /** The engine lists a product in a tenth of a millisecond, and WooCommerce saves one in fifteen. */
    private const SLICES = ['list' => 500, 'relist' => 500, 'publish' => 100];
    private const REASONS = ['list' => ['never_listed'], 'relist' => ['removed'], 'publish' => Gaps::UNPUBLISHED];

    /**
     * @param array<array-key, mixed> $options With the `location`.
     * @return array{rows: list<Gap>, next: ?string}
     */
    public static function find(Engine $engine, array $options): array
    {
        /** @var array{rows: list<Gap>, next: ?string} */
        return $engine->gaps((string) ($options['location'] ?? ''), array_diff_key($options, ['location' => 0]));
    }

    public static function mend(Engine $engine, Input $input): Reply
    {
        [$remedy, $carried] = [$input->required('remedy'), $input->carried()];
        $reasons = self::REASONS[$remedy] ?? throw new Refusal(__('There is no such action.', 'supplyline'));
        $items = $input->flag('all')
            ? null
            : ($input->texts('items') ?: throw new Refusal(__('Tick some items first.', 'supplyline')));
        $slice = ['items' => $items, 'after' => $carried->verbatim('after'), 'limit' => self::SLICES[$remedy] ?? 1];
        $page = self::find($engine, $slice + ['budget' => Actions::SLICE] + $input->options(self::FILTERS));
        $fits = static fn (array $gap): bool => in_array($gap['why'], $reasons, true);
        $gaps = array_values(array_filter($page['rows'], $fits));

        $report = $remedy === 'publish' || $gaps === []
            ? ['listed' => Gaps::reveal($gaps), 'skipped' => []]
            : Gaps::list($engine, array_column($gaps, 'item'), $remedy === 'relist');
        $count = (int) $carried->whole('count') + $report['listed'];
        $skipped = array_values(array_unique([...$carried->texts('skipped'), ...array_keys($report['skipped'])]));
        /* translators: %s: a number */
        $message = sprintf(__('Put in the shop: %s.', 'supplyline'), Text::number($count));
        if ($page['next'] !== null) {
            $carry = ['after' => $page['next'], 'count' => $count, 'skipped' => $skipped];
            return Reply::progress($message, null, $carry);
        }
        /* translators: %s: reasons */
        $passed = sprintf(__('Some were passed over: %s.', 'supplyline'), Messages::translate(implode('; ', $skipped)));
        return $count === 0 && $skipped === []
            ? throw new Refusal(__('None of those is missing for that reason. Choose another action.', 'supplyline'))
            : Publishing::then($engine, $skipped === [] ? $message : "{$message} {$passed}");
    }
}
