<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Closure;

/** Keeps one connection waiting until the faults are cleared. */
final class Stall
{
    /** @param Closure(): void $pause May throw Hangup, which ends this stall and no other. */
    public static function hold(State $state, Closure $pause): void
    {
        $id = getmypid();
        $state->change(static fn (array &$settings) => $settings['stalled'][$id] = true);
        try {
            while (isset($state->get('stalled')[$id])) {
                $pause();
            }
        } finally {
            $state->change(static function (array &$settings) use ($id): void {
                unset($settings['stalled'][$id]);
            });
        }
    }

    public static function whileClientWaits(State $state, Wire $wire): void
    {
        self::hold($state, static fn () => $wire->pause(0.01));
    }
}
