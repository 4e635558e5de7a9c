<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Engine;

/** Where orders come in. A sale has `key`, `time`, `units` by SKU and, once it is entered, the id of its `order`. */
interface Till
{
    /** Once, before any worker starts. */
    public function setUp(array $accounts): void;

    /** Once in each process that uses it. */
    public function open(): void;

    /** As a new request would: with nothing cached, and on the present clock. */
    public function engine(): Engine;

    /** A checkout up to its payment. Returns the order's id, or null if the goods cannot be had. */
    public function checkOut(array $sale): ?int;

    /** The owner types in a sale that is already paid for. */
    public function enter(array $sale): int;

    /** The payment gateway's call, which it repeats until the shop answers that the order is paid. */
    public function confirm(array $sale): bool;

    /** Tells everything that listens about the payment once more. */
    public function repeatHooks(array $sale): void;

    /** Does what the engine has left for PHP. */
    public function deliver(Engine $engine): void;
}
