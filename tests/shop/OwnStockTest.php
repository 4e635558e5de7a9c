<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;

final class OwnStockTest extends OrderingTestCase
{
    use Uploads;

    public function testOwnStockIsSoldBeforeAnySuppliers(): void
    {
        $this->storesReport(['Main', 'A', 2]);
        $this->assertSells('A', '25.00', 12);

        $this->placedOrder(['A' => 1]);
        $this->placedOrder(['A' => 3]);

        $units = static fn (array $purchase) => "{$purchase['lines'][0]['units']} from {$purchase['supplier']}";
        self::assertSame(['1 from shelf', '1 from shelf', '2 from rsr'], array_map($units, $this->purchases()));
        $this->assertSells('A', '25.00', 8);
    }

    public function testAUnitSoldOnlineStaysDeductedUntilAReportDatedAfterItsHandover(): void
    {
        $this->storesReport(['Main', 'OWN', 2]);
        $this->list(['sku' => 'OWN']);
        $this->placedOrder(['OWN' => 1]);
        $this->wait(100);
        $this->storesReport(['Main', 'OWN', 2]);
        $this->assertSells('OWN', '22.50', 1, 'It is still on the shelf, and the report counts it.');

        $this->engine()->actOnPurchaseOrder($this->number(), 'ship', ['tracking' => '1Z999']);
        $this->wait(40);
        $this->publish();
        $this->assertSells('OWN', '22.50', 1, 'The report in use is from before the handover.');

        $this->storesReport(['Main', 'OWN', 1]);
        $this->assertSells('OWN', '22.50', 1, 'It is not deducted twice.');
    }
}
