<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Support\Samples;

use function Supplyline\preview;

final class RealSamplesTest extends PreviewTestCase
{
    public function testEveryLineOfRsrsQuantityFileIsRead(): void
    {
        $path = Samples::path('rsr/IM-QTY-CSV.t0.csv');
        $expected = array_map(static fn (string $line) => sscanf($line, '%[^,],%d'), file($path));

        $preview = preview('rsr-quantity', $path);

        self::assertCount(7000, $preview['rows']);
        self::assertSame($expected, self::pick($preview, 'sku', 'quantity'));
        self::assertSame([], $preview['rejected']);
    }

    /** @dataProvider lipseysSamples */
    public function testLipseysItemsAgreeWithAPlainJsonDecoder(string $kind, string $sample, int $count): void
    {
        $path = Samples::path("lipseys/{$sample}");
        $reply = json_decode(file_get_contents($path), true);
        $money = static fn (int|float $amount) => $amount > 0 ? sprintf('%.2F', $amount) : null;
        $expected = array_map(static fn (array $item) => [
            $item['itemNo'] ?? $item['itemNumber'],
            "00{$item['upc']}",
            $money($item['currentPrice']),
            $money($item['retailMap']),
            $money($item['msrp'] ?? 0),
            $item['quantity'],
            $item['fflRequired'] ?? null,
        ], $reply['data']['items'] ?? $reply['data'] ?? $reply);

        $rows = self::pick(preview($kind, $path), 'sku', 'gtin', 'cost', 'map', 'msrp', 'quantity', 'ffl_required');

        self::assertCount($count, $rows);
        self::assertSame($expected, $rows);
    }

    public static function lipseysSamples(): array
    {
        return [
            'the catalog' => ['lipseys-catalog', 'catalog-feed-2023.json', 3],
            'a bare array of items' => ['lipseys-catalog', 'catalog-items-2025-a.json', 4],
            'pricing and quantity' => ['lipseys-quantity', 'pricing-quantity-feed-2023.json', 3],
        ];
    }
}
