<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** Undoes set-up, last first, however the process ends: by returning, by a signal or by a fatal error. */
final class Cleanup
{
    /** @var list<callable(): void> */
    private static array $steps = [];

    public static function atExit(callable $step): void
    {
        if (self::$steps === []) {
            self::arm();
        }
        self::$steps[] = $step;
    }

    private static function arm(): void
    {
        $owner = getmypid();
        // Registered from within shutdown, so that it follows WordPress's handlers, which still need the database.
        register_shutdown_function(register_shutdown_function(...), static function () use ($owner): void {
            // A forked child must leave its parent's servers alone.
            if (getmypid() === $owner) {
                self::run();
            }
        });
        pcntl_async_signals(true);
        self::onInterrupt(static fn (int $signal) => exit(128 + $signal));
    }

    private static function run(): void
    {
        self::onInterrupt(SIG_IGN);
        foreach (array_reverse(self::$steps) as $step) {
            $step();
        }
    }

    private static function onInterrupt(callable|int $handler): void
    {
        foreach ([SIGHUP, SIGINT, SIGTERM] as $signal) {
            pcntl_signal($signal, $handler, restart_syscalls: false);
        }
    }
}
