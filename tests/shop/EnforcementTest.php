<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Checkout\Wording;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\DealerTestCase;
use Supplyline\Tests\Shop\Fixture\Routes;
use Supplyline\Tests\Shop\Fixture\Shopper;

/** What is refused before the money is taken, whatever a request says. */
final class EnforcementTest extends DealerTestCase
{
    use Routes;

    private const GRIP_BLOCKED = '"Birch Grip & Panel" cannot be ordered. It cannot be shipped to California.';

    /** @dataProvider routes */
    public function testAFirearmNeedsADealerWhoCanTakeIt(string $route): void
    {
        $this->fillBasket($route, 'GUN', 'A');

        $this->assertRefusal('choose a licensed dealer', $this->pay($route));
        foreach (
            [
                $this->licences['lapsed'] => 'has lapsed',
                $this->licences['collector'] => 'allows no transfers',
                $this->licences['tulsa'] => 'must be in Texas',
                AtfList::licence(777, $this->now) => 'is not on the ATF list',
                'my door' => '"my door" is not a licence number',
            ] as $dealer => $reason
        ) {
            $this->assertRefusal($reason, $this->pay($route, ['dealer' => $dealer]));
        }
        self::assertNotNull($this->pay($route, ['dealer' => ['store']]));
        $this->assertRefusal('must be in Oklahoma', $this->pay($route, ['dealer' => 'store'], self::OKLAHOMA));

        self::assertNull($this->pay($route, ['dealer' => strtolower(str_replace('-', '', $this->licences['cedar']))]));
        $order = $this->onlyPaidOrder();
        self::assertSame($this->licences['cedar'], $order->get_meta('_supplyline_dealer'));
        self::assertSame(
            ['CEDAR PAWN', '1 SAMPLE RD', 'WACO', 'TX', '76701', '5125550100', $this->licences['cedar']],
            array_values($order->get_meta('_supplyline_dealer_details')),
        );
    }

    /** @dataProvider routes */
    public function testADealerWhoTakesNoTransfersIsRefusedAtTheLastCheck(string $route): void
    {
        self::$api->answerForDealers('N');
        $this->fillBasket($route, 'GUN');

        $this->assertRefusal('does not accept transfers', $this->pay($route, ['dealer' => $this->licences['alder']]));
        self::assertNull($this->pay($route, ['dealer' => 'store']));
    }

    /** @dataProvider routes */
    public function testABlockedLineIsNamedAndTheShippingAddressIsTheOneThatCounts(string $route): void
    {
        $this->fillBasket($route, 'A', 'GRIP');

        $refusal = $this->pay($route, shipTo: self::CALIFORNIA);
        $this->assertRefusal(self::GRIP_BLOCKED, $refusal);
        self::assertStringNotContainsString('Holster', $refusal);
        $this->assertRefusal(self::GRIP_BLOCKED, $this->pay($route, billTo: self::CALIFORNIA));
        $this->assertRefusal('not a ZIP code in Texas', $this->pay($route, shipTo: ['postcode' => '93701']));

        self::assertNull($this->pay($route, ['dealer' => 'store'], shipTo: [], billTo: self::CALIFORNIA));
        self::assertFalse($this->onlyPaidOrder()->meta_exists('_supplyline_dealer'));
    }

    /** @dataProvider routes */
    public function testAnAgeIsAttestedWhereARuleAsks(string $route): void
    {
        $this->engine()->addShippingRule(['effect' => 'age', 'age' => 21, 'product' => $this->product('A')->get_id()]);
        $this->fillBasket($route, 'A');

        $this->assertRefusal('at least 21', $this->pay($route));
        $this->assertRefusal('at least 21', $this->pay($route, ['age' => 18]));
        $this->assertRefusal('at least 21', $this->pay($route, ['age' => 277]));

        self::assertNull($this->pay($route, ['age' => 21]));
        self::assertSame('21', $this->onlyPaidOrder()->get_meta('_supplyline_age'));
    }

