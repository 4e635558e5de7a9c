<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Automattic\WooCommerce\Internal\ProductAttributesLookup\LookupDataStore;
use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Shop\Fixture\ProductRows;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Product_Attribute;

/** Twin products get the same changes, one from a sync and one from `WC_Product::save()`. */
final class UpdateDifferentialTest extends SuppliedShopTestCase
{
    use Styles;

    private const PAIRS = 16;
    private const ROUNDS = 3;
    private const IDENTITY = ['_sku', 'sku'];

    public static function shops(): array
    {
        return [
            'defaults' => [1, []],
            'Chicago, none left at 2' => [
                2,
                ['timezone_string' => 'America/Chicago', 'woocommerce_notify_no_stock_amount' => '2'],
            ],
            'a fixed offset' => [3, ['timezone_string' => '', 'gmt_offset' => '5.75']],
        ];
    }

    public static function shopsWithVariations(): array
    {
        return self::shops() + ['sold-out items hidden' => [4, ['woocommerce_hide_out_of_stock_items' => 'yes']]];
    }

    /** @dataProvider shops */
    public function testASyncLeavesWhatASaveLeaves(int $seed, array $options): void
    {
        array_map(update_option(...), array_keys($options), $options);
        $dice = new Dice("twins {$seed}");
        $twins = $this->makeTwins($dice);

        for ($round = 1; $round <= self::ROUNDS; $round++) {
            $changes = [];
            foreach ($twins as $sku => $pair) {
                // Both change, since a save that changes neither mends nothing.
                $cost = 24 + $round;
                $others = array_diff([0, 1, 2, 3, 40], [$this->catalog->items[$sku]['quantity']]);
                $changes[$sku] = ['cost' => "{$cost}.00", 'quantity' => $dice->pick(array_values($others))];
                $this->damage($pair, $dice);
                $this->save($pair[1], sprintf('%.2F', $cost * 1.25), $changes[$sku]['quantity']);
            }
            $this->supply($changes);

            $served = ProductRows::served(self::$shop);
            foreach ($twins as $sku => [$ours, $theirs]) {
                $where = "{$sku}, round {$round}";
                $expected = ProductRows::of($theirs, ...self::IDENTITY);
                self::assertEquals($expected, ProductRows::of($ours, ...self::IDENTITY), $where);
                self::assertSame($served[$theirs], $served[$ours], $where);
                self::assertSame(gmdate('Y-m-d H:i:s', $this->now), get_post($ours)->post_modified_gmt, $where);
            }
        }
    }

    /** @dataProvider shopsWithVariations */
    public function testASyncLeavesVariationsAndTheirParentsAsSavesDo(int $seed, array $options): void
    {
        array_map(update_option(...), array_keys($options), $options);
        $dice = new Dice("families {$seed}");
        $families = $this->makeTwinFamilies($dice);

        for ($round = 1; $round <= self::ROUNDS; $round++) {
            $changes = [];
            foreach ($this->styles->styles() as $parts) {
                $sellsOut = $dice->chance(35);
                foreach ($parts as ['sku' => $sku, 'quantity' => $before]) {
                    $cost = 24 + $round + 0.2 * $dice->between(0, 2);
                    $others = array_values(array_diff($sellsOut ? [0, 1] : [0, 2, 3, 40], [$before]));
                    $changes[$sku] = ['cost' => sprintf('%.2F', $cost), 'quantity' => $dice->pick($others)];
                    $pair = [$this->product($sku)->get_id(), $this->product("TWIN-{$sku}")->get_id()];
                    $this->damage($pair, $dice);
                    $this->save($pair[1], sprintf('%.2F', $cost * 1.25), $changes[$sku]['quantity']);
                }
            }
            $this->endRequest();
            $this->supplyStyles($changes);

            foreach ($families as $style => [$ours, $theirs]) {
                $where = "{$style}, round {$round}";
                // A save notes that a variation has no image.
                $rows = static fn (int $id) => ProductRows::ofFamily($id, '_thumbnail_id', ...self::IDENTITY);
                self::assertEquals($rows($theirs), $rows($ours), $where);
                $served = static fn (int $id) => ProductRows::servedFamily(self::$shop, $id);
                self::assertSame($served($theirs), $served($ours), $where);
                self::assertSame(gmdate('Y-m-d H:i:s', $this->now), get_post($ours)->post_modified_gmt, $where);
            }
        }
    }

