<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Styles;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Wait;

final class CrawlTest extends StyleTestCase
{
    /**
     * @testWith [false]
     *           [true]
     */
    public function testEveryPartArrivesWithItsCostAndStock(bool $isOld): void
    {
        $catalog = PromoStandardsCatalog::grid(5);
        $this->addPromo($catalog, $isOld ? PromoStandards::OLD_VERSIONS : []);
        self::assertOutcomes(['updated'], $this->tick());
        $this->assertHolds($catalog);
        self::assertSame([false], array_values(array_unique($this->offers('ffl_required'))));
    }

    public function testStockIsKeptByWarehouse(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE', ['Red'], ['M'], ['warehouses' => ['1' => 3, '2' => 1]]);
        $this->openPromo($catalog);
        $stock = 'SELECT quantity FROM wp_supplyline_stock WHERE present ORDER BY quantity';
        self::assertEquals([25, 75], self::$database->column($stock));
        self::assertCount(3, $this->engine->locations());

        self::$promo->publish($catalog->restyled('TEE', ['warehouses' => ['2' => 1], 'quantity' => 40]));
        $this->sync();
        self::assertEquals([40], self::$database->column($stock));
        self::assertSame(['TEE-RED-M' => 40], $this->offers('quantity'));
    }

    public function testAMissingQuantityIsUnknown(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE', ['Red']);
        $this->openPromo($catalog);
        self::$promo->publish($catalog->with('TEE-RED-M', ['counted' => false])->with('TEE-RED-L', ['quantity' => 0]));
        $this->sync();
        self::assertSame(['TEE-RED-L' => 0, 'TEE-RED-M' => null], $this->offers('quantity'));
    }

    public function testPartsThatShareABarcodeStayApart(): void
    {
        $barcode = ['upc' => '012345678905'];
        $this->openPromo(PromoStandardsCatalog::style('A', ['Red'], ['M'], $barcode)
            ->withStyle('B', ['Red'], ['M'], $barcode)
            ->withStyle('C', ['Red'], ['M', 'L'], ['upc' => '036000291452']));
        self::assertSame(['00012345678905', null, null, null], array_values($this->offers('gtin')));
    }

    public function testKitsAndDecoratedGoodsAreFlagged(): void
    {
        $this->openPromo(PromoStandardsCatalog::style('KIT', fields: ['kit' => true])
            ->withStyle('MUG', fields: ['decorated_only' => true]));
        $reasons = $this->offers('unbuyable');
        self::assertStringContainsString('kit', $reasons['KIT-RED-M']);
        self::assertStringContainsString('decoration', $reasons['MUG-RED-M']);
        self::assertSame([], $this->alerts());
    }

    public function testACrawlGoesOnInSlicesAndShowsWhatIsLeft(): void
    {
        $catalog = PromoStandardsCatalog::grid(12);
        $this->addPromo($catalog, ['pace' => '0.05']);
        $report = $this->engine->sync(['budget' => 1.5]);
        self::assertFalse($report['done']);
        $feed = $this->engine->status()['feeds'][0];
        self::assertFields(['feed' => 'product', 'state' => 'crawling', 'rows' => 12], $feed);
        self::assertGreaterThan(0, $feed['left']);

        Wait::until(fn () => $this->engine->sync(['budget' => 1.5, 'force' => true])['done'], 'the crawl to end');
        $this->assertHolds($catalog);
    }

    public function testAKilledCrawlRepeatsOnlyTheStyleInHand(): void
    {
        $catalog = PromoStandardsCatalog::grid(6);
        $this->addPromo($catalog);
        self::$promo->inject(Fault::Stall, 1, PromoStandards::about(PromoStandards::PRODUCT, 'ST0004'));
        $worker = self::inAnotherProcess('$engine->sync();');
        self::$promo->awaitStall();
        $worker->kill();
        self::$promo->clearFaults();
        self::assertTrue(self::connectionsEnd());

        $calls = self::callsDuring($this->tick(...));
        $reread = array_values(preg_grep('/^getProduct /', $calls));
        self::assertSame(['getProduct ST0004', 'getProduct ST0005', 'getProduct ST0006'], $reread);
        $this->assertHolds($catalog);
    }

