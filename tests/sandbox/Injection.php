<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** A fault that is in force, and how often it strikes. */
final class Injection
{
    private int $chances = 0;

    public function __construct(
        public readonly Fault $fault,
        public readonly ?string $only,
        private float $timesLeft,
        private readonly float $percent = 100,
        private readonly int $seed = 1,
    ) {
    }

    public function strikes(): bool
    {
        $dice = new Dice("{$this->seed} {$this->fault->name} {$this->only} " . $this->chances++);

        return $dice->between(1, 10_000) <= $this->percent * 100 && $this->timesLeft-- > 0;
    }
}