    /** @dataProvider routes */
    public function testOnlyOrdinaryGoodsAreSoldWhenTheEngineFails(string $route): void
    {
        $this->fillBasket($route, 'GUN');
        // As for tables from a newer release, every call of the engine's now throws.
        self::$shop->database->query('INSERT INTO wp_supplyline_schema VALUES (999)');
        try {
            $refusal = $this->pay($route, ['dealer' => $this->licences['alder']]);
            $this->assertRefusal('We cannot sell it just now', $refusal);
            self::assertSame(1, substr_count($refusal, 'cannot be ordered'));
            self::assertSame(503, self::$shop->get('/wp-json/supplyline/v1/dealers?state=TX')->status);

            $this->fillBasket($route, 'A');
            self::assertNull($this->pay($route));
        } finally {
            self::$shop->database->query('DELETE FROM wp_supplyline_schema WHERE version = 999');
        }

        self::assertStringContainsString('Shipping check', $this->takePluginLog());
    }

    /** @dataProvider cartRoutes */
    public function testAVirtualCartIsJudgedAtItsBillingAddress(string $route): void
    {
        $this->edit('GRIP', ['virtual' => true]);
        $this->fillBasket($route, 'GRIP');

        $this->assertRefusal(self::GRIP_BLOCKED, $this->pay($route, shipTo: [], billTo: self::CALIFORNIA));
        self::assertNull($this->pay($route, shipTo: self::CALIFORNIA));
    }

    /**
     * @testWith ["classic", "local_pickup"]
     *           ["api", "local_pickup"]
     *           ["api", "pickup_location"]
     */
    public function testAFirearmThatIsCollectedNeedsNoDealerAndGoesToTheStore(string $route, string $method): void
    {
        $rate = $method === 'local_pickup' ? $this->offerShipping($method) : $this->offerPickupLocation();
        $this->fillBasket($route, 'GUN');
        $this->shopper->storeApi('cart/update-customer', ['shipping_address' => Shopper::ADDRESS]);
        $cart = $this->shopper->storeApi('cart/select-shipping-rate', ['rate_id' => $rate]);
        self::assertFalse($cart['extensions']['supplyline']['needs_dealer']);

        self::assertNull($this->pay($route));

        $this->dispatch();
        self::assertSame(['store'], array_column($this->purchases(), 'lane'));
    }

    /** @dataProvider cartRoutes */
    public function testACartThatIsOnlyPartlyCollectedIsJudgedAsShippedTooAndComesThroughTheStore(string $route): void
    {
        $rate = $this->offerShipping('local_pickup');
        $this->addPlugin('add_filter("woocommerce_cart_shipping_packages", fn ($packages) => array_map(
            fn ($line) => ["contents" => $line] + $packages[0],
            array_chunk($packages[0]["contents"], 1, true),
        ));');
        $this->fillBasket($route, 'GUN', 'A', 'GRIP');
        $this->shopper->storeApi('cart/update-customer', ['shipping_address' => Shopper::ADDRESS]);
        $this->shopper->storeApi('cart/select-shipping-rate', ['package_id' => 1, 'rate_id' => $rate]);

        $this->assertRefusal(self::GRIP_BLOCKED, $this->pay($route, shipTo: self::CALIFORNIA));
        $this->assertRefusal('choose a licensed dealer', $this->pay($route));
        self::assertNull($this->pay($route, ['dealer' => $this->licences['alder']]));

