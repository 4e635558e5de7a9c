<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Exception;
use Supplyline\Plugin\Shipping\Method;
use Supplyline\Tests\Extension\Refusals;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Shopper;
use WC_Shipping_Zone;
use WC_Shipping_Zones;

/** The shipping method, and the owner's own regulated goods. */
final class ShippingTest extends OrderingTestCase
{
    use Refusals;

    private const TARIFF = [
        'fees__buyer' => '8',
        'fees__dealer' => '20',
        'fees__store' => '3',
        'supplier_fees__shelf__buyer' => '5',
        'surcharges__handgun' => '10',
        'surcharges__signature' => '0.50',
    ];

    public function testTheRateIsThatOfThePurchaseOrdersThatFollow(): void
    {
        $this->engine()->countShelf($this->product('A')->get_id(), 1);
        $this->publish();
        $units = ['A' => 3, 'GUN' => 1];
        self::assertSame('43.50', $this->rate($units));

        $order = $this->unpaidOrder($units);
        $order->update_meta_data('_supplyline_dealer', self::LICENCE);
        $order->payment_complete();
        $this->dispatch();
        $route = static fn (array $it) => "{$it['supplier']} {$it['lane']}";
        self::assertSame(['shelf store', 'rsr buyer', 'rsr dealer'], array_map($route, $this->purchases()));
    }

    public function testWeightThresholdsAndTheChoiceOfDealerChangeTheRate(): void
    {
        $this->edit('A', ['weight' => '2']);
        $bands = ['weight_bands' => '5=4.00, 20=12'];
        self::assertSame(['8.00', '12.00'], [$this->rate(['A' => 2], $bands), $this->rate(['A' => 3], $bands)]);
        $free = ['free_from__buyer' => '50'] + $bands;
        self::assertSame(['8.00', '0.00'], [$this->rate(['A' => 1], $free), $this->rate(['A' => 3], $free)]);
        self::assertSame('13.50', $this->rate(['GUN' => 1], [], 'store'));
    }

    public function testAShopperPaysIt(): void
    {
        Shopper::openCheckout();
        $zone = new WC_Shipping_Zone();
        $zone->add_location('US', 'country');
        $zone->save();
        $this->configure($zone->add_shipping_method(Method::ID), self::TARIFF);
        self::assertNull((new Shopper(self::$shop))->classic($this->product('A')->get_id(), 1));
        $this->startNewRequest();
        self::assertEquals(8, current(wc_get_orders([]))->get_shipping_total());
    }

    public function testAnEngineThatFailsLeavesAFlatCharge(): void
    {
        self::$shop->database->query('INSERT INTO wp_supplyline_schema VALUES (999)');
        try {
            self::assertSame('8.00', $this->rate(['A' => 1]));
            self::assertSame('9.00', $this->rate(['A' => 1], ['supplier_fees__rsr__store' => '9']));
            self::assertSame('14.50', $this->rate(['A' => 1], ['flat' => '14.5']));
        } finally {
            self::$shop->database->query('DELETE FROM wp_supplyline_schema WHERE version = 999');
        }

        self::assertStringContainsString('Shipping rate', $this->takePluginLog());
        self::assertSame('8.00', $this->rate(['A' => 1], ['flat' => '14.5']));
    }

    /**
     * @testWith [5]
     *           [41]
     */
    public function testAnOwnProductWithTheBarcodeOfAFirearmOrAnUnknownWaitsForADealer(int $department): void
    {
        $this->supply(['RIFLE' => ['department' => $department]]);
        $this->ownProduct(['sku' => 'USED', 'global_unique_id' => Goods::upc('RIFLE')]);

        $this->paidOrder(['USED' => 1]);
        $this->dispatch();

        $this->assertNeedsOwner('Record the dealer');
    }

    public function testAnOwnProductWaitsForAnAgeThatWasNotAttested(): void
    {
        $knife = $this->ownProduct(['sku' => 'KNIFE']);
        $this->engine()->addShippingRule(['effect' => 'age', 'age' => 18, 'product' => $knife]);

        $this->paidOrder(['KNIFE' => 1]);
        $this->dispatch();

        $this->assertNeedsOwner('at least 18');
    }

    /** @dataProvider orderStorages */
    public function testAUsedGunLeavesTheStoreOnlyWithACopyOfTheLicence(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $gun = $this->ownProduct(['sku' => 'USED', 'regular_price' => '300']);
        $this->ownProduct(['sku' => 'MUG', 'regular_price' => '9']);
        $this->engine()->addShippingRule(['effect' => 'dealer', 'product' => $gun]);
        $this->paidOrder(['MUG' => 1]);
        $order = $this->unpaidOrder(['USED' => 1]);
        $order->update_meta_data('_supplyline_dealer', self::LICENCE);
        $order->payment_complete();
        $this->dispatch();
        $this->assertStates('in_store');
        $this->assertNeedsOwner('until you have a copy');
        $ship = fn () => $this->engine()->actOnPurchaseOrder($this->number(), 'ship', ['tracking' => '1Z']);
        self::assertRefused(Exception::class, 'until you have a copy', $ship);

        $this->engine()->recordDealer(self::LICENCE, ['copy_on_file' => true]);
        $ship();
        $this->dispatch();
        self::assertSame('completed', $this->reloaded($order)->get_status());
    }

    private function rate(array $units, array $tariff = [], string $dealer = self::LICENCE): string
    {
        $id = (new WC_Shipping_Zone(0))->add_shipping_method(Method::ID);
        $this->configure($id, $tariff + self::TARIFF);
        $contents = [];
        foreach ($units as $sku => $quantity) {
            $data = $this->product($sku);
            $contents[] = compact('data', 'quantity') + ['line_total' => (float) $data->get_price() * $quantity];
        }
        $package = compact('contents') + ['destination' => Shopper::ADDRESS, 'supplyline_dealer' => $dealer];

        return current(WC_Shipping_Zones::get_shipping_method($id)->get_rates_for_package($package))->get_cost();
    }

    private function configure(int $instance, array $tariff): void
    {
        update_option('woocommerce_' . Method::ID . "_{$instance}_settings", $tariff + ['title' => 'Shipping']);
    }
}
