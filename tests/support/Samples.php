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
        return self::shared("samples/{$name}");
    }

    /** Likewise, the folder of a PromoStandards service's WSDL and XSDs, such as `inventory-2.0.0`. */
    public static function schemas(string $name): string
    {
        return self::shared("promostandards/schemas/{$name}");
    }

    private static function shared(string $name): string
    {
        $path = dirname(Folder::checkout()) . "/shared/{$name}";
        if (!file_exists($path)) {
            Assert::markTestSkipped("Needs ../shared/{$name}.");
        }

        return $path;
    }
}
