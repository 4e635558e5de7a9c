<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

use Throwable;

/** Work that no one is watching reports its failures under WooCommerce > Status > Logs. */
final class Log
{
    /** @param callable(): mixed $work */
    public static function failuresOf(string $task, callable $work): void
    {
        try {
            $work();
        } catch (Throwable $failure) {
            wc_get_logger()->error("{$task}: {$failure->getMessage()}", ['source' => 'supplyline']);
        }
    }
}
