<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** The growth of this process's resident memory since the object was made. */
final class Resident
{
    private float $start;

    public function __construct()
    {
        // Resets the peak to what is resident now.
        file_put_contents('/proc/self/clear_refs', '5');
        $this->start = self::megabytes('VmRSS');
    }

    public function peakGrowth(): float
    {
        return max(0, self::megabytes('VmHWM') - $this->start);
    }

    private static function megabytes(string $field): float
    {
        preg_match("/^{$field}:\s+(\d+) kB/m", file_get_contents('/proc/self/status'), $match);

        return $match[1] / 1024;
    }
}
