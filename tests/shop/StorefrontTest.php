<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Shop\Fixture\HookLog;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\RedisServer;

/** The ways in which writing to WooCommerce in bulk is known to go wrong. */
final class StorefrontTest extends SuppliedShopTestCase
{
    use HookLog;

    public static function caches(): array
    {
        return ['without Redis' => [false], 'with Redis' => [true]];
    }

    /** @dataProvider caches */
    public function testSortingTheSaleListAndSkuSearchFindProductsCreatedInBulk(bool $redis): void
    {
        $this->useObjectCache($redis ? RedisServer::shared() : null);
        $queries = [['orderby' => 'price', 'order' => 'asc'], ['on_sale' => 'true'], ['search' => 'XQ-7']];
        self::assertSame([[], [], []], array_map($this->found(...), $queries));

        $this->supply(['A' => ['cost' => '80.00'], 'XQ-7' => ['cost' => '8.00', 'name' => 'Sling'], 'C' => []]);
        $this->list();
        $this->edit('A', ['sale_price' => '99.00']);

        self::assertSame([['XQ-7', 'C', 'A'], ['A'], ['XQ-7']], array_map($this->found(...), $queries));
        $this->supply(['XQ-7' => ['cost' => '9.00'], 'C' => ['cost' => '30.00']]);
        self::assertSame(['C'], $this->found(['min_price' => 3700, 'max_price' => 3800]));
    }

    /** @dataProvider caches */
    public function testASoldOutProductLeavesTheCatalogAndComesBackAndCountsFollow(bool $redis): void
    {
        $this->useObjectCache($redis ? RedisServer::shared() : null);
        update_option('woocommerce_hide_out_of_stock_items', 'yes');
        $this->supply(['A' => ['name' => 'Comes and goes'], 'B' => []]);
        $this->list();

        foreach ([10 => 2, 0 => 1, 4 => 2] as $quantity => $count) {
            $this->supply(['A' => ['quantity' => $quantity]]);
            self::assertSame($quantity > 0, str_contains(self::$shop->get('/shop/')->body, 'Comes and goes'));
            self::assertSame($quantity > 0 ? 'instock' : 'outofstock', $this->product('A')->get_stock_status());
            $terms = get_terms(['taxonomy' => 'product_cat', 'slug' => 'holsters-pouches']);
            self::assertEquals([$count], array_column($terms, 'count'), "With {$quantity} in stock");
        }
    }

    public function testNewProductsAreCountedInTheirCategoryAndItsParent(): void
    {
        $this->useObjectCache(RedisServer::shared());
        $parent = wp_insert_term('Gear', 'product_cat')['term_id'];
        wp_insert_term('Holsters & Pouches', 'product_cat', ['parent' => $parent]);
        self::$shop->storeApi('products/categories');

        $this->supply(['A' => [], 'B' => [], 'C' => ['department' => 8]]);
        $this->list();

        $counts = array_column(self::$shop->storeApi('products/categories'), 'count', 'slug');
        self::assertEquals(['gear' => 2, 'holsters-pouches' => 2, 'optics' => 1], $counts);
    }

    public function testWithRedisTheNextRequestSeesTheNewPriceAndUnchangedProductsStayCached(): void
    {
        $this->useObjectCache(RedisServer::shared());
        [$changed, $unchanged] = [$this->listed('A'), $this->listed('B')];
        $this->assertShopperSees('A', '25.00', 10);
        $this->assertShopperSees('B', '25.00', 10);
        $this->pageOf('A');
        $isCached = static fn (int $id) => RedisServer::shared()->connect()->exists("post_meta:{$id}") === 1;
        self::assertTrue($isCached($changed));
        $this->rsrPublishes(['A' => ['cost' => '24.00', 'quantity' => 3]]);

        $this->engine()->sync(['force' => true]);
        Outbox::dropCaches($this->engine());

        self::assertTrue($isCached($unchanged));
        $this->assertShopperSees('A', '30.00', 3);
        self::assertStringContainsString('3 in stock', $this->pageOf('A'));
    }

    public function testOneUpcInTwelveThirteenAndFourteenDigitsIsOneProduct(): void
    {
        $upc = Goods::upc('A');
        $this->lipseysPublishes(['sku' => 'L', 'upc' => "00{$upc}", 'cost' => '16.00']);
        $this->supply(['A' => ['upc' => $upc], 'B' => ['upc' => "0{$upc}"]]);

        $this->list();

        self::assertSame(['L'], $this->skus());
        $this->assertSells('L', '20.00', 10);
    }

    public function testWithLocalInfileOffTheResultIsTheSame(): void
    {
        MariaDb::shared()->allowLocalInfile(false);
        $this->listed('A', ['name' => "O'Neil \\N 3\" belt"]);

        $this->supply(['A' => ['cost' => '24.00', 'quantity' => 3]]);

        $this->assertShopperSees('A', '30.00', 3);
        self::assertSame("O'Neil \\N 3\" belt", $this->product('A')->get_name());
    }

    public function testOfTwoCronRunnersOneDoesTheWork(): void
    {
        $this->listed();
        $this->listenToHooks();
        // Fetching a picture is a login of its own.
        $this->addPlugin("add_filter('supplyline_copy_images', '__return_false');");
        $this->pass(20);
        $this->rsrPublishes(['A' => ['quantity' => 3]]);
        self::rsr()->clearLog();
        self::rsr()->inject(Fault::Stall, 1);

        $this->makeCronDue();
        $first = self::$shop->startCron();
        self::rsr()->awaitStall();
        $this->runCron();
        self::rsr()->clearFaults();
        $first->wait();

        self::assertSame([1, 1], [self::rsr()->logins(), self::rsr()->downloads(Rsr::QUANTITIES)]);
        self::assertSame(['product_set_stock A 25.00 3', 'update_product A 25.00 3'], $this->heard());
    }

    private function found(array $query): array
    {
        return array_column(self::$shop->storeApi('products', $query), 'sku');
    }
}
