<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use RuntimeException;
use Supplyline\Tests\Bench\Baseline\SaveNewProducts;
use Supplyline\Tests\Bench\Ours\ListProducts;

/** 30,000 offers become products in an empty shop. */
final class StoreCreate implements Scenario
{
    private const BASELINE_SAMPLE = 1_000;
    private const HOOK_SECONDS = 2;

    private Supplier $supplier;
    private TwinShops $shops;

    public function __construct()
    {
        $this->supplier = Supplier::forShops(Feed::RsrCatalog);
    }

    public function rounds(): int
    {
        return 3;
    }

    public function conditions(): string
    {
        return sprintf(
            'no transport, no images; baseline scaled from %d products, hooks from %d s',
            self::BASELINE_SAMPLE,
            self::HOOK_SECONDS,
        );
    }

    public function beginRound(int $round): void
    {
        $this->supplier->change($round);
        $this->shops = TwinShops::supplied($this->supplier);
    }

    public function ours(): Work
    {
        return new ListProducts($this->shops->ours, self::HOOK_SECONDS);
    }

    public function baseline(): Work
    {
        return new SaveNewProducts($this->shops->baseline, self::BASELINE_SAMPLE);
    }

    public function results(): array
    {
        [$ours, $sample] = $this->shops->products();
        if (count($ours) !== count($this->supplier->catalog->items)) {
            throw new RuntimeException(sprintf('We listed %d products, which is not all of them.', count($ours)));
        }

        return [array_intersect_key($ours, $sample), $sample];
    }
}
