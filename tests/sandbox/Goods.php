<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** Invented merchandise, in the terms that all suppliers share. */
final class Goods
{
    /** A brand is one of each: 300 in all. */
    private const PLACES = [
        'Alder', 'Basalt', 'Cinder', 'Dunlin', 'Elkhorn', 'Fennel', 'Gannet', 'Harrow', 'Ibex', 'Juniper',
        'Kestrel', 'Larch', 'Marten', 'Nettle', 'Osprey', 'Pinyon', 'Quarry', 'Rowan', 'Sorrel', 'Tamarack',
    ];
    private const TRADES = [
        'Arms', 'Ballistics', 'Creek', 'Defense', 'Edge', 'Forge', 'Gear', 'Hollow', 'Industries', 'Machine',
        'Optics', 'Precision', 'Ridge', 'Supply & Co.', 'Works',
    ];
    private const MODELS = ['Scout', 'Warden', 'Drifter', 'Summit', 'Outrider', 'Lookout', 'Tracker', 'Pioneer'];
    private const FINISHES = ['Black', 'Flat Dark Earth', 'Olive Drab', 'Stainless', 'Gray', 'Bronze', 'Walnut'];
    private const FEATURES = [
        'Machined from aircraft aluminum and hard anodized',
        'Textured panels give a sure hold in wet weather',
        'Fits 1" and 1.25" mounts without any adapter',
        'Suits right-handed and left-handed owners alike',
        'Ships with a padded case and a cleaning cloth',
        'Sealed against dust, rain and morning fog',
    ];

    /** Distinct for each number, and in the same order. */
    public static function sku(string $prefix, int $number): string
    {
        return sprintf('%s%07d-%s', $prefix, $number, ['BLK', 'FDE', 'OD', 'SS'][$number % 4]);
    }

    /** A valid UPC-A that depends on nothing but the text. */
    public static function upc(string $text): string
    {
        $dice = new Dice("upc {$text}");
        $digits = $dice->pick([0, 6, 7, 8]) . $dice->between(10_000, 99_999) . $dice->between(10_000, 99_999);
        $sum = 0;
        foreach (str_split($digits) as $index => $digit) {
            $sum += (int) $digit * ($index % 2 === 0 ? 3 : 1);
        }

        return $digits . (10 - $sum % 10) % 10;
    }

    /** An accessory with nothing special about it, so that a test states all that matters to it. */
    public static function plain(string $sku): array
    {
        return [
            'sku' => $sku,
            'upc' => self::upc($sku),
            'name' => "ALDER HOLSTER 3.5\" {$sku}",
            'description' => 'Alder Gear Scout holster, fits 3.5" barrels',
            'brand' => 'Alder Gear',
            'model' => 'Scout',
            'part' => "P-{$sku}",
            'cost' => '20.00',
            'map' => null,
            'msrp' => '39.99',
            'quantity' => 10,
            'ounces' => 8,
            'length' => 7,
            'width' => 5,
            'height' => 2,
        ];
    }

    public static function varied(string $sku, string $noun, int $typicalDollars, Dice $dice): array
    {
        $brand = $dice->pick(self::PLACES) . ' ' . $dice->pick(self::TRADES);
        $model = $dice->pick(self::MODELS) . ' ' . $dice->between(2, 90);
        $size = $dice->between(8, 96) / 4 . '"';
        $finish = $dice->pick(self::FINISHES);
        $cents = $dice->between($typicalDollars * 30, $typicalDollars * 200);

        return [
            'name' => strtoupper(strtok($brand, ' ') . " {$model} {$noun} {$size}"),
            'description' => "{$brand} {$model} {$noun}, {$size}, {$finish}. " . self::feature($dice),
            'brand' => $brand,
            'model' => $model,
            'part' => (string) $dice->between(10_000, 999_999),
            'cost' => self::dollars($cents),
            'map' => $dice->chance(35) ? self::dollars(intdiv($cents * $dice->between(115, 145), 100)) : null,
            'msrp' => self::dollars(intdiv($cents * 16, 10)),
            'quantity' => $dice->chance(25) ? 0 : $dice->between(1, $dice->pick([10, 40, 100])),
            'ounces' => $dice->between(1, 140),
            'length' => $dice->between(4, 44),
            'width' => $dice->between(2, 12),
            'height' => $dice->between(1, 6),
        ] + self::plain($sku);
    }

    public static function feature(Dice $dice): string
    {
        return $dice->pick(self::FEATURES);
    }

    public static function dollars(int $cents): string
    {
        return sprintf('%d.%02d', intdiv($cents, 100), $cents % 100);
    }
}
