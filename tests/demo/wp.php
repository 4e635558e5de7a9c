<?php

/** WP-CLI on the demo store, with its database and suppliers started for the occasion if the demo is not running. */

declare(strict_types=1);

use Supplyline\Tests\Demo\Demo;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Releases;

require __DIR__ . '/../bootstrap.php';

if (!Releases::areAvailable()) {
    fwrite(STDERR, Releases::MISSING . ", so there is no demo store.\n");
    exit(1);
}

$command = Demo::open()->shop()->wpCommand(...array_slice($argv, 1));
// On our own streams and in our process group, so that prompts, pipes and Ctrl-C work.
$wp = proc_open([...Process::TETHER, ...$command], [], $pipes);
// Unlike proc_close(), this gives way to a signal.
pcntl_waitpid(proc_get_status($wp)['pid'], $status);

exit(pcntl_wifexited($status) ? pcntl_wexitstatus($status) : 128 + pcntl_wtermsig($status));
