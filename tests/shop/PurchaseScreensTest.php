<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use DOMXPath;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;

/** Purchase orders and the audit log in wp-admin, and the panel on an order. */
final class PurchaseScreensTest extends OrderingTestCase
{
    use Desk;

    private const MARKUP = '<img id=injected src=x>';

    public function testAnOrderIsApprovedShippedAndFoundInTheLog(): void
    {
        self::assertStringContainsString('No purchase orders yet', self::words($this->screen('purchases')));
        $this->engine()->updateSupplier('rsr', ['ordering' => 'approval']);
        $order = $this->paidOrder(['A' => 2]);
        $this->press($this->screen('purchases'), 'Check now')->json();

        $list = $this->screen('purchases');
        $view = $list->evaluate("string(//ul[contains(@class, 'subsubsub')]//a[@aria-current])");
        self::assertSame('Need you', $view);
        $forged = preg_replace('/_wpnonce=\w+/', '_wpnonce=0', self::target($list, 'Approve'));
        self::assertSame(403, $this->owner()->post($forged, [])->status);
        self::assertBooked([], self::$api);
        $this->press($list, 'Approve')->json();
        self::assertTurnedDown('has changed', $this->press($list, 'Approve'));
        self::assertCount(1, self::$api->books()->orders());

        self::assertTurnedDown('blank', $this->press($this->purchaseScreen(), 'Mark as shipped'));
        $parcel = ['supplyline' => ['tracking' => '1Z9', 'carrier' => self::MARKUP]];
        $this->press($this->purchaseScreen(), 'Mark as shipped', $parcel)->json();
        self::assertSame('completed', $this->reloaded($order)->get_status());
        $found = $this->screen('purchases', ['view' => 'all', 'search' => "#{$order->get_id()}"]);
        foreach ([$found, $this->purchaseScreen()] as $page) {
            self::assertStringContainsString(self::MARKUP . ' 1Z9', self::words($page));
        }

        $link = $this->screen('audit', ['order' => $order->get_id()])->evaluate('string(//tbody//a/@href)');
        $call = $this->owner()->open(wp_make_link_relative($link));
        self::assertStringContainsString($this->number(), self::words($call));
        self::assertTurnedDown('cannot be replayed', $this->press($call, 'Ask again'));
        self::assertStringContainsString('100.0%', self::words($this->screen('audit-report', ['since' => ''])));
    }

    public function testAnApprovalIsOfTheCostThatWasShown(): void
    {
        $this->engine()->updateSupplier('rsr', ['ordering' => 'approval']);
        $order = $this->paidOrder(['A' => 1]);
        $this->dispatch();
        $shown = $this->purchaseScreen();
        $this->changeQuantity($order, 5);
        $this->wait(10);

        self::assertTurnedDown('has changed', $this->press($shown, 'Approve'));
        self::assertBooked([], self::$api);
    }

    public function testAFirearmIsReceivedWithItsSerialNumberAndCollected(): void
    {
        $this->engine()->updateShippingSettings(self::ownStore());
        $order = $this->unpaidOrder(['GUN' => 2]);
        $order->update_meta_data('_supplyline_dealer', 'store');
        $order->payment_complete();
        $this->dispatch();
        $this->press($this->purchaseScreen(), 'Mark as placed', ['supplyline' => ['reference' => 'R-7']])->json();

        $receive = fn (array $fields) => $this->press($this->purchaseScreen(), 'Record goods received', [
            'supplyline' => $fields,
        ]);
        self::assertTurnedDown('1 serial numbers for 2 units', $receive(['quantity' => '2', 'serials' => 'S1']));
        $receive(['sku' => 'GUN', 'serials' => 'S1, 0'])->json();
        $this->press($this->purchaseScreen(), 'The buyer collected it')->json();

        $this->assertStates('done');
        self::assertSame('R-7', $this->purchase()['reference']);
        self::assertSame(['S1', '0'], $this->purchase()['lines'][0]['serials']);
    }

    public function testOrderingResumesAfterAMove(): void
    {
        $this->addPlugin("define('WP_ENVIRONMENT_TYPE', 'staging');");
        $paused = $this->screen('purchases');
        self::assertTurnedDown('paused', $this->press($paused, 'Check now'));

        $this->press($paused, 'This is the live site: resume ordering')->json();

        self::assertStringNotContainsString('paused', self::words($this->screen('purchases')));
    }

    /** @dataProvider orderStorages */
    public function testTheOrderScreenShowsItsPurchaseOrdersAndProfit(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $order = $this->paidOrder(['A' => 2]);
        $this->dispatch();
        $page = $this->owner()->open(wp_make_link_relative($order->get_edit_order_url()));

        $panel = self::words($page, 'supplyline-purchases');
        self::assertStringContainsString($this->number(), $panel);
        self::assertStringContainsString('Sold for$50.00Cost, with freight$40.00Card fee$1.75Profit$8.25', $panel);
        $this->press($page, 'Cancel purchase order')->json();
        $this->assertStates('cancelled');
        $list = $this->screen('purchases', ['view' => 'all']);
        self::assertSame($order->get_edit_order_url(), $list->evaluate("string(//td[@data-colname='Order']/a/@href)"));
    }

    private static function ownStore(): array
    {
        return [
            'store_licence' => '5-74-453-01-8K-00900',
            'store_name' => 'Alder Arms',
            'store_street' => '2 Test Ave',
            'store_city' => 'Dallas',
            'store_state' => 'TX',
            'store_zip' => '75201',
        ];
    }

    private function purchaseScreen(): DOMXPath
    {
        return $this->screen('purchase', ['number' => $this->number()]);
    }
}