        self::assertCount(3, $this->onlyPaidOrder()->get_shipping_methods());
        $this->dispatch();
        self::assertSame(['store'], array_unique(array_column($this->purchases(), 'lane')));
    }

    public function testALineThatIsBlockedTwiceOverIsRefusedOnce(): void
    {
        $this->engine()->addShippingRule(['effect' => 'block', 'states' => 'CA']);
        $this->fillBasket('api', 'GRIP');

        self::assertSame(1, substr_count($this->pay('api', shipTo: self::CALIFORNIA), 'cannot be ordered'));
    }

    /** @dataProvider cartRoutes */
    public function testTheOrderIsJudgedAsAnotherPluginLeavesIt(string $route): void
    {
        $this->addPlugin('foreach (["checkout_create_order", "store_api_checkout_update_order_from_request"] as $hook) {
            add_action("woocommerce_{$hook}", fn ($order) => $order->set_shipping_address(
                ["state" => "CA", "postcode" => "93701"],
            ));
        }');
        $this->fillBasket($route, 'GRIP');

        $this->assertRefusal(self::GRIP_BLOCKED, $this->pay($route));
    }

    /** @dataProvider cartRoutes */
    public function testAnOrderThatIsReusedKeepsNoEarlierChoice(string $route): void
    {
        $only = ['product' => $this->product('A')->get_id(), 'states' => 'OK'];
        $this->engine()->addShippingRule(['effect' => 'dealer'] + $only);
        $this->engine()->addShippingRule(['effect' => 'age', 'age' => 21] + $only);
        $this->addPlugin('add_filter("woocommerce_cod_process_payment_order_status", fn ($status, $order)
            => $order->get_shipping_state() === "OK" ? throw new Exception("Declined.") : $status, 10, 2);');
        $this->fillBasket($route, 'A');
        $choice = ['dealer' => $this->licences['tulsa'], 'age' => 21];
        $this->assertRefusal('Declined.', $this->pay($route, $choice, self::OKLAHOMA));
        [$declined] = wc_get_orders([]);
        self::assertSame($choice['dealer'], $declined->get_meta('_supplyline_dealer'));

        // WooCommerce cannot renew a reservation of stock while the clock stands still.
        $this->pass(1);
        self::assertNull($this->pay($route, $choice));

        $order = $this->onlyPaidOrder();
        self::assertSame($declined->get_id(), $order->get_id());
        self::assertSame([], preg_grep('/^_supplyline_(dealer|age)/', wp_list_pluck($order->get_meta_data(), 'key')));
    }

    public function testAFirearmWhoseProductWasDeletedStillNeedsADealer(): void
    {
        $this->fillBasket('pay', 'GUN');
        $this->product('GUN')->delete(true);

        $this->assertRefusal('choose a licensed dealer', $this->pay('pay'));
    }

    public function testTheCartSaysWhatIsNeededAndForgetsItAfterTheOrder(): void
    {
        $this->fillBasket('api', 'GUN', 'GRIP');
        $send = fn (string $route, array $fields) => $this->shopper->storeApi("cart/{$route}", $fields);

        $cart = $send('update-customer', ['shipping_address' => ['state' => 'CA']]);
        self::assertSame([], $cart['errors'], 'Without a ZIP code the state may be only a guess.');
        $cart = $send('update-customer', ['shipping_address' => self::CALIFORNIA]);
        self::assertSame([esc_html(self::GRIP_BLOCKED)], array_column($cart['errors'], 'message'));

        $needs = $send('update-customer', ['shipping_address' => Shopper::ADDRESS])['extensions']['supplyline'];
        self::assertSame([true, 'TX'], [$needs['needs_dealer'], $needs['state']]);
        self::assertSame([true, false], array_column($needs['lines'], 'to_dealer'));
        self::assertSame(['dealer_missing'], array_column($needs['problems'], 'code'));

        $cart = $send('extensions', ['namespace' => 'supplyline', 'data' => ['dealer' => 'store']]);
        self::assertSame('Supplyline Outfitters', $cart['extensions']['supplyline']['dealer']['name']);
        self::assertNull($this->pay('api'));
        self::assertSame('store', $this->onlyPaidOrder()->get_meta('_supplyline_dealer'));

        $cart = $send('add-item', ['id' => $this->product('GUN')->get_id()]);
        self::assertNull($cart['extensions']['supplyline']['dealer']);
    }

    public function testThePublicSearchIsBoundedAndKeepsTheOwnersRecords(): void
    {
        $search = static fn (string $query) => self::$shop->get("/wp-json/supplyline/v1/dealers?{$query}");

        self::assertSame(
            ['choice', 'preferred', 'name', 'street', 'city', 'state', 'zip', 'phone', 'licence'],
            array_keys($search('state=TX&search=cedar')->json()['dealers'][1]),
        );
        foreach (['', 'state=ZZ', 'state[]=TX', 'state=TX&search=' . str_repeat('x', 101)] as $query) {
            self::assertSame(400, $search($query)->status, $query);
        }
        self::assertSame(200, $search('state=TX&search=%FF%27%25')->status);

        $this->engine()->importDealers(Spreadsheet::save(AtfList::generate(400, $this->now)->csv()));
        $page = $search('state=TX&limit=100')->json();
        self::assertSame([20, true], [count($page['dealers']), $page['more']]);
    }

    public function testAReasonThatThePluginDoesNotKnowIsGivenInTheEnginesWords(): void
    {
        self::assertSame('It is new.', Wording::of(['code' => 'new', 'text' => 'It is new.']));
    }

    private function assertRefusal(string $reason, ?string $refusal): void
    {
        self::assertStringContainsString($reason, $refusal ?? 'It was accepted.');
        self::assertSame([], $this->paidOrders());
    }
}