    public function testOnlyAWholeListWithdrawsAStyle(): void
    {
        $catalog = PromoStandardsCatalog::grid(20, 1, 1);
        $this->openPromo($catalog);
        $withdrawn = fn () => count(array_filter($this->offers('unbuyable')));
        foreach ([Fault::CutShort, Fault::PartialList, Fault::EmptyReply] as $fault) {
            self::$promo->inject($fault, only: PromoStandards::SELLABLE);
            self::assertContains($this->sync(['feed' => 'product'])['product']['outcome'], ['failed', 'refused']);
            self::assertSame(0, $withdrawn(), $fault->name);
            self::$promo->clearFaults();
        }

        self::$promo->publish(PromoStandardsCatalog::grid(5, 1, 1));
        self::assertStringContainsString('much smaller', $this->sync(['feed' => 'product'])['product']['message']);
        self::assertSame(0, $withdrawn());
        $this->sleep(60);
        $report = $this->sync(['accept_smaller' => true]);
        self::assertSame([15, 15], [$report['product']['removed'], $withdrawn()]);

        self::$promo->publish($catalog);
        $this->sync();
        self::assertSame(0, $withdrawn());
    }

    public function testAPartThatTheListOfWhatIsOnSaleLeavesOutIsWithdrawn(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE');
        $this->openPromo($catalog->with('TEE-RED-M', ['sellable' => false]));
        self::assertSame(['TEE-RED-M'], array_keys(array_filter($this->offers('unbuyable'))));

        self::$promo->publish($catalog);
        $this->sync();
        self::assertSame([], array_filter($this->offers('unbuyable')));
    }

    public function testAfterALongOutageAChosenStyleIsCountedWithinItsUsualTime(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE', ['Red'], ['M']);
        $this->openPromo($catalog, ['styles' => 'TEE']);
        self::$promo->refuse(999, 'General error', only: PromoStandards::INVENTORY);
        foreach ([241, 10, 30, 90, 330] as $minutes) {
            $this->sleep($minutes);
            $this->tick();
        }

        self::$promo->clearFaults();
        self::$promo->publish($catalog->restyled('TEE', ['quantity' => 7]));
        $this->sleep(241);
        $this->tick();

        self::assertSame(['TEE-RED-M' => 7], $this->offers('quantity'));
    }

    public function testALaterRefreshAsksOnlyForWhatChanged(): void
    {
        $catalog = PromoStandardsCatalog::grid(4, 1, 1);
        $this->openPromo($catalog);
        $this->sleep(600);
        self::assertSame([], self::callsDuring($this->tick(...)));

        self::$promo->publish($catalog->withStyle('ST0002', ['Gold'], ['S']));
        $this->sleep(900);
        $calls = self::callsDuring($this->tick(...));
        self::assertSame([], preg_grep('/ST000[134]/', $calls));
        self::assertFields(['cost' => '5.00', 'quantity' => 100], $this->offers()['ST0002-GOLD-S']);
    }

    public function testPricesAreKeptForAWeekOrUntilTheyExpire(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE', ['Red'], ['M'])
            ->withStyle('SALE', ['Red'], ['M'], ['expires' => $this->now + 2 * self::DAY]);
        $this->openPromo($catalog);
        self::$promo->publish($catalog->restyled('TEE', ['cost' => '6.00'])->restyled('SALE', ['cost' => '6.00']));
        $costsAfter = function (int $days): array {
            $this->sleep($days * 24 * 60 + 1);
            $this->tick();

            return array_values($this->offers('cost'));
        };
        self::assertSame(['5.00', '5.00'], $costsAfter(1));
        self::assertSame(['6.00', '5.00'], $costsAfter(2));
        self::assertSame(['6.00', '6.00'], $costsAfter(4));
    }

