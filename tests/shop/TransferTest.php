<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Orders\Transfer;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\DealerTestCase;
use Supplyline\Tests\Shop\Fixture\Routes;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Support\Browser;
use WC_Order;
use WC_Privacy_Erasers;
use WC_Privacy_Exporters;

/** The dealer on an order, after the checkout. */
final class TransferTest extends DealerTestCase
{
    use Commands;
    use Routes;

    /** @dataProvider orderStorages */
    public function testTheDealerIsShownInEmailsAndInMyAccount(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        update_option('woocommerce_new_order_settings', ['enabled' => 'yes', 'email_type' => 'plain']);
        $order = $this->bought();

        $mail = array_column(self::$shop->mail(), 'message', 'to');
        self::assertStringContainsString('ALDER GUNS &amp; &lt;AMMO&gt;', $mail['pat@example.com']);
        self::assertStringContainsString('from this dealer: Alder Pistol 9mm.', $mail['pat@example.com']);
        self::assertStringContainsString("1 SAMPLE RD\nAUSTIN, TX 78701\n(512) 555-0100", $mail['owner@example.com']);
        self::assertStringContainsString('ALDER GUNS & ', $mail['owner@example.com']);

        $order->set_customer_id(1);
        $order->save();
        $page = (new Browser(self::$shop))->open(wp_make_link_relative($order->get_view_order_url()));
        self::assertStringContainsString(
            'ALDER GUNS & <AMMO>',
            $page->evaluate('string(//*[contains(@class, "supplyline-transfer")])'),
        );
    }

    /** @dataProvider orderStorages */
    public function testTheOwnerChangesTheDealerUntilTheFirearmIsSent(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        [$order, $owner] = [$this->bought(), new Browser(self::$shop)];
        $this->dispatch();
        $screen = '/wp-admin/'
            . ($inTables ? 'admin.php?page=wc-orders&action=edit&id=' : 'post.php?action=edit&post=');
        $open = static fn () => $owner->open($screen . $order->get_id());
        $form = Browser::fields($open(), $inTables ? 'order' : 'post');
        $save = function (array $fields) use ($owner, $screen, $order, $form, $inTables): string {
            $owner->post($inTables ? $screen . $order->get_id() : '/wp-admin/post.php', $fields + $form);

            return $this->reloaded($order)->get_meta(Transfer::DEALER);
        };
        ['alder' => $alder, 'birch' => $birch] = $this->licences;

        self::assertSame($alder, $save(['supplyline_new_dealer' => $birch, 'supplyline_dealer_nonce' => 'stale']));
        self::assertSame($alder, $save(['supplyline_new_dealer' => $this->licences['lapsed']]));
        self::assertStringContainsString('lapsed on', $open()->evaluate('string(//*[@id="woocommerce_errors"])'));
        self::assertSame($birch, $save(['supplyline_new_dealer' => $birch]));
        self::assertSame($birch, $save([]));
        self::assertSame(1, $this->countNotes($order, "It was {$alder}"));

        $this->placePurchases();
        self::assertSame([$birch], array_values(array_filter(array_map(
            static fn (array $booked) => $booked['destination']['ShipFFL'] ?? null,
            self::$api->books()->orders(),
        ))));
        self::assertSame($birch, $save(['supplyline_new_dealer' => $alder]));
        self::assertMatchesRegularExpression(
            '/BIRCH ARMS.*at least 21.*cannot be changed/s',
            $open()->evaluate('string(//*[@id="supplyline-transfer"])'),
        );
    }

    public function testTheCommandKeepsTheSameRules(): void
    {
        $order = $this->bought();
        $change = "order dealer {$order->get_id()}";

        $this->assertRefused("{$change} {$this->licences['tulsa']}", "buyer's state");
        $this->succeeds("{$change} Store");
        self::assertSame('store', $this->reloaded($order)->get_meta(Transfer::DEALER));
        $this->succeeds("{$change} {$this->licences['cedar']}");
        self::assertSame('CEDAR PAWN', $this->reloaded($order)->get_meta(Transfer::DETAILS)['name']);

        $this->placePurchases();
        $this->assertRefused("{$change} store", 'have been sent');
    }

    public function testThePayPageKeepsTheOrdersDealerAndCannotChangeOneWhoHasTheGoods(): void
    {
        $this->order = $this->bought();
        $this->placePurchases();
        $this->reloaded($this->order)->update_status('pending');

        self::assertStringContainsString('no longer be changed', $this->pay('pay', ['dealer' => 'store']));
        self::assertNull($this->pay('pay'));
        self::assertSame($this->licences['alder'], $this->onlyPaidOrder()->get_meta(Transfer::DEALER));
    }

    public function testThePayPageDoesNotAskForAnAddressThatItCannotTake(): void
    {
        $this->fillBasket('pay', 'GRIP');

        $refusal = $this->pay('pay', billTo: ['address_1' => '', 'state' => '', 'postcode' => '']);

        self::assertStringContainsString('no full address. Please contact us', (string) $refusal);
    }

    public function testThePayPageChecksLiveWhatTheOrderHasNotTakenFromStock(): void
    {
        $this->supply(['A' => ['quantity' => 2]]);
        self::$api->warehouse()->set('A', 0);
        $this->fillBasket('pay', 'A');
        self::assertStringContainsString('sold out. Please contact us', (string) $this->pay('pay'));

        $this->pass(2);
        self::$api->warehouse()->set('A', 1);
        wc_reduce_stock_levels($this->order->get_id());
        $this->publish();
        self::assertNull($this->pay('pay'));
    }

    /** @dataProvider orderStorages */
    public function testBothAreExportedAndTheAgeIsErased(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $order = $this->bought();

        $export = WC_Privacy_Exporters::order_data_exporter(Shopper::ADDRESS['email'], 1)['data'][0]['data'];
        $export = array_column($export, 'value', 'name');
        self::assertSame(21, $export['Attested age']);
        self::assertStringContainsString($this->licences['alder'], $export['Licensed dealer']);

        WC_Privacy_Erasers::remove_order_personal_data($order);
        $order = $this->reloaded($order);
        self::assertSame([null, $this->licences['alder']], [Transfer::age($order), Transfer::dealer($order)->choice]);
    }

    private function bought(): WC_Order
    {
        $this->engine()->addShippingRule(['effect' => 'age', 'age' => 21, 'goods' => 'firearms']);
        $this->fillBasket('api', 'GUN', 'A');
        self::assertNull($this->pay('api', ['dealer' => $this->licences['alder'], 'age' => 21]));

        return $this->onlyPaidOrder();
    }
}
