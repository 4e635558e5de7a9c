<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;
use WC_Admin_Duplicate_Product;
use WC_Product_Variable;
use WC_Product_Variation;

/** Rules and marks on WooCommerce's own products, and `wp supplyline shipping` and `dealers`. */
final class ShippingRulesTest extends SuppliedShopTestCase
{
    use Commands;
    use Uploads;

    public function testACategoryCoversThoseUnderItAndTheirVariationsEvenOnceRenamed(): void
    {
        $used = wp_insert_term('Used & Consigned', 'product_cat')['term_id'];
        $pistols = wp_insert_term('Pistols', 'product_cat', ['parent' => $used])['term_id'];
        [, $variation] = self::variable(['category_ids' => [$pistols]]);
        $mug = $this->ownProduct([]);

        $this->engine()->addShippingRule(['effect' => 'dealer', 'category' => 'Used & Consigned']);
        wp_update_term($used, 'product_cat', ['name' => 'Second Hand', 'slug' => 'second-hand']);

        self::assertSame([true, false, null], $this->judged('needs_dealer', $variation, $mug, 999_999));
    }

    public function testAParentOrABrandCoversAVariation(): void
    {
        [[$parent, $first], [$branded, $second]] = [self::variable([]), self::variable([])];
        wp_set_object_terms($branded, 'Alder', 'product_brand');

        $this->succeeds("shipping add nfa --product={$parent}");
        $this->succeeds('shipping add age --age=21 --brand=alder --zips=787');

        self::assertSame([true, false], $this->judged('needs_dealer', $first, $second));
        self::assertSame([null, 21], $this->judged('age', $first, $second));
    }

    public function testASuppliersYesStaysWithAnUnlistedProductAndFollowsABarcode(): void
    {
        $gun = $this->listed('GUN', ['department' => 1, 'upc' => '']);
        $this->supply(['RIFLE' => ['department' => 5]]);
        $twin = $this->ownProduct(['global_unique_id' => Goods::upc('RIFLE')]);

        $this->assertRefused("shipping add no-dealer --product={$gun}", 'cannot be overruled');
        $this->engine()->unlist([$gun]);
        $this->publish();
        $this->engine()->removeSupplier('rsr');

        self::assertNull($this->listing($gun));
        self::assertSame([true, true], $this->judged('needs_dealer', $gun, $twin));
    }

    public function testAnOwnProductIsKnownByASuppliersSkuOrByABarcodeInItsSku(): void
    {
        $this->supply(array_fill_keys(['PISTOL', 'RIFLE', 'CHANCE'], ['department' => 1]));
        $products = array_map($this->ownProduct(...), [
            ['sku' => 'pistol'],
            ['sku' => Goods::upc('RIFLE')],
            ['sku' => 'CHANCE', 'global_unique_id' => Goods::upc('MUG')],
        ]);

        self::assertSame([true, true, false], $this->judged('needs_dealer', ...$products));
    }

    public function testUnknownsAmmunitionAndMagazinesStayWhatTheyAreWithoutTheirListingAndSupplier(): void
    {
        $departments = ['UPPER' => 41, 'AMMO' => 18, 'MAG' => 10, 'PLAIN' => 14];
        $this->supply(array_map(static fn (int $number) => ['department' => $number, 'upc' => ''], $departments));
        $this->list();
        $ids = array_map(fn (string $sku) => $this->product($sku)->get_id(), array_keys($departments));
        array_map(fn (string $sku) => $this->edit($sku, ['sku' => "OWN-{$sku}"]), array_keys($departments));
        $goods = [['firearms'], ['ammunition'], ['magazines'], []];

        $this->engine()->unlist($ids);
        $this->publish();
        self::assertSame($goods, $this->judged('goods', ...$ids));

        $this->engine()->removeSupplier('rsr');
        self::assertSame($goods, $this->judged('goods', ...$ids));
    }

    public function testTheSilenceOfTheOwnersTillLeavesTheirOwnProductAsItWas(): void
    {
        $this->supply(['RIFLE' => ['department' => 5], 'UPPER' => ['department' => 41]]);
        $this->connect('stores', ['kind' => 'stores']);
        $this->storesReport(['Main', 'MUG', 1], ['Main', 'RIFLE', 1], ['Main', 'UPPER', 1]);
        $own = fn (string $sku) => $this->ownProduct(['global_unique_id' => Goods::upc($sku)]);
        $products = array_map($own, ['MUG', 'RIFLE', 'UPPER']);

        self::assertSame([false, true, null], $this->judged('needs_dealer', ...$products));
        $this->upload('stores', "UPC,Category,Qty\n" . Goods::upc('MUG') . ",Magazines,4\n", ['kind' => 'stores']);
        $this->engine()->removeSupplier('stores');
        self::assertSame([false, true, null], $this->judged('needs_dealer', ...$products));
    }

