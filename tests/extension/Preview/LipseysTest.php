<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Sandbox\LipseysCatalog;

final class LipseysTest extends PreviewTestCase
{
    public function testTheCostIsTheCurrentPriceAndAZeroMapIsNone(): void
    {
        $item = LipseysCatalog::catalogItem(['cost' => '389.50', 'regular_cost' => '410.00', 'map' => '0']);

        self::assertSame([['389.50', null]], self::pick(self::catalog($item), 'cost', 'map'));
    }

    public function testANumericUpcGetsItsLeadingZeroBack(): void
    {
        $item = LipseysCatalog::catalogItem(['upc' => 12345678905]);

        self::assertSame([['00012345678905']], self::pick(self::catalog($item), 'gtin'));
    }

    public function testBracesAndInchMarksInTextAreData(): void
    {
        $item = LipseysCatalog::catalogItem(['name' => 'KIT {3.1"}, \\ É']);

        self::assertSame([['KIT {3.1"}, \\ É']], self::pick(self::catalog($item), 'name'));
    }

    public function testWhatAnItemLeavesOutIsNull(): void
    {
        $rows = self::pick(self::catalog(['itemNo' => 'A']), 'gtin', 'name', 'cost', 'quantity', 'ffl_required');

        self::assertSame([[null, null, null, null, null]], $rows);
    }

    /** @dataProvider badItems */
    public function testABadItemIsRejectedAlone(mixed $item): void
    {
        $preview = self::catalog(['itemNo' => 'A'], $item, ['itemNo' => 'C']);

        self::assertSame([['A'], ['C']], self::pick($preview, 'sku'));
        self::assertSame([2], array_column($preview['rejected'], 'line'));
    }

    public static function badItems(): array
    {
        return [
            'null' => [null],
            'a list in place of an object' => [['B', null, 5]],
            'no item number' => [['quantity' => 1]],
            'an item number that is neither text nor a number' => [['itemNo' => false]],
            'a price in words' => [['itemNo' => 'B', 'currentPrice' => 'call']],
            'half a unit' => [['itemNo' => 'B', 'quantity' => 1.5]],
            'an item number again with other values' => [['itemNo' => 'A', 'quantity' => 1]],
        ];
    }

    public function testDeepNestingSpoilsAtMostItsOwnItem(): void
    {
        $deep = str_repeat('[', 200_000) . str_repeat(']', 200_000);
        $feed = "[{\"itemNo\":\"A\",\"unknown\":{$deep}},{\"itemNo\":\"B\",\"upc\":{$deep}}]";

        $preview = self::read('lipseys-catalog', $feed);

        self::assertSame([['A']], self::pick($preview, 'sku'));
        self::assertSame([2], array_column($preview['rejected'], 'line'));
        self::assertUnusable('longer than', 'lipseys-catalog', str_repeat('[', 2_000_000));
        $nested = str_repeat('[', 200) . str_repeat(']', 200);
        self::assertUnusable('recursion limit', 'lipseys-catalog', "[{\"itemNo\":\"A\",\"price\":{$nested}}]");
    }

    public function testAFailureIsQuotedEvenAfterData(): void
    {
        $reply = '{"data":[{"itemNo":"A"}],"success":false,"errors":["Being rebuilt"]}';

        self::assertUnusable('Being rebuilt', 'lipseys-catalog', $reply);
    }

    private static function catalog(mixed ...$items): array
    {
        return self::read('lipseys-catalog', self::envelope($items));
    }
}
