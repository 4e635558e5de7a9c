<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Closure;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** The request that places and pays for an order. */
final class PlaceOrder extends Work
{
    private Closure $pay;

    /** @param list<int> $products */
    public function __construct(
        private readonly Shop $shop,
        private readonly Till $till,
        private readonly array $products,
    ) {
    }

    public function prepare(): void
    {
        $this->pay = $this->till->reach($this->shop, $this->products);
    }

    public function run(): void
    {
        ($this->pay)();
    }

    public function conclude(array $figures): array
    {
        $inside = HookTimer::collect($this->shop);

        return ['added_ms' => array_sum($inside['by_hook'])] + $inside + $figures;
    }
}
