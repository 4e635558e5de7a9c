<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Closure;
use RuntimeException;
use Supplyline\Tests\Support\Releases;
use Supplyline\Tests\Support\Till;

/** Runs scenarios and prints the medians. Only figures go to stdout. */
final class Bench
{
    private const TABLE_ROW = "%-22s %10s %12s %8s %7s %8s  %s\n";

    /** What the plugin may add to a checkout, at the 95th percentile. */
    private const ADDED_TARGET_MS = 10;

    public function __construct(private readonly bool $asJson)
    {
    }

    /** @return array<string, array{int|float|null, Closure(): Scenario}> Each with the ratio that it aims for, if any. */
    private static function scenarios(): array
    {
        return [
            'rsr-catalog' => [5, static fn () => new FeedUpdate(Feed::RsrCatalog)],
            'rsr-quantity' => [4, static fn () => new FeedUpdate(Feed::RsrQuantity)],
            'lipseys-catalog' => [3, static fn () => new FeedUpdate(Feed::LipseysCatalog)],
            'first-load' => [1, static fn () => new FirstLoad()],
            'store-update' => [40, static fn () => new StoreUpdate(Feed::RsrCatalog, untilHooks: false)],
            'store-update-hooks' => [5, static fn () => new StoreUpdate(Feed::RsrCatalog, untilHooks: true)],
            'store-stock' => [10, static fn () => new StoreUpdate(Feed::RsrQuantity, untilHooks: false)],
            'store-create' => [100, static fn () => new StoreCreate()],
            'variations' => [100, static fn () => new Variations()],
            'promostandards-parse' => [3, static fn () => new ParseReplies()],
            'checkout' => [null, static fn () => new Checkout(Till::Block)],
            'checkout-classic' => [null, static fn () => new Checkout(Till::Classic)],
            'checkout-busy' => [0.5, static fn () => new BusyCheckout(Till::Block)],
            'checkout-busy-classic' => [0.5, static fn () => new BusyCheckout(Till::Classic)],
            'gaps' => [3, static fn () => new Gaps(leftOut: 5_000)],
            'gaps-none' => [null, static fn () => new Gaps(leftOut: 0)],
        ];
    }

    /**
     * @param array<string> $names All scenarios when empty.
     * @return int The exit code.
     */
    public function run(array $names): int
    {
        $scenarios = self::scenarios();
        if ($unknown = array_diff($names, array_keys($scenarios))) {
            $choices = implode(', ', array_keys($scenarios));
            fprintf(STDERR, "There is no scenario '%s'. Choose from %s.\n", reset($unknown), $choices);

            return 2;
        }
        if (!$this->asJson) {
            printf(self::TABLE_ROW, 'scenario', 'ours ms', 'baseline ms', 'ratio', 'target', 'peak MB', 'conditions');
        }
        foreach ($names ?: array_keys($scenarios) as $name) {
            if (preg_match('/^(store-|variations|checkout|gaps)/', $name) && !Releases::areAvailable()) {
                fprintf(STDERR, "Left out %s: %s.\n", $name, Releases::MISSING);
                continue;
            }
            [$target, $setUp] = $scenarios[$name];
            $this->print(['scenario' => $name, ...self::compare($setUp()), 'target' => $target]);
        }

        return 0;
    }

    private static function compare(Scenario $scenario): array
    {
        $figures = [];
        for ($round = 1; $round <= $scenario->rounds(); $round++) {
            $scenario->beginRound($round);
            // Taking turns to go first, so that neither side always meets the other's unflushed pages.
            foreach ($round % 2 === 1 ? ['ours', 'baseline'] : ['baseline', 'ours'] as $side) {
                $figures[$side][] = $scenario->{$side}()->measure();
            }
            self::assertEqual(...$scenario->results());
        }
        $ours = self::median($figures['ours'], 'ms');
        $baseline = self::median($figures['baseline'], 'ms');
        $hooks = self::median($figures['ours'], 'hooks_ms');

        return [
            'ours_ms' => round($ours, 1),
            'baseline_ms' => round($baseline, 1),
            'ratio' => round($baseline / $ours, 2),
            'peak_mb' => round(max(array_column($figures['ours'], 'peak_mb')), 1),
            'baseline_peak_mb' => round(max(array_column($figures['baseline'], 'peak_mb')), 1),
            ...($hooks === null ? [] : ['hooks_ms' => round($hooks)]),
            ...(isset($figures['ours'][0]['added_ms']) ? self::added($figures) : []),
            'conditions' => implode('; ', [
                ...($scenario->rounds() > 1 ? ["median of {$scenario->rounds()}"] : []),
                $scenario->conditions(),
                ...array_column($figures['ours'], 'note'),
            ]),
        ];
    }

    private static function added(array $figures): array
    {
        $byHook = array_column($figures['ours'], 'by_hook');
        $hooks = array_keys($byHook[0]) ?: throw new RuntimeException('None of the plugin was timed.');
        $medians = array_map(static fn (string $hook) => round(self::median($byHook, $hook), 2), $hooks);

        return [
            'added_ms' => round(self::median($figures['ours'], 'added_ms'), 1),
            'added_p95_ms' => round(self::percentile($figures['ours'], 'added_ms', 95), 1),
            'added_target_ms' => self::ADDED_TARGET_MS,
            'added_by_hook_ms' => array_combine($hooks, $medians),
            'ours_p95_ms' => round(self::percentile($figures['ours'], 'ms', 95), 1),
            'baseline_p95_ms' => round(self::percentile($figures['baseline'], 'ms', 95), 1),
        ];
    }

    private static function assertEqual(array $ours, array $baseline): void
    {
        if ($baseline === []) {
            throw new RuntimeException('The baseline holds nothing.');
        }
        $differences = array_diff_assoc($ours, $baseline) + array_diff_assoc($baseline, $ours);
        if ($differences !== []) {
            $sku = array_key_first($differences);
            throw new RuntimeException(sprintf(
                '%d results differ. For %s we have %s and the baseline has %s.',
                count($differences),
                $sku,
                $ours[$sku] ?? 'nothing',
                $baseline[$sku] ?? 'nothing',
            ));
        }
    }

    /** Rounds are odd in number. */
    private static function median(array $rounds, string $figure): ?float
    {
        return self::percentile($rounds, $figure, 50);
    }

    private static function percentile(array $rounds, string $figure, int $percent): ?float
    {
        $values = array_column($rounds, $figure);
        sort($values);

        return $values[intdiv(count($values) * $percent, 100)] ?? null;
    }

    private function print(array $row): void
    {
        if ($this->asJson) {
            echo json_encode($row), "\n";

            return;
        }
        printf(
            self::TABLE_ROW,
            $row['scenario'],
            number_format($row['ours_ms'], 1),
            number_format($row['baseline_ms'], 1),
            number_format($row['ratio'], 1) . 'x',
            $row['target'] === null ? '-' : "{$row['target']}x",
            number_format($row['peak_mb'], 1),
            $row['conditions'] . match (true) {
                isset($row['hooks_ms']) => "; our hooks then take {$row['hooks_ms']} ms",
                isset($row['added_p95_ms']) => "; our hooks add {$row['added_p95_ms']} ms at the 95th percentile"
                    . " (target: under {$row['added_target_ms']})",
                default => '',
            },
        );
    }
}
