<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Gaps;

use Supplyline\Engine;
use Supplyline\Tests\Extension\FileTestCase;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\Folder;

/** The lookup from plain PHP, with the caller's own menu. */
final class LookupTest extends FileTestCase
{
    private const MENU = ['A', 17];

    public function testAGapHasStockOrRecentSalesAtTheLocationAndIsNotOnTheMenu(): void
    {
        $this->storesReport(
            ['Main St', 'BY-SKU', 1],
            ['Main St', 'BY-UPC', 1],
            ['Main St', 'STOCKED', 4, 0],
            ['Airport', 'STOCKED', 50, 0],
            ['Main St', 'SOLD-OUT', 0, 7],
            ['Main St', 'DEAD', 0, 0],
            ['Airport', 'ELSEWHERE', 3],
        );
        $this->advance(10 * self::MINUTE);
        $menu = ['BY-SKU', Goods::upc('BY-UPC')];

        $answer = $this->engine->stockGaps('main st', ['menu' => $menu]);

        self::assertFields(['menu' => $menu, 'reason' => null], $answer);
        $gaps = array_column($answer['gaps'], null, 'sku');
        self::assertEqualsCanonicalizing(['SOLD-OUT', 'STOCKED'], array_keys($gaps));
        self::assertFields(['quantity' => 4, 'sold' => 0, 'why' => 'not_on_menu'], $gaps['STOCKED']);
        self::assertFields(['quantity' => 0, 'sold' => 7], $gaps['SOLD-OUT']);
        self::assertSame(10, intdiv($gaps['STOCKED']['age'], self::MINUTE));
    }

    public function testGapsPassTheSameFiltersAndSupplierChecksAsListings(): void
    {
        $this->loadRsr(RsrCatalog::of(
            ['sku' => 'CHEAP'],
            ['sku' => 'DEAR', 'cost' => '200.00'],
            ['sku' => 'BIRCH', 'brand' => 'Birch'],
            ['sku' => 'NONE', 'quantity' => 0],
            ['sku' => 'ALLOCATED', 'status' => 'Allocated'],
            ['sku' => 'PISTOL', 'department' => 1],
        ), ['may_buy' => '']);

        self::assertSame(['BIRCH', 'CHEAP', 'DEAR'], $this->skus('rsr'));
        self::assertSame(['BIRCH'], $this->skus('rsr', ['brand' => 'birch']));
        self::assertSame(['DEAR'], $this->skus('rsr', ['min_price' => '100']));
    }

    public function testPagesHoldEveryGapOnce(): void
    {
        $skus = array_map(static fn (int $n) => "S{$n}", range(1, 1800));
        $this->load('alder', Spreadsheet::priceList(array_fill_keys($skus, 1)));
        [$options, $found] = [['menu' => array_slice($skus, 25), 'limit' => 10], []];

        do {
            $answer = $this->engine->stockGaps('alder', $options);
            array_push($found, ...array_column($answer['gaps'], 'sku'));
            $options['after'] = $answer['next'];
        } while ($answer['next'] !== null);

        self::assertEqualsCanonicalizing(array_slice($skus, 0, 25), $found);
    }

    public function testAnItemUnderSeveralSkusIsOneGapIfAnyOfThemCanBeSold(): void
    {
        $upc = Goods::upc('A');
        $this->load('alder', "SKU,UPC,Cost,Qty\nA1,{$upc},,5\nA2,{$upc},20.00,5\nA3,{$upc},21.00,5\n");

        self::assertSame(['A2'], $this->skus('alder'));
        self::assertSame([], $this->skus('alder', ['menu' => ['A3']]));
    }

    public function testAMissingArchiveLeavesTheMenu(): void
    {
        $this->assertOnlyTheMenu('the archive has none yet');

        $nowhere = 'localhost:' . Folder::scratch('database') . '/socket';
        $this->engine = new Engine(self::$database->settings(['host' => $nowhere]));
        $this->assertOnlyTheMenu('cannot connect');
    }

    public function testAnArchiveThatIsNotReadyLeavesTheMenu(): void
    {
        $this->engine->addSupplier('alder', ['kind' => 'file']);
        $this->assertOnlyTheMenu('has not finished its first sync');

        $this->load('alder', Spreadsheet::priceList(['B' => 1]));
        $this->advance(5 * self::DAY);
        $this->assertOnlyTheMenu('has a stale feed');
    }

    public function testASlowArchiveLeavesTheMenu(): void
    {
        $this->load('alder', Spreadsheet::priceList(['B' => 1]));
        $blocker = self::$database->connect();
        $blocker->query(Database::prefixed('LOCK TABLES wp_supplyline_stock WRITE'));

        $this->assertOnlyTheMenu('within the time budget', ['budget' => 0.2]);

        $blocker->close();
        self::assertSame(['B'], $this->skus('alder'));
    }

    public function testAnArchiveThatFailsAfterGivingIdsLeavesTheMenu(): void
    {
        $this->load('alder', Spreadsheet::priceList(['B' => 1]));

        self::withoutTable('figures', fn () => $this->assertOnlyTheMenu("doesn't exist"));
    }

    private function assertOnlyTheMenu(string $reason, array $options = []): void
    {
        $answer = $this->engine->stockGaps('alder', $options + ['menu' => self::MENU]);

        self::assertFields(['menu' => self::MENU, 'gaps' => [], 'next' => null], $answer);
        self::assertStringContainsString($reason, $answer['reason']);
    }

    /** @return list<string> */
    private function skus(string $location, array $options = []): array
    {
        $answer = $this->engine->stockGaps($location, $options + ['menu' => []]);
        self::assertNull($answer['reason']);
        $skus = array_column($answer['gaps'], 'sku');
        sort($skus);

        return $skus;
    }
}
