<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\Process;

/** One side of one round. It is serialised to a new process, so that both sides start as cold as a cron run. */
abstract class Work
{
    /** Not timed: what a process does before it comes to this work, such as loading WordPress. */
    public function prepare(): void
    {
    }

    abstract public function run(): void;

    /**
     * Not timed: tidies up, and may add figures of its own.
     *
     * @param array<string, float> $figures
     */
    public function conclude(array $figures): array
    {
        return $figures;
    }

    /** @return array<string, float> At least `ms` and `peak_mb`. */
    final public function measure(): array
    {
        $worker = Php::command('-d', 'mysqli.allow_local_infile=1', '-d', 'memory_limit=-1', __DIR__ . '/worker.php');

        return Process::run($worker, serialize($this))->json();
    }
}
