<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Shipping\Method;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Browser;
use WC_Shipping_Zone;

/** Dealers, shipping rules and shipping charges in wp-admin. */
final class DealerScreensTest extends SuppliedShopTestCase
{
    use Desk;

    private const MARKUP = '<IMG ID=INJECTED SRC=X>';

    public function testADealerIsFoundPreferredAndPutOnFile(): void
    {
        [$licence, $collector] = [AtfList::licence(1, $this->now), AtfList::licence(2, $this->now, type: '03')];
        $list = new AtfList([$licence => ['name' => self::MARKUP], $collector => []]);
        $this->engine()->importDealers(Spreadsheet::save($list->csv()));
        $facts = fn () => wp_array_slice_assoc($this->engine()->dealer($licence), ['preferred', 'copy_on_file']);

        $found = $this->screen('dealers', ['state' => 'TX', 'search' => '78701']);
        self::assertStringContainsString(self::MARKUP, self::words($found));
        $this->press($found, 'Prefer')->json();
        $this->press($found, 'Record a copy on file', ['licence' => $licence])->json();
        self::assertSame(['preferred' => true, 'copy_on_file' => true], $facts());
        $this->press($this->screen('dealers'), 'Forget')->json();
        self::assertSame(['preferred' => true, 'copy_on_file' => false], $facts());

        $refused = $this->screen('dealers', ['state' => 'TX', 'search' => $collector]);
        $reason = $refused->evaluate("string(//div[@class = 'notice notice-error inline'])");
        self::assertStringContainsString($collector, $reason);
    }

    public function testTheStoreIsSavedWholeAndItsLicenceCanBeTakenAway(): void
    {
        $save = fn (array $fields) => $this->press($this->screen('store'), 'Save changes', $fields);
        $licence = ['store_licence' => AtfList::licence(9, $this->now)];
        $address = ['store_name' => 'Alder Arms', 'store_street' => '2 Test Ave', 'store_city' => 'Dallas']
            + ['store_state' => 'TX', 'store_zip' => '75201'];

        self::assertTurnedDown('Give all of Name, Street', $save($licence));
        $save($licence + $address)->json();
        self::assertSame('Alder Arms', $this->engine()->dealer('store')['name']);
        $save(['store_licence' => ''] + $address)->json();
        self::assertNull($this->engine()->shippingSettings()['store_licence']);
    }

    public function testStatesAndRulesDecideATrialCart(): void
    {
        $product = $this->ownProduct(['name' => 'Spare & drum']);
        $add = fn (array $rule) => $this->press($this->screen('shipping-rules'), 'Add rule', $rule);
        $cart = ['products' => [$product], 'state' => 'TX', 'zip' => '78701'];
        $verdict = fn () => $this->press($this->screen('try-cart'), 'Try it', $cart)->json()['html'];
        $confirm = fn (array $states) => $this->owner()->post(
            str_replace('firearms', 'magazines', self::target($this->screen('shipping'), 'Confirm these states')),
            compact('states'),
        )->json();

        self::assertTurnedDown('everything everywhere', $add(['effect' => 'block']));
        $add(['effect' => 'magazines', 'product' => [$product]])->json();
        self::assertStringContainsString('could not be bought', $verdict());
        $confirm(['TX', 'PR']);
        self::assertStringContainsString('could be bought', $verdict());

        $add(['effect' => 'block', 'states' => ['TX'], 'note' => self::MARKUP])->json();
        self::assertStringContainsString(esc_html(self::MARKUP), $verdict());
        $rules = $this->screen('shipping-rules');
        self::assertStringContainsString('Spare & drum', self::words($rules));
        $this->press($rules, 'Remove')->json();
        self::assertCount(1, $this->engine()->shippingRules());
        $confirm([]);
        self::assertSame([], $this->engine()->shippingSettings()['magazines_states']);
    }

    public function testTheShippingMethodHasEachSuppliersFeesAndKeepsOutABadAmount(): void
    {
        $this->rsrPublishes();
        $instance = (new WC_Shipping_Zone(0))->add_shipping_method(Method::ID);
        $path = "/wp-admin/admin.php?page=wc-settings&tab=shipping&instance_id={$instance}";
        $shown = Browser::fields($this->owner()->open($path), 'mainform');
        [$fee, $own] = ['woocommerce_supplyline_fees__buyer', 'woocommerce_supplyline_supplier_fees__rsr__dealer'];
        self::assertArrayHasKey($own, $shown);
        $this->owner()->post($path, [$fee => '8', 'save' => 'Save'] + $shown);

        $typed = [$fee => '-1', 'woocommerce_supplyline_weight_bands' => '5 lb is 4', $own => '12.50'];
        $page = $this->owner()->post($path, $typed + ['save' => 'Save'] + $shown);

        self::assertStringContainsString('“Each shipment to the buyer” was left as it was', $page->body);
        self::assertStringContainsString('5 lb is 4&quot; is not a weight', $page->body);
        $saved = Browser::fields($this->owner()->open($path), 'mainform');
        self::assertSame(['8', '12.50'], [$saved[$fee], $saved[$own]]);
    }
}
