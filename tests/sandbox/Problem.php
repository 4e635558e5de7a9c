<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** Why a line cannot be filled in full. */
enum Problem: string
{
    case Unknown = 'unknown';
    case Blocked = 'blocked';
    case Stock = 'stock';

    public static function of(?array $item, string $account, int $wanted, int $available): ?self
    {
        return match (true) {
            $item === null => self::Unknown,
            $item['blocked'], $account === Books::DROPSHIP && !$item['can_dropship'] => self::Blocked,
            $wanted > $available => self::Stock,
            default => null,
        };
    }
}
