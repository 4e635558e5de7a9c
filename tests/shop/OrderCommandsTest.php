<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;

final class OrderCommandsTest extends OrderingTestCase
{
    use Commands;

    public function testAFirearmIsGivenItsDealerApprovedAndTracked(): void
    {
        $this->engine()->updateSupplier('rsr', ['ordering' => 'approval']);
        $order = $this->paidOrder(['GUN' => 1]);

        $this->succeeds('order dispatch');
        [$row] = $this->rows("order list --needs-owner --order={$order->get_id()}");
        self::assertStringContainsString('Record the dealer', $row['needs']);
        $this->assertRefused("order dealer {$order->get_id()} 12345", 'not a licence number');
        $this->succeeds("order dealer {$order->get_id()} 162037018k00042");
        $this->succeeds("order approve {$row['number']}");
        self::assertSame(self::LICENCE, self::destination(self::$api)['ShipFFL']);

        self::$api->dock()->ship($row['number'], tracking: '701', serials: ['GUN' => ['SN1']]);
        $this->wait(100);
        $shown = $this->succeeds("order get {$row['number']}");
        self::assertMatchesRegularExpression('/\t701\w*\tSN1\n.*you approved it/s', $shown);
        self::assertSame(1, $this->countNotes($order, 'SN1'));
        self::assertSame(1, $this->countNotes($order, 'licensed dealer. Tracking: 701', 'customer'));
    }

    public function testGoodsPassThroughTheStoreAndTheBuyerSeesOnlyTheOutboundParcel(): void
    {
        $this->engine()->updateSupplier('rsr', ['lanes' => 'store']);
        $order = $this->placedOrder(['A' => 2]);
        self::$api->dock()->ship($this->number(), tracking: 'INBOUND');
        $this->wait(100);

        $this->succeeds("order receive {$this->number()} --sku=A --quantity=2 --serials=1,2");
        $this->succeeds("order ship {$this->number()} --tracking=9400 --carrier=USPS");

        self::assertSame('completed', $this->reloaded($order)->get_status());
        self::assertSame(1, $this->countNotes($order, 'INBOUND'));
        self::assertSame(0, $this->countNotes($order, 'INBOUND', 'customer'));
        self::assertSame(1, $this->countNotes($order, 'USPS 9400', 'customer'));
    }

    public function testTheOwnerSteersAPurchaseOrderByHand(): void
    {
        $this->engine()->updateSupplier('rsr', ['lanes' => 'store']);
        self::$api->inject(Fault::LoginRefused);
        $order = $this->placedOrder(['A' => 2]);

        $this->succeeds("order retry {$this->number()}");
        self::assertCount(2, self::$api->requests());
        $this->succeeds("order cancel {$this->number()}");
        $this->succeeds("order reroute {$this->number()} --supplier=rsr");
        $this->succeeds("order mark-placed {$this->number()} --reference=77");
        $this->refund($order, 1, restock: false);
        $this->succeeds("order dismiss {$this->number()}");
        $this->succeeds("order receive {$this->number()}");
        $this->succeeds("order collected {$this->number()}");

        self::assertSame('77', $this->rows("order get {$this->number()}")[0]['reference']);
        self::assertSame('completed', $this->reloaded($order)->get_status());
    }

    public function testACopyOfTheSiteDoesNothingUntilTheOwnerSaysSo(): void
    {
        $shipped = $this->placedOrder(['A' => 1]);
        self::$api->dock()->ship($this->number());
        $this->paidOrder(['A' => 2]);
        $this->paidOrder(['GUN' => 1]);
        $this->engine()->dispatch();

        self::$shop->wp('search-replace', self::$shop->url, 'http://staging.test', '--all-tables')->orFail();
        wp_cache_flush();
        self::$shop->clearLogs();
        self::$api->clearLog();
        $this->pass(70);
        $this->assertRefused('order dispatch', 'taken for a copy');
        $this->assertRefused("order cancel {$this->number()}", 'taken for a copy');
        self::assertSame([[], []], [self::$api->log(), self::$shop->mail()]);
        self::assertSame('processing', $this->reloaded($shipped)->get_status());

        $this->succeeds('order resume --yes');
        $this->succeeds('order dispatch');
        self::assertSame('completed', $this->reloaded($shipped)->get_status());
        self::assertStringContainsString('may have been ordered already', $this->purchases()[1]['needs']);
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testTheAuditLogIsListedShownReplayedAndReported(): void
    {
        $id = $this->placedOrder(['A' => 1])->get_id();
        $this->wait(61);

        $calls = $this->rows("audit list --order={$id} --supplier=rsr --outcome=ok --since=2025-06-16 --limit=5");
        self::assertSame(['check-order', 'place-order'], array_column($calls, 'operation'));
        self::assertStringContainsString('"Password":"[secret]"', $this->succeeds("audit show {$calls[1]['id']}"));
        self::assertSame(['ok'], array_column($this->rows("audit replay {$calls[0]['id']}"), 'outcome'));
        $this->assertRefused("audit replay {$calls[1]['id']}", 'cannot be replayed');
        self::assertStringContainsString('3 minutes, worth $1.00', $this->succeeds('audit report'));
    }
}
