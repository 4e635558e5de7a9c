<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** With nothing else running. */
final class ShopIdly extends Shopping
{
    public function __construct(Shop $shop, Till $till, private readonly int $checkouts)
    {
        parent::__construct($shop, $till);
    }

    public function run(): void
    {
        while (count($this->waits) < $this->checkouts) {
            $this->checkOut();
        }
    }
}
