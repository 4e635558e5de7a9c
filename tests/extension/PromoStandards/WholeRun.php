<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\PromoStandards;

use Supplyline\Tests\Sandbox\PromoStandards;

/** The steps from catalog to invoice, for an `OrderTestCase` with one supplier called `promo`. */
trait WholeRun
{
    public static function versions(): iterable
    {
        yield 'newest' => [[]];
        yield 'oldest' => [PromoStandards::OLD_VERSIONS];
        yield 'Shipment Notification 2.0.0' => [['shipment_version' => '2.0.0']];
    }

    private function open(array $settings): void
    {
        $this->engine->addSupplier('promo', $settings + ['ordering' => 'automatic', 'order_delay' => 0]);
        $this->crawl();
    }

    private function crawl(): void
    {
        for ($slice = 1; !($report = $this->engine->sync())['done']; $slice++) {
            self::assertLessThan(20, $slice, 'The crawl does not end.');
        }
        self::assertNotContains('failed', array_column($report['feeds'], 'outcome'), json_encode($report));
    }

    /** @param array<string, int> $units By SKU. */
    private function buy(array $units, array $address = [], int $id = 1): void
    {
        $lines = [];
        foreach ($units as $sku => $quantity) {
            $lines[] = ['id' => count($lines) + 1, 'supplier' => 'promo', 'price' => '30'] + compact('sku', 'quantity');
        }
        $this->engine->saveOrder(compact('id', 'lines') + ['address' => $address + self::ADDRESS]);
        $this->dispatch();
    }
}
