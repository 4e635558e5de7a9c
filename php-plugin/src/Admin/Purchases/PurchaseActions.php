<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Purchases;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Log;
use Supplyline\Plugin\Orders\Dispatch;
use Supplyline\Plugin\Outbox\Outbox;

/** What the owner does about purchase orders. */
final class PurchaseActions
{
    /** Seconds. Not a short slice: an order call that is cut off has an unknown outcome. */
    private const BUDGET = 30;

    /** @return array<string, callable(Engine, Input): Reply> */
    public static function all(): array
    {
        return ['purchase' => self::act(...), 'dispatch' => self::check(...), 'resume_ordering' => self::resume(...)];
    }

    /** Sends what the owner has just decided. If that fails, the decision stands and WP-Cron carries on. */
    public static function followUp(Engine $engine): void
    {
        Log::failuresOf('Dispatch', static fn () => self::dispatch($engine));
    }

    private static function act(Engine $engine, Input $input): Reply
    {
        $number = $input->required('number');
        if (Purchase::numbered($engine, $number)->fingerprint() !== $input->text('shown')) {
            throw new Refusal(__('It has changed since this page was shown. Reload, and look again.', 'supplyline'));
        }
        $fields = $input->group(PurchaseControls::FIELDS);
        $step = $input->required('step');
        $engine->actOnPurchaseOrder($number, $step, match ($step) {
            'mark_placed' => $fields->options(['reference']),
            'reroute' => $fields->options(['supplier']),
            'ship' => $fields->options(['tracking', 'carrier']) + ['tracking' => ''],
            'receive' => $fields->options(['sku'], ['quantity']) + ['serials' => self::serials($fields)],
            default => [],
        });
        self::followUp($engine);
        $purchase = Purchase::numbered($engine, $number);
        ['state' => $state, 'needs' => $needs] = $purchase->row;
        $news = Html::between(' ', $purchase->link(), $purchase->badge(), $needs);
        $isWell = $needs === null && !in_array($state, ['refused', 'unknown'], true);
        return Reply::done($news, null, $isWell ? 'success' : 'warning');
    }

    private static function check(Engine $engine): Reply
    {
        $report = self::dispatch($engine);
        return match (true) {
            $report['paused'] => throw new Refusal(__('Ordering is paused on this site.', 'supplyline')),
            $report['done'] => Reply::done(__('Purchase orders are up to date.', 'supplyline')),
            default => Reply::progress(__('Working through your orders…', 'supplyline'), null, []),
        };
    }

    private static function resume(Engine $engine): Reply
    {
        $engine->resumeOrdering();
        return Reply::done(__('Ordering is on. Earlier orders are checked or shown to you first.', 'supplyline'));
    }

    /** @return array{done: bool, paused: bool} */
    private static function dispatch(Engine $engine): array
    {
        wc_set_time_limit(self::BUDGET * 2);
        $report = Dispatch::run($engine, self::BUDGET);
        Outbox::deliver($engine, 0);
        return $report;
    }

    /** @return list<string> */
    private static function serials(Input $fields): array
    {
        return array_values(array_diff(array_map(trim(...), explode(',', $fields->text('serials') ?? '')), ['']));
    }
}
