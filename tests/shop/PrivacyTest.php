<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Shopper;
use WC_Privacy_Erasers;

final class PrivacyTest extends OrderingTestCase
{
    /** @dataProvider orderStorages */
    public function testTheAuditLogIsExportedAndErasedForItsBuyerAlone(bool $inTables): void
    {
        $this->storeOrdersInTables($inTables);
        $this->placedOrder(['A' => 1]);
        $export = apply_filters('wp_privacy_personal_data_exporters', [])['supplyline']['callback'];
        $erase = current(apply_filters('wp_privacy_personal_data_erasers', []))['callback'];

        self::assertSame([], $export('lee@example.com', 1)['data']);
        self::assertFalse($erase('lee@example.com', 1)['items_removed']);
        self::assertStringContainsString('12 Elm Street', json_encode($export(Shopper::ADDRESS['email'], 1)));

        self::assertTrue($erase(Shopper::ADDRESS['email'], 1)['items_removed']);
        self::assertSame([], $this->engine()->auditLog(['contains' => 'Elm'])['rows']);
    }

    public function testAnonymisingAnOrderErasesItsCalls(): void
    {
        $order = $this->placedOrder(['A' => 1]);
        self::assertCount(1, $this->engine()->auditLog(['contains' => 'Elm'])['rows']);

        WC_Privacy_Erasers::remove_order_personal_data($order);

        self::assertSame([], $this->engine()->auditLog(['contains' => 'Elm'])['rows']);
    }
}
