<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/**
 * One request to wp-cron.php, which answers before it starts work. The must-use plugin makes the worker
 * lock a file, and the lock ends with the request even if the worker is killed.
 */
final class CronRun
{
    public function __construct(private readonly string $lockFile)
    {
    }

    /** The PHP-FPM worker that took the request. */
    public function pid(): int
    {
        Wait::until(fn () => is_file($this->lockFile) && filesize($this->lockFile) > 0, 'WP-Cron to start');

        return (int) file_get_contents($this->lockFile);
    }

    public function hasEnded(): bool
    {
        $this->pid();

        return flock(fopen($this->lockFile, 'r'), LOCK_SH | LOCK_NB);
    }

    public function wait(): void
    {
        Wait::until($this->hasEnded(...), 'WP-Cron to end', 300);
    }
}