    /** @return array<string, array{int, int}> By style: the product whose variations are listed, and its twin. */
    private function makeTwinFamilies(Dice $dice): array
    {
        $size = $this->ownAttribute('Size', ['S', 'M', 'L']);
        $this->supplyStyles(PromoStandardsCatalog::grid(4, 1, 3, fields: ['cost' => '24.00', 'quantity' => 0]));
        $families = [];
        foreach ($this->styles->styles() as $style => $parts) {
            $variations = array_map(static fn (array $part) => [
                'sku' => $part['sku'],
                'attributes' => [$size => strtolower($part['size'])],
                'status' => $dice->chance(20) ? 'private' : 'publish',
            ] + self::terms($dice), $parts);
            $twins = array_map(static fn (array $props) => ['sku' => "TWIN-{$props['sku']}"] + $props, $variations);
            $families[$style] = [$this->ownVariableProduct([], $variations), $this->ownVariableProduct([], $twins)];
        }
        $this->engine()->linkProducts();
        $this->engine()->releasePrices(array_column($families, 0));

        return $families;
    }

    /** What the owner has set: a price, perhaps a sale, perhaps backorders. */
    private static function terms(Dice $dice): array
    {
        $days = $dice->pick([null, [null, null], [-9, -2], [-2, 2], [2, 9], [null, 2], [2, null]]);
        $date = static fn (?int $day) => $day === null ? null : time() + $day * DAY_IN_SECONDS;

        return [
            'regular_price' => '60.00',
            // Above every floor and under every price, so that the owner's work is not in question.
            'sale_price' => $days === null ? '' : '29.00',
            'date_on_sale_from' => $date($days[0] ?? null),
            'date_on_sale_to' => $date($days[1] ?? null),
            'manage_stock' => true,
            'stock_quantity' => 0,
            'backorders' => $dice->pick(['no', 'no', 'notify', 'yes']),
        ];
    }

    /** @return array<string, array{int, int}> By SKU: the listed product, and its twin. */
    private function makeTwins(Dice $dice): array
    {
        $attribute = $this->finishAttribute();
        $twins = [];
        for ($number = 1; $number <= self::PAIRS; $number++) {
            $props = self::terms($dice) + ['attributes' => $dice->chance(50) ? [$attribute] : []];
            foreach (["S{$number}", "TWIN{$number}"] as $sku) {
                $twins["S{$number}"][] = $id = $this->ownProduct(['sku' => $sku] + $props);
                wc_get_container()->get(LookupDataStore::class)->create_data_for_product($id);
            }
        }
        $this->supply(array_fill_keys(array_keys($twins), ['quantity' => 0]));
        $this->engine()->linkProducts();
        $this->engine()->releasePrices(array_column($twins, 0));

        return $twins;
    }

    private function finishAttribute(): WC_Product_Attribute
    {
        update_option('woocommerce_attribute_lookup_direct_updates', 'yes');
        unregister_taxonomy('pa_finish');
        $attribute = new WC_Product_Attribute();
        $attribute->set_id(wc_create_attribute(['name' => 'Finish']));
        register_taxonomy('pa_finish', 'product');
        $attribute->set_name('pa_finish');
        $attribute->set_options([wp_insert_term('Black', 'pa_finish')['term_id']]);

        return $attribute;
    }

    /** What imports and old plugins leave behind. */
    private function damage(array $pair, Dice $dice): void
    {
        $ids = implode(',', $pair);
        // WooCommerce reads a missing status as in stock, and would leave the out-of-stock term on a restocked twin.
        $isInStock = wc_get_product($pair[1])->get_stock_status() === 'instock';
        $key = $dice->pick(['_price', '_stock', ...($isInStock ? ['_stock_status'] : [])]);
        $rows = "FROM wp_postmeta WHERE post_id IN ({$ids}) AND meta_key = '{$key}'";
        self::$shop->database->query($dice->pick([
            'DO 0',
            "DELETE {$rows}",
            "INSERT INTO wp_postmeta (post_id, meta_key, meta_value) SELECT post_id, meta_key, meta_value {$rows}",
            "DELETE FROM wp_wc_product_meta_lookup WHERE product_id IN ({$ids})",
        ]));
        $this->startNewRequest();
    }

    private function save(int $id, string $price, int $stock): void
    {
        $product = wc_get_product($id);
        $product->set_props(['regular_price' => $price, 'stock_quantity' => $stock]);
        $product->save();
    }
}
