<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

use Throwable;

/** Work that no one is watching reports its failures under WooCommerce > Status > Logs. */
final class Log
{
    /**
     * @template T
     * @param callable(): T $work
     * @return ?T Null if it failed.
     */
    public static function failuresOf(string $task, callable $work): mixed
    {
        try {
            return $work();
        } catch (Throwable $failure) {
            wc_get_logger()->error("{$task}: {$failure->getMessage()}", ['source' => 'supplyline']);
            return null;
        }
    }
}
