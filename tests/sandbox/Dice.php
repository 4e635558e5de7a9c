<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** Repeatable chance that leaves PHP's global generator alone. */
final class Dice
{
    private int $rolls = 0;

    public function __construct(private readonly string $seed)
    {
    }

    public function between(int $lowest, int $highest): int
    {
        return $lowest + hexdec(hash('xxh32', $this->seed . ':' . $this->rolls++)) % ($highest - $lowest + 1);
    }

    public function chance(int $percent): bool
    {
        return $this->between(1, 100) <= $percent;
    }

    public function pick(array $choices): mixed
    {
        return $choices[$this->between(0, count($choices) - 1)];
    }

    /** @param array<int|string, int> $weights By choice. */
    public function weighted(array $weights): int|string
    {
        $roll = $this->between(1, array_sum($weights));
        foreach ($weights as $choice => $weight) {
            if (($roll -= $weight) <= 0) {
                break;
            }
        }

        return $choice;
    }

    /** Removes one element of a list at random. */
    public function draw(array &$list): mixed
    {
        $index = $this->between(0, count($list) - 1);
        $drawn = $list[$index];
        $list[$index] = end($list);
        array_pop($list);

        return $drawn;
    }
}
