<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use InvalidArgumentException;

final class Options
{
    /** Fewer would leave no worker a life that is long enough to judge. */
    private const FEWEST_TICKS = 1_000;

    private function __construct(public readonly int $seed, public readonly int $ticks, public readonly bool $sabotage)
    {
    }

    /** @param list<string> $arguments */
    public static function parse(array $arguments): self
    {
        $given = ['--seed' => (string) random_int(1, 999_999), '--ticks' => '2000'];
        $words = array_merge(...array_map(static fn (string $word) => explode('=', $word, 2), $arguments));
        foreach (array_chunk(array_diff($words, ['--sabotage']), 2) as $pair) {
            if (!isset($given[$pair[0]]) || !ctype_digit($pair[1] ?? '')) {
                throw self::usage();
            }
            $given[$pair[0]] = $pair[1];
        }
        if ($given['--ticks'] < self::FEWEST_TICKS) {
            throw self::usage();
        }

        return new self((int) $given['--seed'], (int) $given['--ticks'], in_array('--sabotage', $words, true));
    }

    private static function usage(): InvalidArgumentException
    {
        return new InvalidArgumentException(
            sprintf('Usage: ./dev soak [--ticks N, at least %d] [--seed N] [--sabotage]', self::FEWEST_TICKS),
        );
    }
}
