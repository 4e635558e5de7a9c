<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Shopper;

/** The request that places and pays for an order. */
final class PlaceOrder extends Work
{
    private Shopper $shopper;

    /** @param list<int> $products */
    public function __construct(private readonly Shop $shop, private readonly array $products)
    {
    }

    public function prepare(): void
    {
        $this->shopper = new Shopper($this->shop);
        array_map($this->shopper->addToCart(...), $this->products);
    }

    public function run(): void
    {
        $this->shopper->checkOut();
    }

    public function conclude(array $figures): array
    {
        $inside = HookTimer::collect($this->shop);

        return ['added_ms' => array_sum($inside['by_hook'])] + $inside + $figures;
    }
}
