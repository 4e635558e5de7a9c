<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;
use Supplyline\Tests\Support\WebServer;

/** One web server's PHP-FPM, with a temp folder of its own. */
final class Pool
{
    private const WORKERS = 2;

    public readonly string $socket;
    private string $folder;
    private Process $master;

    /** @param int $requestSeconds After this long, FPM ends a request by killing its worker; 0 for never. */
    public function __construct(public readonly string $name, int $requestSeconds)
    {
        $this->folder = Folder::scratch('pool');
        $this->socket = "{$this->folder}/fpm.sock";
        $temp = Folder::make("{$this->folder}/tmp");
        $this->master = WebServer::serveFpm($this->folder, sprintf(<<<INI
            [global]
            error_log = "{$this->folder}/fpm.log"

            [{$name}]
            listen = "{$this->socket}"
            pm = static
            pm.max_children = %d
            request_terminate_timeout = {$requestSeconds}
            ; WP-Cron answers first and works afterwards.
            request_terminate_timeout_track_finished = yes
            ; Where a panic, or a complaint of the allocator, would be printed.
            catch_workers_output = yes
            env[TMPDIR] = "{$temp}"
            php_value[memory_limit] = 256M
            php_value[max_execution_time] = 30
            ; For the sabotage.
            php_admin_value[ffi.enable] = true

            INI, self::WORKERS));
    }

    public function reload(): void
    {
        $starts = $this->timesLogged('ready to handle connections');
        // To the master alone, as a service manager sends it.
        posix_kill($this->master->pid, SIGUSR2);
        Wait::until(fn () => $this->timesLogged('ready to handle connections') > $starts, 'PHP-FPM to reload');
    }

    public function hasTimedOut(int $worker): bool
    {
        return preg_grep("/child {$worker}, .* execution timed out/", $this->log()) !== [];
    }

    /** @return list<string> Lines of its log about workers that printed something, or ended without being told to. */
    public function crashes(): array
    {
        $isCrash = fn (string $line) => preg_match('/child (\d+) (exited|said) (.*)/', $line, $match)
            && !str_starts_with($match[3], 'with code 0 ')
            && !(str_contains($match[3], '(SIGTERM)') && $this->hasTimedOut((int) $match[1]));

        return array_values(array_filter($this->log(), $isCrash));
    }

    /** @return list<string> */
    public function tempFiles(): array
    {
        return array_values(array_diff(scandir("{$this->folder}/tmp"), ['.', '..']));
    }

    private function timesLogged(string $text): int
    {
        return substr_count(implode($this->log()), $text);
    }

    /** @return list<string> */
    private function log(): array
    {
        return file("{$this->folder}/fpm.log", FILE_IGNORE_NEW_LINES);
    }
}
