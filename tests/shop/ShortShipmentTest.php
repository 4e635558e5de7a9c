<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Styles;

final class ShortShipmentTest extends OrderingTestCase
{
    use Styles;

    public function testAnOrderThatANoticeCompletedTooSoonIsOpenUntilTheRestHasShipped(): void
    {
        $this->listedStyle();
        $this->engine()->updateSupplier('promo', ['ordering' => 'automatic']);
        $order = $this->placedOrder(['TEE-RED-M' => 2, 'TEE-RED-L' => 1]);
        $first = $this->number();
        self::promo()->dock()->ship($first);
        self::promo()->showStatus($first, 'TEE-RED-', ['confirmed', ['M' => [2, 0], 'L' => [1, 0]]]);
        $this->wait(130);
        self::assertSame('completed', $this->reloaded($order)->get_status());

        self::promo()->showStatus($first, 'TEE-RED-', ['complete', ['M' => [2, 2], 'L' => [1, 0]]]);
        $this->wait(130);
        self::assertSame('processing', $this->reloaded($order)->get_status());
        $this->assertSells('TEE-RED-L', '6.25', 99);

        $this->engine()->actOnPurchaseOrder($first, 'reroute', ['supplier' => 'promo']);
        $this->wait(130);
        self::assertSame(['1 × TEE-RED-L', 'placed'], [$this->purchase()['contents'], $this->purchase()['state']]);
        self::assertSame('processing', $this->reloaded($order)->get_status());

        self::promo()->dock()->ship($this->number());
        $this->wait(130);
        self::assertSame('completed', $this->reloaded($order)->get_status());
    }

    protected function sleep(int $minutes): void
    {
        parent::sleep($minutes);
        self::promo()->clock()->set($this->now);
    }
}
