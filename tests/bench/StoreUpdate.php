<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Bench\Baseline\SaveChanges;
use Supplyline\Tests\Bench\Baseline\Shelves;
use Supplyline\Tests\Bench\Ours\Call;
use Supplyline\Tests\Bench\Ours\ListProducts;
use Supplyline\Tests\Bench\Ours\SyncToShop;

/** From feed to shopper: 600 of 30,000 products change, and 60 of those go in or out of stock. */
final class StoreUpdate implements Scenario
{
    private Supplier $supplier;
    private TwinShops $shops;

    public function __construct(private readonly Feed $feed, private readonly bool $untilHooks)
    {
        $this->supplier = Supplier::forShops($feed);
        $this->shops = TwinShops::supplied($this->supplier);
        (new ListProducts($this->shops->ours))->measure();
        // New listings get a second look, which would otherwise be charged to the first round.
        (new Call($this->shops->ours, 'publish', []))->measure();
        Shelves::fill($this->shops->baseline, $this->supplier->catalog->items);
    }

    public function rounds(): int
    {
        return 7;
    }

    public function conditions(): string
    {
        return $this->feed->transport();
    }

    public function beginRound(int $round): void
    {
        $this->supplier->change($round);
    }

    public function ours(): Work
    {
        return new SyncToShop($this->shops->ours, $this->feed, $this->untilHooks);
    }

    public function baseline(): Work
    {
        return new SaveChanges($this->shops->baseline, $this->supplier->account(), $this->feed);
    }

    public function results(): array
    {
        return $this->shops->products();
    }
}
