<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Product_Variable;

/** Linking the products that a shop already has. */
final class LinkingTest extends SuppliedShopTestCase
{
    public static function matchingProducts(): array
    {
        return [
            'by GTIN' => [['sku' => 'MINE', 'global_unique_id' => '0' . Goods::upc('A')]],
            'by SKU' => [['sku' => 'A']],
            'by a UPC used as the SKU' => [['sku' => Goods::upc('A')]],
        ];
    }

    /** @dataProvider matchingProducts */
    public function testALinkedProductKeepsItsPriceAndItsShelf(array $props): void
    {
        $id = $this->ownProduct($props + ['manage_stock' => true, 'stock_quantity' => 2]);
        $this->supply(['A' => []]);

        self::assertSame([$id], array_column($this->engine()->linkProducts(['dry_run' => true]), 'product_id'));
        $this->publish();
        $this->assertSells($props['sku'], '30.00', 2);

        $this->engine()->linkProducts();
        $this->publish();
        $this->assertSells($props['sku'], '30.00', 12);

        $this->supply(['A' => ['cost' => '16.00', 'quantity' => 0]]);
        $this->assertSells($props['sku'], '30.00', 2);
    }

    public function testTwoProductsWithOneGtinAreLinkedOnlyOnceOneIsNamed(): void
    {
        $new = $this->ownProduct(['sku' => 'NEW', 'global_unique_id' => Goods::upc('A')]);
        $used = $this->ownProduct(['sku' => 'USED', 'global_unique_id' => '0' . Goods::upc('A')]);
        $this->supply(['A' => []]);

        $this->assertNotLinked($new, 'several products');
        $this->engine()->linkProducts(['products' => [$new]]);

        self::assertNotNull($this->listing($new));
        $this->assertNotLinked($used, 'already listed');
    }

    public function testASkuOnADifferentGtinIsNotLinked(): void
    {
        $id = $this->ownProduct(['sku' => 'A', 'global_unique_id' => Goods::upc('another')]);
        $this->supply(['A' => []]);

        $this->assertNotLinked($id, 'different GTIN');
    }

    public function testASkuThatSuppliersUseForDifferentItemsIsNotLinked(): void
    {
        $id = $this->ownProduct(['sku' => 'A']);
        $this->lipseysPublishes(['sku' => 'A', 'upc' => Goods::upc('another')]);
        $this->supply(['A' => []]);

        $this->assertNotLinked($id, 'different items');
    }

    public function testTrashedAndVariableProductsAreNotLinked(): void
    {
        wp_trash_post($trashed = $this->ownProduct(['sku' => 'A']));
        $variable = (new WC_Product_Variable($this->ownProduct(['sku' => 'B'])))->save();
        $this->supply(['A' => [], 'B' => []]);

        $this->assertNotLinked($trashed, 'trash');
        $this->assertNotLinked($variable, 'not a simple product');
    }

    public function testAProductWhoseSkuDiffersOnlyInCaseCanBeLinkedOrListed(): void
    {
        $this->ownProduct(['sku' => 'abc']);
        $this->supply(['ABC' => []]);

        $this->list();
        $this->engine()->linkProducts();

        self::assertCount(1, $this->engine()->listings()['rows']);
    }

    private function assertNotLinked(int $id, string $reason): void
    {
        $reasons = array_column($this->engine()->linkProducts(), 'skipped', 'product_id');
        self::assertStringContainsString($reason, (string) $reasons[$id]);
        self::assertNull($this->listing($id));
    }
}
