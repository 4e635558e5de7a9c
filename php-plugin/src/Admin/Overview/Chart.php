<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Overview;

use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * A bar for each of a feed's recent runs, as tall as the rows that it changed. A failure is a full red one.
 *
 * @phpstan-type Run array{at: int, outcome: string, changed: int}
 */
final class Chart
{
    private const FAILURES = ['failed', 'refused'];

    /** @param list<Run> $runs */
    public static function of(array $runs): Html
    {
        if ($runs === []) {
            return Html::join(Text::NOTHING);
        }
        $most = max([1, ...array_column($runs, 'changed')]);
        [$bars, $failures] = [[], 0];
        foreach ($runs as $run) {
            $hasFailed = in_array($run['outcome'], self::FAILURES, true);
            $failures += (int) $hasFailed;
            // A first load is some fifty times a usual run, and on an even scale would flatten the rest.
            $height = $hasFailed ? 100 : (int) (100 * sqrt($run['changed'] / $most));
            $bars[] = Html::tag('span', [
                'class' => $hasFailed ? 'is-bad' : null,
                'style' => "height: {$height}%",
                'title' => Text::date($run['at']) . ': ' . ($hasFailed
                    ? __('failed', 'supplyline')
                    /* translators: %s: a number of rows */
                    : sprintf(__('%s changed', 'supplyline'), Text::number($run['changed']))),
            ]);
        }
        /* translators: 1: a number of runs, 2: how many of them failed */
        $summary = sprintf(__('Recent runs: %1$d. Failed: %2$d.', 'supplyline'), count($runs), $failures);
        return Html::tag('span', ['class' => 'supplyline-chart', 'role' => 'img', 'aria-label' => $summary], ...$bars);
    }
}
