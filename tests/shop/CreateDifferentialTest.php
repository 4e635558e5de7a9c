<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\ProductRows;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Database;

/** A listed product beside one that `WC_Product::save()` made from the same facts. */
final class CreateDifferentialTest extends SuppliedShopTestCase
{
    use Styles;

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

    public static function styles(): array
    {
        return [
            'all at once' => [[], 100, 'no'],
            'sold-out variations hidden' => [[], 100, 'yes'],
            'wholly sold out' => [[], 0, 'no'],
            'wholly sold out and hidden' => [[], 0, 'yes'],
            'a colour joins later' => [['TEE-R&B-M', 'TEE-R&B-L'], 100, 'no'],
        ];
    }

    /** @dataProvider styles */
    public function testAListedStyleIsWhatSavesWouldMake(array $later, int $quantity, string $hidesSoldOut): void
    {
        update_option('woocommerce_hide_out_of_stock_items', $hidesSoldOut);
        $whole = PromoStandardsCatalog::style('TEE', ['Navy', 'R&B'], fields: ['quantity' => $quantity])
            ->with('TEE-NAVY-L', ['cost' => '4.00', 'quantity' => 0])
            ->with('TEE-R&B-L', ['cost' => '80.00']);
        $this->supplyStyles($whole->without(...$later));
        $this->list();
        $this->supplyStyles($whole);
        $ours = $this->product('TEE');
        $counts = self::termCounts();

        $variation = fn (array $part) => [
            'sku' => "TWIN-{$part['sku']}",
            'attributes' => [
                'pa_color' => ['Navy' => 'navy', 'R&B' => 'r-b'][$part['color']],
                'pa_size' => strtolower($part['size']),
            ],
            'regular_price' => sprintf('%.2F', $part['cost'] * 1.25),
            'manage_stock' => true,
            'stock_quantity' => $part['quantity'],
            'weight' => '0.5',
        ] + array_filter($this->product($part['sku'])->get_dimensions(false));
        $twin = $this->ownVariableProduct([
            'sku' => 'TWIN',
            'name' => 'Alder Tee TEE',
            'description' => 'Ring-spun cotton, with taped neck &amp; shoulders',
            'category_ids' => $ours->get_category_ids(),
        ], array_map($variation, array_values($whole->items)));
        wp_set_object_terms($twin, wc_get_product_term_ids($ours->get_id(), 'product_brand'), 'product_brand');

        $rows = static fn (int $id) => ProductRows::ofFamily($id, ...self::IDENTITY);
        self::assertCount(5, $rows($twin));
        self::assertEquals($rows($twin), $rows($ours->get_id()));
        $served = static fn (int $id) => ProductRows::servedFamily(self::$shop, $id);
        self::assertSame($served($twin), $served($ours->get_id()));
        self::assertSame(array_map(static fn (int $count) => 2 * $count, $counts), self::termCounts());
    }

    /** @return array<int, int> By term. Each save has WordPress count the terms that it touches afresh. */
    private static function termCounts(): array
    {
        $select = Database::prefixed("SELECT term_id, count FROM wp_term_taxonomy WHERE taxonomy LIKE 'p%'");
        $terms = $GLOBALS['wpdb']->get_results($select);

        return array_map(intval(...), array_column($terms, 'count', 'term_id'));
    }
}
