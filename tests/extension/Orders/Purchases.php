<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Tests\Sandbox\OrderSimulator;

/** What the order tests of both suites share. The suppliers' books are the judge. */
trait Purchases
{
    protected const LICENCE = '1-62-037-01-8K-00042';

    /** Lets time pass with dispatch running, since an hour without it is taken for a restored backup. */
    protected function wait(int $minutes, int $step = 50): void
    {
        for (; $minutes > 0; $minutes -= $step) {
            $this->sleep(min($minutes, $step));
            $this->dispatch();
        }
    }

    /** The newest purchase order. */
    protected function purchase(): array
    {
        return array_slice($this->purchases(), -1)[0] ?? self::fail('There is no purchase order.');
    }

    protected function number(): string
    {
        return $this->purchase()['number'];
    }

    protected function assertStates(string ...$states): void
    {
        $purchases = $this->purchases();
        self::assertSame($states, array_column($purchases, 'state'), implode(array_column($purchases, 'needs')));
    }

    protected function assertNeedsOwner(string $reason): void
    {
        self::assertStringContainsString($reason, $this->purchase()['needs'] ?? 'nothing');
    }

    /** @param list<string> $orders Each as `account: 2 A, 1 B`, oldest first. */
    protected static function assertBooked(array $orders, OrderSimulator $supplier): void
    {
        $line = static fn (array $line) => "{$line['filled']} {$line['sku']}";
        $order = static fn (array $order) => "{$order['account']}: " . implode(', ', array_map($line, $order['lines']));
        self::assertSame($orders, array_map($order, $supplier->books()->orders()));
    }

    protected static function destination(OrderSimulator $supplier): array
    {
        return $supplier->books()->orders()[0]['destination'];
    }

    abstract protected function purchases(): array;

    abstract protected function dispatch(): void;

    /** Moves every clock on, with nothing running. */
    abstract protected function sleep(int $minutes): void;
}
