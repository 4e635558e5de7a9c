<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use InvalidArgumentException;

final class Options
{
    /** Fewer would leave some faults nothing to strike. */
    private const FEWEST_ORDERS = 100;

    private function __construct(
        public readonly int $seed,
        public readonly int $orders,
        public readonly ?Sabotage $sabotage,
    ) {
    }

    /** @param list<string> $arguments */
    public static function parse(array $arguments): self
    {
        $given = ['--seed' => (string) random_int(1, 999_999), '--orders' => '1000', '--sabotage' => null];
        $words = array_merge(...array_map(static fn (string $word) => explode('=', $word, 2), $arguments));
        foreach (array_chunk($words, 2) as $pair) {
            if (count($pair) < 2 || !array_key_exists($pair[0], $given)) {
                throw self::usage();
            }
            $given[$pair[0]] = $pair[1];
        }
        [$seed, $orders, $sabotage] = array_values($given);
        if (!ctype_digit($seed) || !ctype_digit($orders) || $orders < self::FEWEST_ORDERS) {
            throw self::usage();
        }
        $sabotage = $sabotage === null ? null : Sabotage::tryFrom($sabotage) ?? throw self::usage();

        return new self((int) $seed, (int) $orders, $sabotage);
    }

    private static function usage(): InvalidArgumentException
    {
        return new InvalidArgumentException(sprintf(
            'Usage: ./dev chaos [--seed N] [--orders N, at least %d] [--sabotage %s]',
            self::FEWEST_ORDERS,
            implode('|', array_column(Sabotage::cases(), 'value')),
        ));
    }
}
