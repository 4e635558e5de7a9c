<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

final class Csv
{
    /** A spreadsheet would run a supplier's text that starts like a formula. */
    public static function cell(string|int|null $value): string
    {
        return strspn("{$value}", "=+-@\t\r", 0, 1) === 1 && !is_numeric($value) ? "'{$value}" : "{$value}";
    }
}
