<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

final class Quantities
{
    public static function register(): void
    {
    }
}
