<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** Resident memory, which unlike PHP's own count includes the extension's. */
final class Memory
{
    /** @return array{mixed, float} What `$work` returned, and how many megabytes the process grew by at its peak. */
    public static function growth(callable $work): array
    {
        // Resets the peak to what is resident now.
        file_put_contents('/proc/self/clear_refs', '5');
        $before = self::megabytes('VmRSS');

        return [$work(), max(0, self::megabytes('VmHWM') - $before)];
    }

    private static function megabytes(string $field): float
    {
        return (int) explode("{$field}:", file_get_contents('/proc/self/status'))[1] / 1024;
    }
}
