<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Folder;

/** `wp supplyline sync`, `status`, `offers`, `preview`, `settings` and `quarantine`. */
final class SyncCommandsTest extends SuppliedShopTestCase
{
    use Commands;

    public function testSyncAndStatusReportEachFeedAndExitWithOneOnABadFeed(): void
    {
        $this->rsrPublishes(['A' => []]);
        self::assertSame(['updated', 'updated', 'updated'], array_column($this->rows('sync'), 'outcome'));
        self::assertStringContainsString('Nothing is due', $this->succeeds('sync'));
        self::assertSame(['ok', 'ok', 'ok'], array_column($this->rows('status'), 'state'));

        $this->pass(1);
        self::rsr()->publish(Rsr::QUANTITIES, "<html>Sorry</html>\n", $this->now - 10);
        $this->assertRefused('sync --force', 'HTML');
        $this->assertRefused('status', 'HTML');
        $this->assertRefused('sync nobody', 'nobody');
    }

    public function testAMuchSmallerFeedIsTakenOnlyWhenAccepted(): void
    {
        $this->supply(RsrCatalog::generate(30));
        $this->rsrPublishes(RsrCatalog::generate(5));
        $this->assertRefused('sync --force', 'accept the smaller feed. It lacks nothing that you have listed');

        self::assertSame(5, array_column($this->rows('sync --accept-smaller'), 'rows', 'feed')['catalog']);
    }

    public function testAMuchSmallerFeedNamesTheListedItemsThatItLacks(): void
    {
        $rows = array_map(static fn (string $sku) => ['sku' => $sku], range('A', 'Z'));
        $this->supply(RsrCatalog::of(...$rows));
        array_map(fn (string $sku) => $this->list(['sku' => $sku]), ['A', 'X', 'Z']);
        $this->rsrPublishes(RsrCatalog::of(...array_slice($rows, 0, 5)));

        $this->assertRefused('sync --force', 'It lacks 2 that you have listed: X, Z');
    }

    public function testSkipHooksLeavesThemAllToCron(): void
    {
        $this->listed();
        $this->rsrPublishes(['A' => ['quantity' => 3]]);

        $this->succeeds('sync --force --skip-hooks');

        $this->assertSells('A', '25.00', 3);
        self::assertSame(1, $this->engine()->status()['outbox']);
    }

    public function testOffersInCsvCannotRunFormulas(): void
    {
        $this->supply(['A' => ['name' => '=1+1', 'brand' => '@SUM(1)']]);

        $csv = $this->succeeds('offers --format=csv --fields=sku,name,brand,price');

        self::assertSame(['A', "'=1+1", "'@SUM(1)", '25.00'], str_getcsv(explode("\n", $csv)[1]));
        self::assertSame([['name' => '=1+1']], $this->rows('offers --fields=name'));
    }

    public function testPreviewShowsRowsAndRejectionsAndStoresNothing(): void
    {
        $file = Folder::scratch('preview') . '/feed.csv';
        file_put_contents($file, "A,0000003\nB,many\nC,0000001\n");

        $result = $this->command("preview rsr-quantity {$file} --limit=1 --fields=sku,quantity --format=json");

        self::assertSame([['sku' => 'A', 'quantity' => 3]], $result->json());
        self::assertStringContainsString('line 2', $result->stderr);
        self::assertSame([], self::$shop->database->query('SELECT * FROM wp_supplyline_figures'));
        $this->assertRefused("preview rsr-quantity {$file}.missing", 'feed.csv.missing');
    }

    public function testSettingsRepriceTheShop(): void
    {
        $this->listed();

        $settings = $this->rows('settings --card-fee-percent=50 --card-fee-fixed=0 --hold-margin=5');

        self::assertSame(5, $settings[0]['hold_margin']);
        $this->assertSells('A', '40.00', 10);
        $this->assertRefused('settings --card-fee-percent=lots', 'card_fee_percent');
    }

    public function testAWildPriceWaitsInQuarantineUntilAccepted(): void
    {
        $this->listed();
        $this->supply(['A' => ['cost' => '200.00']]);
        $this->assertSells('A', '25.00', 0);
        self::assertSame(['A' => '200.00'], array_column($this->rows('quarantine list'), 'new_cost', 'sku'));

        $this->assertRefused('quarantine accept', '--all');
        $this->succeeds('quarantine accept --sku=A');

        $this->assertSells('A', '250.00', 10);
    }
}
