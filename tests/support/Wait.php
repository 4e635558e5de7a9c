<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

final class Wait
{
    /** @param string $event Completes "Waited 60 s for ...". */
    public static function until(callable $condition, string $event, float $seconds = 60): void
    {
        if (!self::atMost($seconds, $condition)) {
            throw new RuntimeException("Waited {$seconds} s for {$event}.");
        }
    }

    /** Whether the condition came true in time. */
    public static function atMost(float $seconds, callable $condition): bool
    {
        $deadline = microtime(true) + $seconds;
        while (!$condition()) {
            if (microtime(true) > $deadline) {
                return false;
            }
            usleep(5_000);
            clearstatcache();
        }

        return true;
    }
}
