<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Samples;

final class ChangesTest extends EngineTestCase
{
    /** @dataProvider localInfile */
    public function testAFirstLoadStoresEveryRowAndALaterOneOnlyThoseThatChanged(bool $localInfile): void
    {
        MariaDb::shared()->allowLocalInfile($localInfile);
        $catalog = RsrCatalog::generate(2000);
        $this->loadRsr($catalog);
        $this->assertArchiveHolds($catalog);

        $this->publishRsr($catalog = $catalog->changed(2));
        $reports = $this->sync();

        self::assertFields(['rows' => 2000, 'changed' => 40, 'removed' => 0], $reports['catalog']);
        self::assertFields(['rows' => 2000, 'changed' => 40, 'removed' => 0], $reports['quantity']);
        $this->assertArchiveHolds($catalog);
    }

    /** @dataProvider localInfile */
    public function testTextAndSkusAreStoredExactly(bool $localInfile): void
    {
        MariaDb::shared()->allowLocalInfile($localInfile);
        $names = ['AB' => '\\N', "O'B\\" => 'NULL', 'Ab' => 'it\'s 3" \\t ? {offers} \\', 'ab' => "TAB\tÉ 🎯"];
        $item = static fn (string $sku, string $name) => compact('sku', 'name');

        $this->loadLipseys(LipseysCatalog::of(...array_map($item, array_keys($names), $names)));

        self::assertEquals(['ab' => 'TAB É 🎯'] + $names, $this->offers('name'));
    }

    public static function localInfile(): array
    {
        return ['by local load' => [true], 'by inserts' => [false]];
    }

    public function testAnUnchangedRowIsNotWrittenAgain(): void
    {
        $this->loadLipseys($catalog = LipseysCatalog::of(['sku' => 'A'], ['sku' => 'B']));
        self::$database->query("UPDATE wp_supplyline_offers SET name = 'untouched'");

        $this->publishLipseys($catalog->with('B', ['name' => 'NEW']));
        $this->sync();

        self::assertSame(['A' => 'untouched', 'B' => 'NEW'], $this->offers('name'));
    }

    public function testAFileWhoseTimeHasNotAdvancedIsNotDownloaded(): void
    {
        $this->loadRsr(RsrCatalog::generate(3));

        self::assertOutcomes(['unchanged'], $this->sync());
        self::assertSame([1, 1], [self::$rsr->downloads(Rsr::CATALOG), self::$rsr->downloads(Rsr::QUANTITIES)]);
    }

    public function testAFlagThatMovesToTheNextColumnIsAChange(): void
    {
        $this->loadRsr(RsrCatalog::of(['restricted_states' => ['AK']]));

        $this->publishRsr(RsrCatalog::of(['restricted_states' => ['AL']]));
        $this->sync();

        $details = json_decode(self::$database->value('SELECT details FROM wp_supplyline_offers'));
        self::assertSame(['AL'], $details->restricted_states);
    }

    public function testSkusThatDifferInCaseChangeSeparately(): void
    {
        $this->loadRsr($catalog = RsrCatalog::of(['sku' => 'ab'], ['sku' => 'AB']));

        $this->publishRsr($catalog->with('AB', ['quantity' => 3]));
        $this->sync();

        self::assertSame(['AB' => 3, 'ab' => 10], $this->offers('stock'));
    }

    /**
     * @testWith ["rsrinventory-new.txt", "catalogFile"]
     *           ["IM-QTY-CSV.csv", "quantityFile"]
     */
    public function testARowThatVanishesIsNotSoldUntilItReturns(string $file, string $contents): void
    {
        $this->loadRsr($catalog = RsrCatalog::of(['sku' => 'A'], ['sku' => 'B']));

        $this->publishFile($file, $catalog->without('B')->$contents());
        $this->sync();
        self::assertSame(['A' => 10, 'B' => 0], $this->offers('stock'));

        $this->publishFile($file, $catalog->$contents());
        $this->sync();
        self::assertSame(['A' => 10, 'B' => 10], $this->offers('stock'));
    }

    public function testTheDeletedFileOverridesTheCatalog(): void
    {
        $this->loadRsr(RsrCatalog::of(['sku' => 'A'], ['sku' => 'B'], ['sku' => 'C', 'status' => 'Deleted']));

        $this->publishFile(Rsr::DELETED, RsrCatalog::deletedFile('B', 'NEVER-SEEN'));
        $this->sync();
        self::assertSame(['A' => 10, 'B' => 0, 'C' => 0], $this->offers('stock'));

        $this->publishFile(Rsr::DELETED, RsrCatalog::deletedFile('NEVER-SEEN'));
        $this->sync();
        self::assertSame(['A' => 10, 'B' => 10, 'C' => 0], $this->offers('stock'));
    }

    public function testOfTwoRowsForOneSkuTheOneThatRemainsIsUsed(): void
    {
        $this->loadRsr(RsrCatalog::of(['sku' => 'A']));
        $this->publishFile(Rsr::QUANTITIES, "A,0000003\nA,0000007\n");
        self::assertSame(1, $this->sync()['quantity']['rejected']);

        $this->publishFile(Rsr::QUANTITIES, "A,0000007\n");
        $this->sync();

        self::assertSame(['A' => 7], $this->offers('quantity'));
    }

    public function testOneUpcIsOneItemHoweverManyDigitsItIsWrittenWith(): void
    {
        $upcs = ['012345678905', '0012345678905', '00012345678905', '', '', '012345678906', '012345678906'];

        $this->loadRsr(RsrCatalog::of(...array_map(static fn (string $upc) => ['upc' => $upc], $upcs)));

        self::assertSame(['00012345678905' => 3], array_count_values(array_filter($this->offers('gtin'))));
        self::assertSame(5, $this->engine->countItems());
    }

    public function testTheRealQuantityFilesDifferIn61Rows(): void
    {
        $read = static fn (string $time) => file_get_contents(Samples::path("rsr/IM-QTY-CSV.{$time}.csv"));
        $this->addRsr(RsrCatalog::generate(1));
        $this->publishFile(Rsr::QUANTITIES, $read('t0'));
        $this->sync();

        $this->publishFile(Rsr::QUANTITIES, $read('t1'));

        self::assertFields(['rows' => 7000, 'changed' => 61, 'rejected' => 0], $this->sync()['quantity']);
    }
}
