<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Support\CronRun;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Wait;

/** What cuts a tick short. */
enum Blow: string
{
    case TimeLimit = 'max_execution_time';
    case DatabaseRestart = 'database killed and restarted';
    case Reload = 'PHP-FPM reloaded';
    case Termination = 'request_terminate_timeout';

    /** Those that a worker outlives fall on the workers that are watched for longest. */
    public function pool(Site $site): Pool
    {
        return match ($this) {
            self::TimeLimit, self::DatabaseRestart => $site->steady,
            self::Reload, self::Termination => $site->troubled,
        };
    }

    /**
     * @param callable(): void $release Lets the tick go on, if it still can.
     * @return bool Whether the blow was felt.
     */
    public function strike(Site $site, CronRun $tick, callable $release): bool
    {
        $fatalErrors = static fn () => substr_count($site->shop->errorLog(), 'Maximum execution time');
        $before = $fatalErrors();
        match ($this) {
            // The limit counts processor time, which a waiting tick does not use. This is the signal of its timer.
            self::TimeLimit => posix_kill($tick->pid(), SIGPROF),
            self::DatabaseRestart => MariaDb::shared()->crash(),
            self::Reload => $site->troubled->reload(),
            self::Termination => Wait::until($tick->hasEnded(...), 'PHP-FPM to end the request'),
        };
        $release();
        $tick->wait();

        return match ($this) {
            self::TimeLimit => $fatalErrors() > $before,
            self::DatabaseRestart => true,
            self::Reload => !file_exists("/proc/{$tick->pid()}"),
            self::Termination => $site->troubled->hasTimedOut($tick->pid()),
        };
    }
}
