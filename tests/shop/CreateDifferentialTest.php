<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\ProductRows;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** A listed product beside one that `WC_Product::save()` made from the same facts. */
final class CreateDifferentialTest extends SuppliedShopTestCase
{
    private const IDENTITY = ['_sku', 'sku', '_global_unique_id', 'global_unique_id'];

    public static function units(): array
    {
        return [['lbs', 'in', 'UTC'], ['kg', 'cm', 'Asia/Kolkata'], ['g', 'mm', 'America/Adak'], ['oz', 'yd', 'UTC']];
    }

    /** @dataProvider units */
    public function testAListedProductIsWhatASaveWouldMake(string $weight, string $size, string $zone): void
    {
        update_option('woocommerce_weight_unit', $weight);
        update_option('woocommerce_dimension_unit', $size);
        update_option('timezone_string', $zone);
        $plain = ['cost' => '20.00', 'map' => null, 'status' => '', 'department' => 14];
        $this->supply(RsrCatalog::generate(5, crc32($weight), $plain)->with('SOLD-OUT', ['quantity' => 0]));
        $this->list();

        $twins = [];
        foreach ($this->catalog->items as $sku => $item) {
            $ours = $this->product($sku);
            $measures = [
                'weight' => wc_get_weight($item['ounces'], $weight, 'oz'),
                'length' => wc_get_dimension($item['length'], $size, 'in'),
                'width' => wc_get_dimension($item['width'], $size, 'in'),
                'height' => wc_get_dimension($item['height'], $size, 'in'),
            ];
            foreach ($measures as $name => $expected) {
                $measures[$name] = $ours->{"get_{$name}"}();
                self::assertEqualsWithDelta($expected, (float) $measures[$name], $expected / 500, "{$sku} {$name}");
            }
            self::assertSame($ours->get_id(), wc_get_product_id_by_global_unique_id($item['upc']));
            $twins[$ours->get_id()] = $twin = $this->ownProduct($measures + [
                'sku' => "TWIN-{$sku}",
                'name' => $item['name'],
                'description' => $item['description'],
                'regular_price' => '25.00',
                'manage_stock' => true,
                'stock_quantity' => $item['quantity'],
                'category_ids' => [get_term_by('slug', 'holsters-pouches', 'product_cat')->term_id],
            ]);
            wp_set_object_terms($twin, $item['brand'], 'product_brand');
        }

        $served = ProductRows::served(self::$shop);
        foreach ($twins as $ours => $theirs) {
            self::assertEquals(ProductRows::of($theirs, ...self::IDENTITY), ProductRows::of($ours, ...self::IDENTITY));
            self::assertSame($served[$theirs], $served[$ours]);
        }
    }
}
