<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Sandbox\RsrCatalog;

final class RsrTest extends PreviewTestCase
{
    public function testACatalogRowGivesAnOffer(): void
    {
        $row = RsrCatalog::row(['sku' => 'A', 'upc' => '012345678905', 'cost' => '21.5', 'map' => '34.99']);

        self::assertSame(
            [['A', '00012345678905', '21.50', '34.99', '39.99', 10, false]],
            self::pick(self::catalog($row), 'sku', 'gtin', 'cost', 'map', 'msrp', 'quantity', 'ffl_required'),
        );
    }

    public function testWhatARowLeavesOutIsNull(): void
    {
        $row = RsrCatalog::row(['upc' => '', 'map' => '0.00', 'msrp' => null, 'quantity' => '', 'department' => 99]);
        $preview = self::catalog($row);

        self::assertSame(
            [[null, null, null, null, null]],
            self::pick($preview, 'gtin', 'map', 'msrp', 'quantity', 'ffl_required'),
        );
    }

    public function testFirearmDepartmentsNeedALicensedDealer(): void
    {
        $row = static fn (int $number) => RsrCatalog::row(['sku' => "D{$number}", 'department' => $number]);
        $rows = self::catalog(...array_map($row, [1, 2, 3, 5, 6, 18]))['rows'];

        self::assertSame([true, true, true, true, true, false], array_column($rows, 'ffl_required'));
    }

    public function testInchMarksAreDataAndStrayBytesAreLatin1(): void
    {
        $preview = self::catalog(
            RsrCatalog::row(['sku' => 'A', 'name' => '"OPEN 3.5']),
            RsrCatalog::row(['sku' => 'B', 'name' => "SE\xd1OR 45\xb0"]),
            RsrCatalog::row(['sku' => 'C', 'name' => 'SHUT 4"']),
        );

        self::assertSame([['"OPEN 3.5'], ['SEÑOR 45°'], ['SHUT 4"']], self::pick($preview, 'name'));
    }

    /** @dataProvider badRows */
    public function testABadRowIsRejectedAloneWithItsLineAndReason(string $row, string $reason): void
    {
        $preview = self::catalog(RsrCatalog::row(['sku' => 'A']), $row, RsrCatalog::row(['sku' => 'C']));

        self::assertSame([['A'], ['C']], self::pick($preview, 'sku'));
        self::assertSame([2], array_column($preview['rejected'], 'line'));
        self::assertStringContainsString($reason, $preview['rejected'][0]['reason']);
    }

    public static function badRows(): array
    {
        return [
            'a semicolon in a field' => [RsrCatalog::row(['name' => 'BLACK; RIGHT']), '78 columns'],
            'too few columns' => ["B;012345678905;HOLSTER;\n", '3 columns'],
            'two rows run together' => [rtrim(RsrCatalog::row()) . RsrCatalog::row(['sku' => 'B']), '154 columns'],
            'a title padded to the width of a row' => ['Stock report' . str_repeat(';', 77) . "\n", ''],
            'a blank SKU' => [RsrCatalog::row(['sku' => ' ']), 'blank'],
            'an over-long SKU' => [RsrCatalog::row(['sku' => str_repeat('B', 65)]), 'longer than'],
            'a decimal comma' => [RsrCatalog::row(['cost' => '21,50']), '21,50'],
            'a negative cost' => [RsrCatalog::row(['cost' => '-1.00']), '-1.00'],
            'a cost too large to store' => [RsrCatalog::row(['cost' => '123456789.00']), '123456789'],
            'a quantity too large to store' => [RsrCatalog::row(['quantity' => 2 ** 32]), '4294967296'],
            'a UPC that a spreadsheet rounded' => [RsrCatalog::row(['upc' => '7.98682E+11']), 'spreadsheet'],
            'a SKU again with other values' => [RsrCatalog::row(['sku' => 'A', 'cost' => '1.00']), 'another line'],
        ];
    }

    public function testARowRepeatedExactlyCountsOnce(): void
    {
        $preview = self::read('rsr-quantity', "A,0000001\nB,0000002\nA,0000001\n");

        self::assertSame([['A', 1], ['B', 2]], self::pick($preview, 'sku', 'quantity'));
        self::assertSame([], $preview['rejected']);
    }

    public function testAColumnAddedAtTheEndIsIgnored(): void
    {
        self::assertSame(self::catalog(RsrCatalog::row()), self::catalog(rtrim(RsrCatalog::row()) . "NEW;\n"));
    }

    public function testAnOverLongNameIsShortened(): void
    {
        $preview = self::catalog(RsrCatalog::row(['name' => str_repeat("\xe9", 300)]));

        self::assertSame([[str_repeat('é', 255)]], self::pick($preview, 'name'));
    }

    public function testNoCutThroughTheLastQuantityIsTakenForASmallerNumber(): void
    {
        foreach (range(1, 8) as $lost) {
            self::assertUnusable('cut short', 'rsr-quantity', substr("A,0000001\nB,1234567", 0, -$lost));
        }
    }

    private static function catalog(string ...$rows): array
    {
        return self::read('rsr-catalog', implode($rows));
    }
}
