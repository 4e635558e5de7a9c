<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use DateTimeImmutable;
use DateTimeZone;

/** The supplier's time: the real one until it is set, and standing still from then on. */
final class Clock
{
    public function __construct(private readonly State $state)
    {
    }

    public static function local(int $time, string $zone): DateTimeImmutable
    {
        return (new DateTimeImmutable("@{$time}"))->setTimezone(new DateTimeZone($zone));
    }

    public function now(): int
    {
        return $this->state->get('time') ?? time();
    }

    public function isSet(): bool
    {
        return $this->state->get('time') !== null;
    }

    public function set(int $time): void
    {
        $this->state->set('time', $time);
    }

    public function advance(int $seconds): void
    {
        $this->state->change(static fn (array &$all) => $all['time'] = ($all['time'] ?? time()) + $seconds);
    }
}
