<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use Supplyline\Tests\Support\Shop;

/** Runs `wp supplyline` commands and shows each as a reader could repeat it. */
final class Console
{
    /** @param resource $transcript */
    public function __construct(private readonly Shop $shop, private $transcript)
    {
    }

    public function run(string ...$arguments): void
    {
        fwrite($this->transcript, "\n$ ./dev wp supplyline " . implode(' ', $arguments) . "\n");
        fwrite($this->transcript, $this->shop->wp('supplyline', ...$arguments)->orFail());
    }
}
