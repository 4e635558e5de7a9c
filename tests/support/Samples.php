<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use PHPUnit\Framework\Assert;

/** Real supplier data. It belongs to others, so it lives beside the checkout and may be absent. */
final class Samples
{
    /** The path of a sample such as `rsr/IM-QTY-CSV.t0.csv`. Skips the calling test where there is none. */
    public static function path(string $name): string
    {
        $path = dirname(Folder::checkout()) . "/shared/samples/{$name}";
        if (!is_file($path)) {
            Assert::markTestSkipped("Needs ../shared/samples/{$name}.");
        }

        return $path;
    }
}