    public function testAWildPriceIsQuarantined(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE', ['Red'], ['M']);
        $this->openPromo($catalog);
        self::$promo->publish($catalog->restyled('TEE', ['cost' => '0.50']));
        $this->sync(['feed' => 'pricing']);
        self::assertSame(['TEE-RED-M' => '5.00'], $this->offers('cost'));
        $this->assertAlertedOnce('quarantine');
    }

    public function testChosenStylesAreReadAloneAndKeptFresh(): void
    {
        $catalog = PromoStandardsCatalog::grid(20, 1, 1);
        $this->addPromo($catalog, ['styles' => 'st0002, NOPE']);
        $rejections = $this->tick()['product']['first_rejections'];
        self::assertSame(['style NOPE: the supplier does not sell it'], array_column($rejections, 'reason'));
        self::assertSame(['ST0002-NAVY-S'], array_keys($this->offers()));

        $this->sleep(241);
        self::assertSame(['getInventoryLevels ST0002'], self::callsDuring($this->tick(...)));
        $this->engine->updateSupplier('promo', ['styles' => 'ST0003']);
        $this->tick();
        self::assertSame([true, false], array_values(array_map('boolval', $this->offers('unbuyable'))));
    }

    public function testAStyleWhoseIdCannotBeUsedIsReported(): void
    {
        $this->addPromo(PromoStandardsCatalog::style('TEE')->withStyle('A<1>'));
        $rejections = $this->tick()['product']['first_rejections'];
        self::assertSame(['style A<1>: its id cannot be a SKU'], array_column($rejections, 'reason'));
    }

    public function testAFailingStyleKeepsItsFiguresAndHoldsUpNoOther(): void
    {
        $catalog = PromoStandardsCatalog::style('A', ['Red'], ['M'])->withStyle('B', ['Red'], ['M']);
        $this->openPromo($catalog);
        self::$promo->publish($catalog->restyled('A', ['quantity' => 7])->restyled('B', ['quantity' => 8]));
        self::$promo->inject(Fault::ServerError, only: PromoStandards::about(PromoStandards::INVENTORY, 'A'));
        self::assertSame(1, $this->sync()['inventory']['rejected']);
        self::assertSame([100, 8], array_values($this->offers('quantity')));

        self::$promo->clearFaults();
        $this->sleep(6);
        $this->tick();
        self::assertSame([7, 8], array_values($this->offers('quantity')));
    }

    public function testARefusedLoginIsToldOnceWithoutThePassword(): void
    {
        $this->addPromo();
        self::$promo->inject(Fault::LoginEchoesPassword);
        $report = $this->tick();
        self::assertSame('failed', $report['product']['outcome']);
        $this->sleep(5);
        self::assertSame([], self::callsDuring($this->tick(...)));
        $log = self::$database->column('SELECT CONCAT(request, response) FROM wp_supplyline_audit');
        self::assertStringNotContainsString(PromoStandards::PASSWORD, json_encode([$report, $log]));
        $this->assertAlertedOnce('failing');
    }

    public function testASupplierWithoutAProductServiceIsReadByChosenStyle(): void
    {
        $catalog = PromoStandardsCatalog::style('TEE');
        $this->addPromo($catalog, PromoStandards::lacking('product', 'media'));
        self::assertStringContainsString('name those that you want', $this->tick()['product']['message']);
        $this->engine->updateSupplier('promo', ['styles' => 'TEE']);
        $this->tick();
        $this->assertHolds($catalog);
    }

    public function testACrawlHoldsUpNoOtherSupplier(): void
    {
        $this->addPromo(PromoStandardsCatalog::grid(30));
        foreach (['second', 'third'] as $name) {
            $this->engine->addSupplier($name, self::$promo->settings());
        }
        $this->addRsr(RsrCatalog::of(['sku' => 'A']));
        self::$promo->inject(Fault::Stall, only: PromoStandards::PRODUCT);
        self::assertSame('updated', $this->tick(['budget' => 4])['catalog']['outcome']);
    }

    private function assertHolds(PromoStandardsCatalog $catalog): void
    {
        $figures = static fn (array $item) => "{$item['quantity']} at {$item['cost']}";
        self::assertEquals(array_map($figures, $catalog->items), array_map($figures, $this->offers()));
    }
}