    public function testWhatAProductWasListedAsDoesNotClearWhatItIsNow(): void
    {
        $id = $this->listed();
        $this->engine()->unlist([$id]);
        $this->supply(['UPPER' => ['department' => 41]]);

        $this->edit('A', ['global_unique_id' => Goods::upc('UPPER')]);

        self::assertSame([null], $this->judged('needs_dealer', $id));
    }

    public function testACopyOfAProductIsMarkedAsWhatTheOriginalIs(): void
    {
        $this->supply(['GUN' => ['department' => 1], 'CAN' => ['department' => 6], 'AMMO' => ['department' => 18]]);
        $this->listed();
        $this->list();
        $copy = fn (string $sku) => (new WC_Admin_Duplicate_Product())->product_duplicate($this->product($sku));
        $copies = array_map(static fn (string $sku) => $copy($sku)->get_id(), ['GUN', 'CAN', 'AMMO', 'A']);

        self::assertSame([['firearms'], ['firearms'], ['ammunition'], []], $this->judged('goods', ...$copies));
        self::assertSame(['dealer', 'nfa', 'ammunition'], array_column($this->engine()->shippingRules(), 'effect'));
    }

    public function testTheOwnerIsToldOnceASuppliersRestrictionsAreTooOldToSellBy(): void
    {
        self::rsr()->publish(Rsr::RESTRICTIONS, "GUN;\"ALL\";CA;S;Y\r\n", $this->now);
        $gun = $this->listed('GUN', ['department' => 1]);
        $notices = fn () => preg_grep('/Confirm the states/', $this->engine()->status()['problems']);
        self::assertSame([[[]], []], [$this->judged('blocks', $gun), $notices()]);

        $this->pass(30 * 24 * 60);

        self::assertSame('unconfirmed', $this->judged('blocks', $gun)[0][0]['code']);
        self::assertCount(1, $notices());
    }

    public function testTheOwnerIsToldOfListedGoodsThatMayNeedADealerUntilThatIsSettled(): void
    {
        $upper = $this->listed('UPPER', ['department' => 41]);
        $this->assertRefused('status', "whether product {$upper}");

        $this->succeeds("shipping add no-dealer --product={$upper}");

        $this->succeeds('status');
    }

    public function testTheOwnerIsLedFromListingAFirearmToSellingIt(): void
    {
        $this->lipseysPublishes(['sku' => 'GUN', 'type' => 'Rifle', 'ffl_required' => true]);
        $this->sync();
        self::assertSame([], $this->engine()->status()['problems']);
        $this->list();
        $licence = AtfList::licence(1, $this->now);
        $file = Spreadsheet::save((new AtfList([$licence => ['name' => '=ALDER GUNS']]))->xlsx());
        $check = "shipping check {$this->product('GUN')->get_id()} --state=TX --zip=78701 --dealer={$licence}";

        $this->assertRefused('status', 'has not been imported');
        self::assertSame([$licence], array_column($this->rows("dealers preview {$file}"), 'licence'));
        self::assertSame([1], array_column($this->rows("dealers import {$file}"), 'rows'));
        $this->assertRefused('status', 'Confirm the states that you ship firearms to');
        $this->assertRefused($check, 'could not be bought');
        $this->succeeds('shipping settings --firearms-states=TX,OK');
        $this->succeeds('status');
        self::assertSame(['dealer'], array_column($this->rows($check), 'destination'));

        $this->succeeds("dealers record {$licence} --preferred --no-copy-on-file");
        self::assertSame([true], array_column($this->rows('dealers list'), 'preferred'));
        self::assertStringContainsString("'=ALDER", $this->succeeds('dealers search TX alder guns --format=csv'));
        $this->assertRefused("dealers check {$licence} --state=OK", "buyer's state");

        $this->succeeds('shipping add block --goods=firearms --states=TX --note=Sorry.');
        self::assertStringContainsString('does not ship it to TX. Sorry.', $this->command($check)->stdout);
        $this->succeeds("shipping remove {$this->rows('shipping list')[0]['id']}");
        $this->succeeds($check);
    }

    /** @return array{int, int} The parent and its one variation. */
    private static function variable(array $props): array
    {
        $parent = new WC_Product_Variable();
        $parent->set_props($props + ['name' => 'Variable']);
        $variation = new WC_Product_Variation();
        $variation->set_parent_id($parent->save());

        return [$parent->get_id(), $variation->save()];
    }

    private function judged(string $field, int ...$products): array
    {
        $lines = array_map(static fn (int $id) => ['product_id' => $id], $products);
        $verdict = $this->engine()->checkCart(['lines' => $lines, 'address' => ['state' => 'TX', 'zip' => '78701']]);

        return array_column($verdict['lines'], $field);
    }
}
