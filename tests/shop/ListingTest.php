<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** Making products from offers. */
final class ListingTest extends SuppliedShopTestCase
{
    public static function filters(): array
    {
        return [
            'everything' => [[], ['A', 'B', 'C', 'L']],
            'supplier' => [['supplier' => 'lipseys'], ['L']],
            'brand, in any case' => [['brand' => 'basalt arms'], ['B']],
            'category' => [['category' => 'Optics'], ['C']],
            'SKU' => [['sku' => 'B'], ['B']],
            'GTIN' => [['gtin' => '0' . Goods::upc('C')], ['C']],
            'lowest price' => [['min_price' => '50.00'], ['B', 'C']],
            'highest price' => [['max_price' => '25.00'], ['A', 'L']],
            'in stock' => [['in_stock' => true], ['A', 'B', 'L']],
            'several' => [['in_stock' => true, 'supplier' => 'rsr', 'max_price' => '49.99'], ['A']],
        ];
    }

    /** @dataProvider filters */
    public function testAFilterListsWhatItsDryRunShowed(array $filter, array $skus): void
    {
        $this->supplyAssortment();

        $planned = array_column($this->list(['dry_run' => true] + $filter)['rows'], 'sku');
        self::assertEqualsCanonicalizing($skus, $planned);
        self::assertSame([], $this->skus());
        self::assertFalse(get_term_by('name', 'Optics', 'product_cat'));

        $this->list($filter);
        $this->list($filter);
        self::assertSame($skus, $this->skus());
    }

    /** @dataProvider filters */
    public function testAStandingRuleListsTheArrivalsThatPassItsFilter(array $filter, array $skus): void
    {
        $this->connect('rsr', self::rsr()->settings());
        $this->connect('lipseys', self::lipseys()->settings());
        $this->engine()->addStandingRule($filter);

        $this->supplyAssortment();

        self::assertSame($skus, $this->skus());
    }

    public function testAStandingRuleListsAnItemThatComesIntoStockUntilItIsRemoved(): void
    {
        $rule = $this->engine()->addStandingRule(['in_stock' => true, 'draft' => true]);
        $this->supply(['A' => ['quantity' => 0]]);
        self::assertSame([], $this->skus());

        $this->supply(['A' => ['quantity' => 5]]);
        $this->engine()->removeStandingRule($rule);
        $this->supply(['B' => []]);

        self::assertSame([['A'], 'draft'], [$this->skus(), $this->product('A')->get_status()]);
        self::assertNull(self::$shop->product('A'));
    }

    public function testWhatTheAccountMayNotBuyIsNotListedAndAllocatedStockIsNotSold(): void
    {
        $this->connect('rsr', self::rsr()->settings(['may_buy' => '']));
        $this->supply([
            'ALLOCATED' => ['status' => 'Allocated'],
            'PISTOL' => ['department' => 1],
            'SUPPRESSOR' => ['department' => 6],
            'APPROVAL' => ['vendor_approval' => 'Y'],
        ]);

        $this->list();

        self::assertSame(['ALLOCATED'], $this->skus());
        $this->assertSells('ALLOCATED', '25.00', 0);
    }

    public function testTwoSuppliersItemsWithOneSkuBecomeTwoProducts(): void
    {
        $this->lipseysPublishes(['sku' => 'a', 'upc' => Goods::upc('another'), 'quantity' => 3]);
        $this->supply(['A' => []]);

        $this->list();

        self::assertCount(2, array_unique(array_map(strtolower(...), $this->skus())));
        self::assertEqualsCanonicalizing([3, 10], array_column($this->engine()->listings()['rows'], 'stock'));
    }

    public function testAnItemThatTheShopAlreadyHasIsNotMadeAgain(): void
    {
        $this->ownProduct(['sku' => 'MINE', 'global_unique_id' => '0' . Goods::upc('A')]);
        $this->ownProduct(['sku' => 'B']);
        $this->supply(['A' => [], 'B' => []]);

        $this->list();

        self::assertSame(['B', 'MINE'], $this->skus());
    }

    /** @dataProvider markup */
    public function testASuppliersMarkupStaysText(string $text, string $live): void
    {
        $this->lipseysPublishes(['sku' => 'L', 'name' => $text, 'description' => $text, 'brand' => $text]);
        $this->sync();
        $this->list();

        $page = $this->pageOf('L');

        self::assertFalse(str_contains($page, $live), "The page holds {$live}.");
        self::assertTrue(str_contains(html_entity_decode(strip_tags($page)), $text), "The page lacks {$text}.");
    }

    public static function markup(): array
    {
        return [
            'a tag' => ['<marquee>Sale</marquee> R&D', '<marquee>'],
            'a shortcode' => ['Belt [woocommerce_order_tracking]', 'track_order'],
        ];
    }

    private function supplyAssortment(): void
    {
        $this->lipseysPublishes(['sku' => 'L']);
        $this->supply([
            'A' => [],
            'B' => ['brand' => 'Basalt Arms', 'cost' => '40.00'],
            'C' => ['department' => 8, 'cost' => '80.00', 'quantity' => 0],
        ]);
    }
}
