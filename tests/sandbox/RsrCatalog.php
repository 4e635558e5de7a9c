<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** RSR's files. */
final class RsrCatalog extends Catalog
{
    /** In the order of columns 16 to 66. */
    public const STATES = [
        'AK', 'AL', 'AR', 'AZ', 'CA', 'CO', 'CT', 'DC', 'DE', 'FL', 'GA', 'HI', 'IA', 'ID', 'IL', 'IN', 'KS',
        'KY', 'LA', 'MA', 'MD', 'ME', 'MI', 'MN', 'MO', 'MS', 'MT', 'NC', 'ND', 'NE', 'NH', 'NJ', 'NM', 'NV',
        'NY', 'OH', 'OK', 'OR', 'PA', 'RI', 'SC', 'SD', 'TN', 'TX', 'UT', 'VA', 'VT', 'WA', 'WI', 'WV', 'WY',
    ];

    protected const SKU_PREFIX = 'RS';

    /** By department: its share of the catalog in percent, what it sells, and a typical cost in dollars. */
    private const DEPARTMENTS = [
        1 => [12, 'Pistol', 500],
        5 => [11, 'Rifle', 700],
        6 => [2, 'Suppressor', 600],
        8 => [5, 'Scope', 300],
        9 => [3, 'Mount', 60],
        10 => [6, 'Magazine', 25],
        11 => [6, 'Grip', 45],
        12 => [3, 'Range Bag', 50],
        13 => [3, 'Tool Kit', 20],
        14 => [10, 'Holster', 35],
        18 => [9, 'Ammo', 25],
        20 => [3, 'Light', 90],
        21 => [3, 'Bore Brush', 10],
        23 => [3, 'Knife', 45],
        24 => [3, 'Drum', 40],
        30 => [4, 'Sight', 80],
        32 => [4, 'Barrel', 150],
        34 => [7, 'Trigger', 70],
        35 => [1, 'Sling', 25],
        40 => [1, 'Hard Case', 80],
        41 => [1, 'Upper', 400],
    ];

    /** One line of the catalog file, for a plain item with these fields changed. */
    public static function row(array $fields = []): string
    {
        return self::line(self::plain($fields));
    }

    /** @return iterable<string> The lines of a catalog that is too large to hold in memory. */
    public static function stream(int $count, int $seed = 1): iterable
    {
        foreach (self::inventAll(self::skus($count), $seed) as $item) {
            yield self::line($item);
        }
    }

    public static function deletedFile(string ...$skus): string
    {
        return implode(array_map(static fn (string $sku) => "{$sku};DISCONTINUED 4\" ITEM;DELETED\n", $skus));
    }

    /** @return iterable<string> About 24 lines for each of so many items, with no item's lines together. */
    public static function restrictionsStream(int $count): iterable
    {
        for ($round = 0; $round < 24; $round++) {
            $lines = '';
            for ($item = 0; $item < $count; $item++) {
                $place = ($item * 7 + $round * 131) % 3000;
                $state = self::STATES[$place % 51];
                $where = $round % 6 ? "\"ALL\";{$state};S" : "\"PLACE {$place}\";{$state};" . 'CT'[$place % 2];
                $lines .= sprintf("RS-%06d;%s;%s\n", $item, $where, 'YFALHOSR'[$round % 8]);
            }
            yield $lines;
        }
    }

    /** @param array<int, string> $columns By number, from 2. */
    public static function attributesLine(string $sku, array $columns): string
    {
        return implode(';', array_replace(array_fill(1, 55, ''), [1 => $sku, 7 => '14'], $columns)) . "\n";
    }

    public function catalogFile(): string
    {
        return implode(array_map(self::line(...), $this->items));
    }

    public function quantityFile(): string
    {
        $line = static fn (array $item) => sprintf("%s,%07d\n", $item['sku'], $item['quantity']);
        $lines = array_map($line, $this->items);
        ksort($lines, SORT_STRING);

        return implode($lines);
    }

    protected static function plainFields(): array
    {
        return [
            'department' => 14,
            'status' => '',
            'restricted_states' => [],
            'ground_only' => false,
            'adult_signature' => false,
            'drop_ship_blocked' => false,
            'prop65' => false,
            'vendor_approval' => '',
        ];
    }

    protected static function invent(string $sku, Dice $dice): array
    {
        $department = $dice->weighted(array_map(current(...), self::DEPARTMENTS));
        [, $noun, $typicalDollars] = self::DEPARTMENTS[$department];

        return Goods::varied($sku, $noun, $typicalDollars, $dice) + [
            'department' => $department,
            'status' => $dice->weighted(['' => 92, 'Allocated' => 4, 'Closeout' => 4]),
            'restricted_states' => $dice->chance(20) ? ['CA', 'DC', 'MA', 'NJ', 'NY'] : [],
            'ground_only' => $department === 18,
            'adult_signature' => $department <= 6,
            'drop_ship_blocked' => $dice->chance(12),
            'prop65' => $dice->chance(40),
            'vendor_approval' => $dice->weighted(['' => 96, 'Y' => 2, 'F' => 2]),
        ];
    }

    private static function line(array $item): string
    {
        $flag = static fn (bool $isSet) => $isSet ? 'Y' : '';
        $states = array_replace(array_fill_keys(self::STATES, ''), array_fill_keys($item['restricted_states'], 'Y'));

        return implode(';', [
            $item['sku'],
            $item['upc'],
            $item['name'],
            str_pad((string) $item['department'], 2, '0', STR_PAD_LEFT),
            strtoupper(substr($item['brand'], 0, 3)),
            $item['msrp'] ?? '.00',
            $item['cost'],
            $item['ounces'],
            $item['quantity'],
            $item['model'],
            $item['brand'],
            $item['part'],
            $item['status'],
            $item['description'],
            "{$item['sku']}_1.jpg",
            ...array_values($states),
            $flag($item['ground_only']),
            $flag($item['adult_signature']),
            $flag($item['drop_ship_blocked']),
            '20240115',
            $item['map'],
            '', // Image disclaimer.
            sprintf('%.2F', $item['length']),
            sprintf('%.2F', $item['width']),
            sprintf('%.2F', $item['height']),
            $flag($item['prop65']),
            $item['vendor_approval'],
            "\n",
        ]);
    }
}
