<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\WordPress;

/** Work done inside a shop's WordPress. */
abstract class ShopWork extends Work
{
    public function __construct(protected readonly Shop $shop)
    {
    }

    public function prepare(): void
    {
        WordPress::load($this->shop->root, $this->shop->url);
    }
}
