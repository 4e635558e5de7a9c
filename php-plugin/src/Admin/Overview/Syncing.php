<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Suppliers\Words;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Messages;
use Supplyline\Plugin\Outbox\Outbox;

/**
 * Sync now, a slice at a time. Each has as long as a run of WP-Cron, since a download cannot be split.
 *
 * @phpstan-type Feed array{
 *     supplier: string, feed: string, outcome: string, message: ?string, changed: int, removed: int, left: ?int
 * }
 */
final class Syncing
{
    public const ACTION = 'sync';

    /** @param array<string, string> $arguments Any of `supplier`, `feed`, and `then` for where to go afterwards. */
    public static function button(array $arguments = [], ?string $label = null, string $class = 'button'): Html
    {
        return Button::of($label ?? __('Sync now', 'supplyline'), self::ACTION, $arguments, $class);
    }

    /** @param array{file?: string, as_of?: ?int} $upload */
    public static function slice(Engine $engine, Input $input, array $upload = []): Reply
    {
        $carried = $input->carried();
        $request = $carried->has('request') ? $carried->group('request') : $input;
        $options = $request->options(['supplier', 'feed'], flags: ['accept_smaller']);
        $pace = ['force' => !$carried->flag('has_begun'), 'one_spell' => true, 'budget' => Tick::budget()];
        /** @var array{feeds: list<Feed>, done: bool} $report */
        $report = $engine->sync($options + $upload + $pace);
        Outbox::dropCaches($engine);

        [$changed, $failures, $left] = [$carried->whole('changed') ?? 0, $carried->texts('failures'), 0];
        $outcomes = array_column($report['feeds'], 'outcome');
        $isBusy = in_array('busy', $outcomes, true);
        foreach ($report['feeds'] as $feed) {
            $changed += $feed['outcome'] === 'updated' ? $feed['changed'] + $feed['removed'] : 0;
            $left = max($left, $feed['left'] ?? 0);
            if ($feed['message'] !== null) {
                $message = Messages::translate($feed['message']);
                $failures[] = "{$feed['supplier']}, " . Words::service($feed['feed']) . ": {$message}.";
            }
        }
        if ($upload !== [] && ($isBusy || $failures !== [])) {
            throw new Refusal($failures[0] ?? __('This supplier is being synced. Try again shortly.', 'supplyline'));
        }
        if ($report['done'] && !$isBusy) {
            return self::finish($changed, $failures, $request->address('then'));
        }
        if ($isBusy) {
            // The browser asks again at once.
            sleep(1);
        }
        $most = max($left, $carried->whole('most') ?? 1);
        return Reply::progress(self::doing($left), $left > 0 ? 1 - $left / $most : null, [
            'request' => $options + ['then' => $request->text('then')],
            // Waiting for one supplier must not have the others fetched again and again.
            'has_begun' => $carried->flag('has_begun') || array_diff($outcomes, ['busy']) !== [],
            'changed' => $changed,
            'failures' => array_values(array_unique($failures)),
            'most' => $most,
        ], self::ACTION);
    }

    private static function doing(int $stylesLeft): string
    {
        return $stylesLeft === 0 ? __('Fetching prices and stock…', 'supplyline') : sprintf(
            /* translators: %s: a number */
            __('Styles left to read: %s. You can leave this page, and it will carry on.', 'supplyline'),
            Text::number($stylesLeft),
        );
    }

    /** @param list<string> $failures */
    private static function finish(int $changed, array $failures, ?string $then): Reply
    {
        if ($failures !== []) {
            $verdict = Html::tag('strong', [], __('Not everything could be fetched.', 'supplyline'));
            return Reply::done(Html::between(Html::tag('br'), $verdict, ...array_unique($failures)), null, 'error');
        }
        /* translators: %s: a number */
        return Reply::done(sprintf(__('Up to date. Rows changed: %s.', 'supplyline'), Text::number($changed)), $then);
    }
}
