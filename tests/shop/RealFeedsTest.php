<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Samples;

/** Files that the suppliers really sent, from feed to shopper. */
final class RealFeedsTest extends SuppliedShopTestCase
{
    public static function runners(): array
    {
        return ['WP-Cron under PHP-FPM' => [true], 'WP-CLI' => [false]];
    }

    /** @dataProvider runners */
    public function testRsrQuantitiesReachTheShopper(bool $byCron): void
    {
        [$before, $after] = [self::quantities('t0'), self::quantities('t1')];
        $changed = array_diff_assoc($after, $before);
        self::assertCount(61, $changed);
        $plain = ['cost' => '20.00', 'map' => null, 'status' => '', 'quantity' => 777];
        $catalog = RsrCatalog::forSkus(array_map(strval(...), array_keys($before)), fields: $plain);
        foreach ([...array_keys($changed), ...array_slice(array_keys($before), 0, 40)] as $sku) {
            $catalog = $catalog->with((string) $sku, ['brand' => 'Chosen']);
        }
        $this->rsrPublishes($catalog);
        $this->engine()->addStandingRule(['brand' => 'Chosen']);

        foreach (['t0' => $before, 't1' => $after] as $edition => $quantities) {
            $this->pass(16);
            $file = file_get_contents(Samples::path("rsr/IM-QTY-CSV.{$edition}.csv"));
            self::rsr()->publish(Rsr::QUANTITIES, $file, $this->now - 10);
            $this->syncBy($byCron);

            $served = array_column(self::$shop->storeApi('products', ['per_page' => 100]), null, 'sku')
                + array_column(self::$shop->storeApi('products', ['per_page' => 100, 'page' => 2]), null, 'sku');
            self::assertSame([], array_diff_key($changed, $served));
            foreach ($served as $sku => $product) {
                $units = $product['is_in_stock'] ? $product['add_to_cart']['maximum'] : 0;
                // WooCommerce 9.9 offers at most 9,999 of anything.
                $units = $units === 9999 ? max(9999, $this->product("{$sku}")->get_stock_quantity()) : $units;
                self::assertSame(['2500', $quantities[$sku]], [$product['prices']['price'], $units], "{$sku}");
            }
        }
        $page = strip_tags($this->pageOf('AGA1B221115'));
        self::assertStringContainsString('188 in stock', $page);
        self::assertStringContainsString('25.00', $page);
    }

    /** @dataProvider runners */
    public function testLipseysPricesAndQuantitiesReachTheShopper(bool $byCron): void
    {
        $files = [Lipseys::CATALOG => 'catalog-feed-2023', Lipseys::PRICING => 'pricing-quantity-feed-2023'];
        foreach ($files as $feed => $name) {
            self::lipseys()->publish($feed, file_get_contents(Samples::path("lipseys/{$name}.json")));
        }
        $this->connect('lipseys', self::lipseys()->settings());
        $this->engine()->addStandingRule(['supplier' => 'lipseys']);

        $this->syncBy($byCron);

        self::assertSame(['CN8010302101', 'CN8010302400', 'SI365XCA9COMP'], $this->skus());
        $this->assertShopperSees('SI365XCA9COMP', '871.25', 100);
        $this->assertShopperSees('CN8010302400', '2103.74', 0);
        $page = strip_tags($this->pageOf('SI365XCA9COMP'));
        self::assertStringContainsString('871.25', $page);
        self::assertStringContainsString('100 in stock', $page);
    }

    public function testLipseysLaterItemsArePricedFromTheirCurrentCost(): void
    {
        $items = file_get_contents(Samples::path('lipseys/catalog-items-2025-a.json'));
        self::lipseys()->publish(Lipseys::CATALOG, '{"success":true,"authorized":true,"data":' . $items . '}');
        $this->connect('lipseys', self::lipseys()->settings());

        self::$shop->wp('supplyline', 'sync', '--feed=catalog')->orFail();
        $this->list();

        $this->assertShopperSees('ATIG20NMD23T', '124.99', 70);
        $this->assertShopperSees('RURXM9', '425.00', 0);
    }

    private function syncBy(bool $cron): void
    {
        $cron ? $this->runCron() : self::$shop->wp('supplyline', 'sync')->orFail();
    }

    private static function quantities(string $edition): array
    {
        $lines = file(Samples::path("rsr/IM-QTY-CSV.{$edition}.csv"), FILE_IGNORE_NEW_LINES);

        return array_map(intval(...), array_column(array_map(str_getcsv(...), $lines), 1, 0));
    }
}
