<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Shopper;

final class CheckoutTest extends OrderingTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        Shopper::openCheckout();
    }

    /**
     * @testWith ["classic", true]
     *           ["classic", false]
     *           ["block", true]
     *           ["block", false]
     */
    public function testACheckoutEndsAsACompletedOrderWithTracking(string $form, bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);

        self::assertNull($this->checkOut($form, 2));
        $this->runCron();
        self::assertSame([], self::$api->requests(), 'Plenty of fresh stock needs no call, and the order waits.');
        $this->cronAfter(31);
        self::assertBooked(['dropship: 2 A'], self::$api);
        $to = self::destination(self::$api);
        self::assertSame(['9 Oak Lane', 'Doe & Sons'], [$to['ShipAddress'], $to['ShipAddress2']]);

        self::$api->dock()->ship($this->number(), tracking: '700123');
        $this->cronAfter(35);
        $this->cronAfter(35);

        $order = wc_get_order($this->purchase()['order_id']);
        self::assertSame('completed', $order->get_status());
        $hasTracking = static fn (array $mail) => str_contains($mail['message'], 'Tracking: 700123');
        self::assertSame(['pat@example.com'], array_column(array_filter(self::$shop->mail(), $hasTracking), 'to'));
        self::assertSame([], $this->alerts());
    }

    /**
     * @testWith ["classic"]
     *           ["block"]
     */
    public function testLowStockIsCheckedLive(string $form): void
    {
        $this->supply(['A' => ['quantity' => 3]]);
        self::$api->warehouse()->set('A', 1);

        self::assertStringContainsString('only 1 of', (string) $this->checkOut($form, 2));
        self::assertSame([], wc_get_orders(['status' => 'processing']));

        self::assertNull($this->checkOut($form, 1));
    }

    public function testASupplierThatNeverAnswersBlocksNoSale(): void
    {
        $this->supply(['A' => ['quantity' => 3]]);
        self::$api->warehouse()->set('A', 0);
        self::$api->inject(Fault::StallAfterAcceptance, only: RsrDirectConnect::CHECK_CATALOG);

        self::assertNull($this->checkOut('block', 1));

        self::assertCount(1, $this->engine()->auditLog(['outcome' => 'unfinished'])['rows']);
    }

    public function testASupplierThatIsDownBlocksNoSaleAndIsLeftAloneForAMinute(): void
    {
        self::$api->warehouse()->set('A', 0);
        self::$api->inject(Fault::ServerError, 1);

        self::assertSame([], $this->available(9));
        self::assertSame([], $this->available(9));
        $this->pass(2);
        self::assertSame([0], $this->available(9));
    }

    public function testOnlyLowOrOldSupplierStockIsChecked(): void
    {
        self::$api->warehouse()->set('A', 0);
        self::assertSame([], $this->available(7));
        self::assertSame([], $this->engine()->checkStock([]));

        $this->engine()->updateSettings(['live_check_age' => 30]);
        $this->pass(31);
        $this->engine()->countShelf($this->product('A')->get_id(), 1);
        $this->publish();
        self::assertSame([], $this->available(1));
        self::assertSame([], self::$api->requests());

        self::assertSame([1], $this->available(2));
    }

    public function testUnitsSoldButNotYetOrderedComeOffTheLiveFigure(): void
    {
        $this->paidOrder(['A' => 6]);
        $this->publish();
        self::$api->warehouse()->set('A', 7);

        self::assertSame([1], $this->available(2));
    }

    public function testASilentSupplierDoesNotKeepAnotherFromAnswering(): void
    {
        $this->lipseysPublishes(['sku' => 'LA', 'upc' => Goods::upc('A'), 'cost' => '22.00']);
        $this->sync();
        self::lipseys()->warehouse()->set('LA', 1);
        self::$api->inject(Fault::StallAfterAcceptance, only: RsrDirectConnect::CHECK_CATALOG);

        self::assertSame([11], $this->available(12));
        self::assertCount(1, self::lipseys()->requests(Lipseys::VALIDATE_ITEM));
    }

    private function checkOut(string $form, int $units): ?string
    {
        $refusal = (new Shopper(self::$shop))->$form($this->product('A')->get_id(), $units);
        $this->startNewRequest();

        return $refusal;
    }

    private function cronAfter(int $minutes): void
    {
        $this->pass($minutes);
        $this->rsrPublishes();
        $this->runCron();
    }

    /** @return list<int> What can be had of A, if that is less than is wanted. */
    private function available(int $wanted): array
    {
        $cart = [['product_id' => $this->product('A')->get_id(), 'quantity' => $wanted]];

        return array_column($this->engine()->checkStock($cart), 'available');
    }
}
