<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Spreadsheet;
use WC_Order;
use WC_Shipping_Zone;

/** A licensed shop in Dallas, with ATF's list, where a holster, a pistol and a grip that California bans are sold. */
abstract class DealerTestCase extends OrderingTestCase
{
    protected const CALIFORNIA = ['city' => 'Fresno', 'state' => 'CA', 'postcode' => '93701'];
    protected const OKLAHOMA = ['city' => 'Tulsa', 'state' => 'OK', 'postcode' => '74103'];

    /** @var array<string, string> Licence numbers, by a word for each licensee. Cedar is preferred. */
    protected array $licences;

    protected function setUp(): void
    {
        parent::setUp();
        $this->supply(['GRIP' => ['name' => 'Birch Grip & Panel', 'restricted_states' => ['CA']]]);
        $this->list(['sku' => 'GRIP']);
        self::$api->warehouse()->stock($this->catalog);
        $this->edit('A', ['name' => 'Alder Holster']);
        $this->edit('GUN', ['name' => 'Alder Pistol 9mm']);
        $this->publish();
        $this->importDealers();
        update_option('woocommerce_cod_settings', ['enabled' => 'yes']);
        $this->offerShipping('flat_rate');
    }

    /** Returns the id of its rate. */
    protected function offerShipping(string $method): string
    {
        $instance = (new WC_Shipping_Zone(0))->add_shipping_method($method);
        delete_transient('wc_shipping_method_count');

        return "{$method}:{$instance}";
    }

    /** The checkout block's own kind of pickup. Returns the id of its rate. */
    protected function offerPickupLocation(): string
    {
        update_option('woocommerce_pickup_location_settings', ['enabled' => 'yes', 'title' => 'Pickup', 'cost' => '']);
        $address = ['address_1' => '2 Test Ave', 'city' => 'Dallas', 'state' => 'TX', 'postcode' => '75201'];
        update_option('pickup_location_pickup_locations', [
            ['name' => 'Counter', 'address' => $address + ['country' => 'US'], 'details' => '', 'enabled' => true],
        ]);

        return 'pickup_location:0';
    }

    protected function useClassicPages(): void
    {
        foreach (['cart', 'checkout'] as $page) {
            wp_update_post(['ID' => wc_get_page_id($page), 'post_content' => "[woocommerce_{$page}]"]);
        }
    }

    /** Made just now by PHP's clock, or WooCommerce would first ask a guest for their email address. */
    protected function orderToPay(string ...$skus): WC_Order
    {
        $order = $this->unpaidOrder(array_fill_keys($skus, 1));
        $order->set_date_created(time());
        $order->save();

        return $order;
    }

    /** @return list<WC_Order> */
    protected function paidOrders(): array
    {
        $this->startNewRequest();

        return wc_get_orders(['status' => ['processing', 'completed', 'on-hold']]);
    }

    protected function onlyPaidOrder(): WC_Order
    {
        self::assertCount(1, $this->paidOrders());

        return $this->paidOrders()[0];
    }

    /** Lets the order wait out its delay. */
    protected function placePurchases(): void
    {
        $this->dispatch();
        $this->wait(31);
    }

    private function importDealers(): void
    {
        $licensees = [
            'alder' => [24, '01', ['name' => 'ALDER GUNS & <AMMO>']],
            'birch' => [24, '01', ['name' => 'BIRCH ARMS', 'street' => '40 LAMAR BLVD', 'zip' => '78704']],
            'cedar' => [24, '02', ['name' => 'CEDAR PAWN', 'city' => 'WACO', 'zip' => '76701']],
            'lapsed' => [-1, '01', ['name' => 'LAPSED LLC']],
            'collector' => [24, '03', ['name' => 'COLLECTOR']],
            'tulsa' => [24, '01', ['name' => 'TULSA TRADING', 'city' => 'TULSA', 'state' => 'OK', 'zip' => '74103']],
            'own' => [24, '01', ['name' => 'OUTFITTERS LLC', 'city' => 'DALLAS', 'zip' => '75201']],
        ];
        $list = [];
        foreach ($licensees as $word => [$months, $type, $fields]) {
            $this->licences[$word] = AtfList::licence(count($list) + 1, $this->now, $months, $type);
            $list[$this->licences[$word]] = $fields;
        }
        $engine = $this->engine();
        $engine->importDealers(Spreadsheet::save((new AtfList($list))->csv()));
        $engine->recordDealer($this->licences['cedar'], ['preferred' => true, 'copy_on_file' => true]);
        $engine->updateShippingSettings([
            'firearms_states' => 'all',
            'store_licence' => $this->licences['own'],
            'store_name' => 'Supplyline Outfitters',
            'store_street' => '2 Test Ave',
            'store_city' => 'Dallas',
            'store_state' => 'TX',
            'store_zip' => '75201',
        ]);
    }
}
