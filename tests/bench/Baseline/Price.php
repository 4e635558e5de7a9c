<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Sandbox\Goods;

/** Supplyline's default price, worked out independently. */
final class Price
{
    /** Cost plus 25%, but no less than MAP or what covers a card fee of 2.9% and 30 cents. */
    public static function of(array $offer): string
    {
        $cost = (int) round((float) $offer['cost'] * 100);
        $map = (int) round((float) $offer['map'] * 100);

        return Goods::dollars(max(intdiv($cost * 125 + 99, 100), $map, intdiv(($cost + 30) * 1000 + 970, 971)));
    }
}
