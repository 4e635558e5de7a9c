<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\InputException;
use Supplyline\SupplierException;

final class ManyRowsTest extends PreviewTestCase
{
    /**
     * @testWith ["rsr-quantity", "S%d,1", 2000000, "rows"]
     *           ["rsr-restrictions", "A;;CA;S;F", 2000000, "lines"]
     *           ["rsr-restrictions", "S%d;;CA;S;F", 200000, "stock numbers"]
     *           ["rsr-restrictions", "A;T%d;CA;C;F", 100000, "different restrictions"]
     */
    public function testOneRowTooManyIsRefused(string $kind, string $row, int $limit, string $what): void
    {
        $read = static fn () => self::read($kind, self::rows($row, $limit + 1), ['limit' => 1]);

        self::assertRefused(SupplierException::class, "more than {$limit} {$what}", $read);
    }

    public function testAListOfLicenseesThreeTimesAtfsIsRefused(): void
    {
        $district = static fn (int $n) => self::rows("1,{$n},037,01,8K,%05d,A,,B,C,TN,37000,,,,,", 84_000);
        $read = static fn () => self::read('atf-list', implode(array_map($district, [61, 62, 63])), ['limit' => 1]);

        self::assertRefused(SupplierException::class, 'more than 250000 rows', $read);
    }

    public function testALongPreviewNeedsALimit(): void
    {
        $read = static fn () => self::read('rsr-quantity', self::rows('S%d,1', 100_001));

        self::assertRefused(InputException::class, 'at most 100000 rows; give a lower limit', $read);
    }

    private static function rows(string $format, int $count): string
    {
        for ($rows = ''; $count > 0; $count--) {
            $rows .= sprintf("{$format}\n", $count);
        }

        return $rows;
    }
}
