<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Gaps;

use Supplyline\Tests\Extension\FileTestCase;
use Supplyline\Tests\Sandbox\Spreadsheet;

final class SweepTest extends FileTestCase
{
    public function testEachStoreIsLowByItsReorderPointOrItsRateOfSale(): void
    {
        $this->storesReport(
            ['Main St', 'AT-POINT', 5, 0, 5],
            ['Airport', 'AT-POINT', 1, 0, 3],
            ['Main St', 'OVER-POINT', 6, 0, 5],
            ['Main St', 'FAST', 4, 30],
            ['Main St', 'COVERED', 14, 30],
            ['Main St', 'DEAD', 0, 0, 0],
        );

        $expected = ['stores/Airport AT-POINT' => 3, 'stores/Main St AT-POINT' => 1, 'stores/Main St FAST' => 10];
        self::assertSame($expected, $this->suggested());
        self::assertSame($expected, $this->suggested(['limit' => 1]));
        self::assertSame(['stores/Airport AT-POINT' => 3], $this->suggested(['location' => 'Airport']));
    }

    public function testTheBestSupplierIsTheCheapestThatHasStock(): void
    {
        $this->storesReport(['Main St', 'A', 0, 30], ['Main St', 'B', 0, 30], ['Main St', 'C', 0, 30]);
        $this->load('cheap', Spreadsheet::priceList(['A' => 50, 'B' => 0], '19.00'));
        $this->load('dear', Spreadsheet::priceList(['A' => 50, 'B' => 50], '21.00'));

        $rows = $this->engine->sweep()['rows'];

        $sources = array_map(static fn (array $row) => [$row['supplier'], $row['cost']], $rows);
        self::assertSame([['cheap', '19.00'], ['dear', '21.00'], [null, null]], $sources);
    }

    public function testAnItemThatSoldOutAndLeftTheReportStaysUntilItsSalesAreOld(): void
    {
        $this->storesReport(['Main St', 'GONE', 20, 30], ['Main St', 'OTHER', 1]);
        $this->storesReport(['Main St', 'OTHER', 1]);
        self::assertSame(['stores/Main St GONE' => 14], $this->suggested());

        $this->advance(31 * self::DAY);
        self::assertSame([], $this->suggested());
    }

    public function testWithoutUnitsSoldTheFallInStockIsTheRateOfSale(): void
    {
        foreach ([10, 4, 12, 3] as $quantity) {
            $this->advance(self::DAY);
            $this->storesReport(['Main St', 'A', $quantity]);
        }

        self::assertFields(['sold' => 15, 'suggested' => 4], $this->engine->sweep()['rows'][0]);
    }

    public function testWhatIsOnOrderIsNotSuggestedAgainUntilAReportCountsIt(): void
    {
        $this->load('alder', Spreadsheet::priceList(['A' => 50]), ['order_email' => 'orders@alder.test']);
        $this->storesReport(['Main St', 'A', 4, 30], ['Airport', 'A', 12, 30]);
        $this->engine->dispatch();

        self::assertCount(1, $this->engine->reorder(['location' => 'Main St']));
        self::assertSame([], $this->engine->reorder(['location' => 'Main St']));

        self::assertSame(['stores/Airport A' => 2], $this->suggested());
        $email = $this->engine->claimOrderEmail();
        self::assertStringContainsString("{$email['number']},A,10,our store,", $email['csv']);
        $this->engine->finishOrderEmail($email['number'], true);
        $purchase = $this->engine->purchaseOrders()['rows'][0];
        self::assertFields(['supplier' => 'alder', 'lane' => 'store', 'state' => 'placed'], $purchase);

        $this->engine->actOnPurchaseOrder($email['number'], 'receive');
        self::assertSame([], $this->suggested(['location' => 'Main St']));
        $this->advance(self::HOUR);
        $this->storesReport(['Main St', 'A', 11, 30], ['Airport', 'A', 14, 30]);
        self::assertSame(['stores/Main St A' => 3], $this->suggested());
    }

    public function testItNeverAsksASupplierEvenWhenTheArchiveIsGone(): void
    {
        self::$host->publish(Spreadsheet::priceList(['A' => 50]));
        $this->engine->addSupplier('alder', self::$host->settings());
        $this->storesReport(['Main St', 'A', 0, 30]);
        self::assertSame(['stores/Main St A' => 14], $this->suggested());

        $answer = self::withoutTable('offers', $this->engine->sweep(...));

        self::assertSame([], $answer['rows']);
        self::assertStringContainsString("doesn't exist", $answer['reason']);
        self::assertSame([], self::$host->log());
    }

    public function testThirtyThousandRowsAreSyncedAndSweptIn24Megabytes(): void
    {
        $this->engine->addSupplier('stores', ['kind' => 'stores']);
        $rows = array_map(static fn (int $n) => ['Store ' . $n % 3, 'S' . intdiv($n, 3), 0, 30], range(1, 30_000));

        [$suggestions, $megabytes] = self::inAnotherProcess(<<<'PHP'
            $resident = new Supplyline\Tests\Support\Resident();
            $engine->sync(['supplier' => 'stores', 'file' => $input['file'], 'budget' => 300]);
            [$rows, $page] = [0, ['next' => null]];
            do {
                $page = $engine->sweep(['after' => $page['next']]);
                $rows += count($page['rows']);
            } while ($page['next'] !== null);
            echo json_encode([$rows, $resident->peakGrowth()]);
            PHP, ['file' => Spreadsheet::save(Spreadsheet::stockReport(...$rows))])->wait()->json();

        self::assertSame(30_000, $suggestions);
        self::assertLessThanOrEqual(24, $megabytes);
    }

    /** @return array<string, int> Units by location and SKU, from every page. */
    private function suggested(array $options = []): array
    {
        $units = [];
        do {
            $page = $this->engine->sweep($options);
            self::assertNull($page['reason']);
            foreach ($page['rows'] as $row) {
                $units["{$row['location']} {$row['sku']}"] = $row['suggested'];
            }
            $options['after'] = $page['next'];
        } while ($page['next'] !== null);

        return $units;
    }
}
