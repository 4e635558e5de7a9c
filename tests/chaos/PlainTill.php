<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Engine;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Support\Buyer;
use Supplyline\Tests\Support\Database;

/** Orders through `saveOrder()`, where there is no WooCommerce and so no stock to run out of. */
final class PlainTill implements Till
{
    public function __construct(private readonly Database $database)
    {
    }

    public function setUp(array $accounts): void
    {
        foreach ($accounts as $name => $settings) {
            $this->engine()->addSupplier($name, $settings);
        }
        $this->engine()->sync(['force' => true]);
        AtfList::allow($this->engine(), AtfList::licence(42, time()));
        // A restore then makes ids come round again, as a shop's do.
        $this->database->query('CREATE TABLE order_ids (id SERIAL)');
    }

    public function open(): void
    {
    }

    public function engine(): Engine
    {
        return new Engine($this->database->settings());
    }

    public function checkOut(array $sale): ?int
    {
        return $this->enter($sale);
    }

    public function enter(array $sale): int
    {
        return (int) $this->database->value('INSERT INTO order_ids VALUES () RETURNING id');
    }

    public function confirm(array $sale): bool
    {
        $lines = [];
        foreach ($sale['units'] as $sku => $quantity) {
            $supplier = Range::items()[$sku]['suppliers'][0];
            $lines[] = ['id' => count($lines) + 1, 'price' => '40.00'] + compact('supplier', 'sku', 'quantity');
        }
        $this->engine()->saveOrder([
            'id' => $sale['order'],
            'created_at' => $sale['time'],
            'address' => Buyer::plainAddress(),
            'dealer' => AtfList::licence(42, time()),
            'lines' => $lines,
        ]);

        return true;
    }

    public function repeatHooks(array $sale): void
    {
        $this->confirm($sale);
    }

    public function deliver(Engine $engine): void
    {
    }
}
