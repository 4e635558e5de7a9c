<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Scale;

final class Stopwatch
{
    public static function time(callable $work): array
    {
        $start = hrtime(true);
        $work();

        return ['ms' => (hrtime(true) - $start) / 1e6];
    }

    /** @param callable(): array $measure */
    public static function medianOfThree(callable $measure): array
    {
        $rounds = [$measure(), $measure(), $measure()];
        array_multisort(array_column($rounds, 'ms'), $rounds);

        return $rounds[1];
    }
}
