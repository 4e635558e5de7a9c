<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

/** The steps of `OrderTour` that differ between a store and plain PHP. */
interface OrderDesk
{
    /** Returns the id of a paid order for the demo's item. */
    public function buy(): int;

    public function dispatch(): void;

    /** And sends it. */
    public function approve(string $number): void;

    public function showEnd(array $purchase): void;
}
