<?php

/** A simulator's server, one process for each connection. Usage: serve.php SESSION_CLASS FOLDER ADDRESS */

declare(strict_types=1);

use Supplyline\Tests\Sandbox\Hangup;
use Supplyline\Tests\Sandbox\Listener;
use Supplyline\Tests\Sandbox\State;

require __DIR__ . '/../bootstrap.php';

[, $session, $folder, $address] = $argv;

pcntl_async_signals(true);
pcntl_signal(SIGCHLD, SIG_IGN);
// Take the open connections along: they are the rest of our process group.
pcntl_signal(SIGTERM, static fn () => posix_kill(-getmypid(), SIGKILL), restart_syscalls: false);

$state = new State($folder);
$listener = new Listener($address, $state);
$listener->warmUp();
// Compiled once here, rather than in each forked process.
foreach ([...glob(__DIR__ . '/[A-Z]*.php'), ...glob(__DIR__ . '/*/*.php')] as $file) {
    class_exists('Supplyline\\Tests\\Sandbox' . strtr(substr($file, strlen(__DIR__), -4), '/', '\\'));
}

while (true) {
    $wire = $listener->accept();
    if ($wire !== null && pcntl_fork() === 0) {
        unset($listener);
        try {
            (new $session($wire, $state))->run();
        } catch (Hangup) {
            // Either side may leave at any point.
        }
        $wire->close();
        // PHP's own shutdown would take processor time from the client that is being measured.
        posix_kill(getmypid(), SIGKILL);
    }
    unset($wire);
}
