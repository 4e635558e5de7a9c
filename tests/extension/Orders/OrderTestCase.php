<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\RsrDirectConnect;

/**
 * Orders from plain PHP, late on a New York morning. Ordering is automatic and does not wait.
 *
 * RSR has ten each of the holsters A and B and the handgun GUN, at 20.00. Lipsey's has LA and LGUN, at 22.00.
 */
abstract class OrderTestCase extends EngineTestCase
{
    use Purchases;

    protected const ADDRESS = [
        'name' => 'Pat Doe',
        'line1' => '12 Elm Street',
        'city' => 'Austin',
        'state' => 'TX',
        'zip' => '78701-1234',
        'phone' => '(512) 555-0100',
    ];
    private const AT_ONCE = ['ordering' => 'automatic', 'order_delay' => 0];

    protected static RsrDirectConnect $api;

    protected function setUp(): void
    {
        self::$api ??= RsrDirectConnect::beside(self::$rsr)->start();
        self::$api->reset();
        parent::setUp();
        $this->sleep(0);
        AtfList::allow($this->engine, self::LICENCE);
    }

    protected static function rsrCatalog(): RsrCatalog
    {
        return RsrCatalog::of(['sku' => 'A'], ['sku' => 'B'], ['sku' => 'GUN', 'department' => 1]);
    }

    protected function openRsr(array $settings = [], ?RsrCatalog $catalog = null): void
    {
        self::$api->warehouse()->stock($catalog ??= self::rsrCatalog());
        $this->loadRsr($catalog, self::$api->settings($settings + self::AT_ONCE));
    }

    protected function openLipseys(array $settings = []): void
    {
        $catalog = LipseysCatalog::of(
            ['sku' => 'LA', 'upc' => Goods::upc('A'), 'cost' => '22.00'],
            ['sku' => 'LGUN', 'upc' => Goods::upc('GUN'), 'cost' => '22.00', 'ffl_required' => true],
        );
        self::$lipseys->warehouse()->stock($catalog);
        $this->loadLipseys($catalog, $settings + self::AT_ONCE + self::$lipseys->orderSettings());
    }

    /** @param array<string, int> $units By SKU. */
    protected function save(array $units, array $fields = [], string $price = '30.00'): void
    {
        $lines = [];
        foreach ($units as $sku => $quantity) {
            $supplier = str_starts_with($sku, 'L') ? 'lipseys' : 'rsr';
            $lines[] = ['id' => count($lines) + 1] + compact('supplier', 'sku', 'quantity', 'price');
        }
        $this->engine->saveOrder($fields + ['id' => 1, 'address' => self::ADDRESS, 'lines' => $lines]);
    }

    /** Saves an order, or its new state, and dispatches. */
    protected function order(array $units, array $fields = [], string $price = '30.00'): void
    {
        $this->save($units, $fields, $price);
        $this->dispatch();
    }

    /** On the newest purchase order. */
    protected function act(string $action, array $details = []): void
    {
        $this->engine->actOnPurchaseOrder($this->number(), $action, $details);
        $this->dispatch();
    }

    /** @return list<mixed> That part of the news for the shop's orders since the last look. */
    protected function news(string $part): array
    {
        $messages = $this->engine->claimMessages('orders', 1000);
        $this->engine->finishMessages(array_column($messages, 'id'), []);

        return array_column(array_column($messages, 'payload'), $part);
    }

    protected function purchases(): array
    {
        return $this->engine->purchaseOrders(['all' => true])['rows'];
    }

    protected function dispatch(): void
    {
        self::assertTrue($this->engine->dispatch()['done']);
        self::assertSame([], preg_grep('/cannot be worked on/', $this->engine->status()['problems']));
    }

    protected function sleep(int $minutes): void
    {
        $this->advance($minutes * self::MINUTE);
        self::$api->clock()->set($this->now);
        self::$lipseys->clock()->set($this->now);
    }
}
