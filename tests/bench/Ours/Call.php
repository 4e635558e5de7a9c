<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use Supplyline\Tests\Support\Shop;

/** One method of the engine, in a process that has not called it before. */
final class Call extends PluginWork
{
    public function __construct(Shop $shop, private readonly string $method, private readonly array $arguments)
    {
        parent::__construct($shop);
    }

    public function run(): void
    {
        $this->engine->{$this->method}(...$this->arguments);
    }
}
