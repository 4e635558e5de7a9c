<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

/** What one worker does in one beat, in this order. */
final class Job
{
    /**
     * @param list<array> $confirmations Sales whose payment has had no answer.
     * @param list<array> $repeats Sales whose hooks fire again.
     * @param list<array> $entries Sales that the owner types in.
     * @param list<array> $carts Sales to try.
     * @param list<string> $arrivals POs whose goods reach the store, and are collected.
     * @param float $dispatchBudget Seconds; no dispatch if 0.
     */
    public function __construct(
        public array $confirmations = [],
        public array $repeats = [],
        public array $entries = [],
        public array $carts = [],
        public array $arrivals = [],
        public float $dispatchBudget = 0,
        public int $syncs = 0,
    ) {
    }
}
