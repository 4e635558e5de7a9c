<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

/** The same job done by Supplyline and by plain PHP. Constructing it brings both sides to their starting point. */
interface Scenario
{
    public function rounds(): int;

    /** The transport, and anything else that a reader of the figures must know. */
    public function conditions(): string;

    /** Gives both sides something new to do. */
    public function beginRound(int $round): void;

    public function ours(): Work;

    public function baseline(): Work;

    /** @return array{array<string, string>, array<string, string>} What each side now holds by SKU: ours, then its. */
    public function results(): array;
}
