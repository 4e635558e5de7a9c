<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use Supplyline\Engine;
use Supplyline\Plugin\Connection;
use Supplyline\Tests\Bench\ShopWork;

/** Work done with the plugin's own engine. */
abstract class PluginWork extends ShopWork
{
    protected Engine $engine;

    public function prepare(): void
    {
        parent::prepare();
        $this->engine = Connection::engine();
    }
}
