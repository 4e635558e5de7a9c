<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use RuntimeException;
use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Support\Shop;

/** From a feed until shoppers see the change, or until the last hook has fired. */
final class SyncToShop extends PluginWork
{
    public function __construct(Shop $shop, private readonly Feed $feed, private readonly bool $untilHooks = false)
    {
        parent::__construct($shop);
    }

    public function run(): void
    {
        Sync::toCompletion($this->engine, $this->feed);
        Outbox::dropCaches($this->engine);
        if ($this->untilHooks) {
            $this->fireHooks();
        }
    }

    /** Leaves no hooks for the next round. */
    public function conclude(array $figures): array
    {
        $this->fireHooks();

        return $figures;
    }

    private function fireHooks(): void
    {
        if (!Outbox::deliver($this->engine, 300.0)) {
            throw new RuntimeException('The hooks did not finish in five minutes.');
        }
    }
}
