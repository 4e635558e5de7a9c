<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\ProductRows;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Admin_Duplicate_Product;
use WC_Product_Variable;

/** What becomes of a listing when the owner removes, copies or converts its product. */
final class ProductLifecycleTest extends SuppliedShopTestCase
{
    public function testATrashedProductIsNeitherWrittenNorMadeAgainAndCatchesUpWhenRestored(): void
    {
        $id = $this->listed();
        $this->engine()->addStandingRule([]);

        wp_trash_post($id);
        $this->supply(['A' => ['cost' => '24.00', 'quantity' => 3]]);
        $this->list();
        self::assertSame([], $this->skus());
        self::assertSame(['trash', '10'], [get_post_status($id), get_post_meta($id, '_stock', true)]);

        wp_untrash_post($id);
        $this->publish();
        $this->assertSells('A', '30.00', 3);
    }

    public function testADeletedProductComesBackOnlyWhenAskedFor(): void
    {
        $id = $this->listed();
        $this->engine()->addStandingRule([]);

        $this->product('A')->delete(true);
        $this->supply(['A' => ['name' => 'Renamed', 'quantity' => 3]]);
        $this->list();
        self::assertSame([[], [], null], [$this->skus(), get_post_meta($id), $this->listing($id)]);

        $this->list(['include_removed' => true]);
        $this->assertSells('A', '25.00', 3);
    }

    public function testADuplicateIsNotLinkedAndDoesNotTakeTheItem(): void
    {
        $id = $this->listed();
        require_once WC_ABSPATH . 'includes/admin/class-wc-admin-duplicate-product.php';
        $copy = (new WC_Admin_Duplicate_Product())->product_duplicate($this->product('A'));

        $this->engine()->linkProducts();
        $this->supply(['A' => ['cost' => '24.00']]);

        self::assertSame([$id], array_column($this->engine()->listings()['rows'], 'product_id'));
        self::assertSame('25.00', $this->product($copy->get_sku())->get_price());
        $this->assertSells('A', '30.00', 10);
    }

    public function testAProductMadeVariableIsLeftAlone(): void
    {
        $id = $this->listed();
        (new WC_Product_Variable($id))->save();
        $before = ProductRows::of($id);

        $this->supply(['A' => ['cost' => '24.00', 'quantity' => 3]]);

        self::assertSame($before, ProductRows::of($id));
    }

    public function testAnUnlistedProductKeepsItsShelfAndIsNoLongerWritten(): void
    {
        $id = $this->listed();
        $this->engine()->countShelf($id, 2);

        $this->engine()->unlist([$id]);
        $this->publish();
        $this->supply(['A' => ['cost' => '24.00', 'quantity' => 3]]);

        $this->assertSells('A', '25.00', 2);
        self::assertStringContainsString('you unlisted', $this->engine()->linkProducts()[0]['skipped']);
    }

    public function testAProductUnlistedInTheTrashDoesNotReturnWithSupplierStock(): void
    {
        $id = $this->listed();
        wp_trash_post($id);
        $this->engine()->unlist([$id]);
        $this->publish();

        wp_untrash_post($id);
        $this->publish();

        $this->assertSells('A', '25.00', 0);
    }

    public function testAnOfferThatGainsAUpcKeepsItsProduct(): void
    {
        $id = $this->listed('A', ['upc' => '']);
        $this->engine()->addStandingRule([]);

        $this->supply(['A' => ['upc' => Goods::upc('A'), 'quantity' => 3]]);

        self::assertSame(['A'], $this->skus());
        self::assertSame('00' . Goods::upc('A'), $this->listing($id)['gtin']);
        $this->assertSells('A', '25.00', 3);
    }

    public function testAnOfferThatGainsTheUpcOfAListedItemIsNotSoldTwice(): void
    {
        $this->listed('A');
        $this->listed('B', ['upc' => '', 'cost' => '16.00']);

        $this->supply(['B' => ['upc' => Goods::upc('A')]]);

        $this->assertSells('A', '20.00', 10);
        $this->assertSells('B', '20.00', 0);
    }

    public function testAnItemThatLeavesTheCatalogGoesOutOfStock(): void
    {
        $this->listed('A');
        $this->listed('B');

        $this->supply($this->catalog->without('A'));

        $this->assertSells('A', '25.00', 0);
    }
}
