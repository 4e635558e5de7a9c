<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

/** A child in a process group of its own, which never outlives this process. */
final class Process
{
    /** The kernel tells the child even when we are killed outright and run no clean-up. */
    public const TETHER = ['setpriv', '--pdeathsig', 'TERM'];

    public readonly int $pid;
    /** @var resource */
    private $handle;
    private string $folder;
    private ?int $exitCode = null;

    /** @param list<string> $command */
    public function __construct(private readonly array $command, string $stdin = '')
    {
        $this->folder = Folder::scratch('process');
        file_put_contents("{$this->folder}/stdin", $stdin);
        $streams = [
            ['file', "{$this->folder}/stdin", 'r'],
            ['file', "{$this->folder}/stdout", 'a'],
            ['file', "{$this->folder}/stderr", 'a'],
        ];
        // Debian keeps servers in sbin, which an ordinary user's PATH leaves out.
        $environment = ['PATH' => getenv('PATH') . ':/usr/sbin'] + getenv();
        $this->handle = proc_open([...self::TETHER, 'setsid', ...$command], $streams, $pipes, env_vars: $environment);
        $this->pid = $this->poll()['pid'];
        Cleanup::atExit($this->stop(...));
    }

    /** @param list<string> $command */
    public static function run(array $command, string $stdin = ''): Result
    {
        return (new self($command, $stdin))->wait();
    }

    /**
     * Starts a server and returns once it accepts connections.
     *
     * @param list<string> $command
     */
    public static function serve(array $command, string $address): self
    {
        $server = new self($command);
        Wait::until(static fn () => !$server->isRunning() || Port::answers($address), "{$command[0]} to listen");
        if (!$server->isRunning()) {
            $result = $server->wait();
            throw new RuntimeException("{$command[0]} did not start:\n{$result->stdout}{$result->stderr}");
        }

        return $server;
    }

    public function isRunning(): bool
    {
        return $this->exitCode === null && $this->poll()['running'];
    }

    public function wait(float $seconds = 600): Result
    {
        Wait::until(fn () => !$this->isRunning(), "{$this->command[0]} to end", $seconds);

        return new Result(
            $this->exitCode,
            file_get_contents("{$this->folder}/stdout"),
            file_get_contents("{$this->folder}/stderr"),
        );
    }

    public function signal(int $signal): void
    {
        // Just after its start, the child has no group yet.
        if ($this->isRunning() && !posix_kill(-$this->pid, $signal)) {
            posix_kill($this->pid, $signal);
        }
    }

    public function kill(): void
    {
        $this->signal(SIGKILL);
        $this->wait();
    }

    public function stop(): void
    {
        foreach ([SIGTERM, SIGKILL] as $signal) {
            $this->signal($signal);
            // A frozen child hears nothing until it goes on.
            $this->signal(SIGCONT);
            Wait::atMost(20, fn () => !$this->isRunning());
        }
    }

    /** PHP reports the exit code only to the first call that finds the child gone. */
    private function poll(): array
    {
        $status = proc_get_status($this->handle);
        if (!$status['running']) {
            $this->exitCode = $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
        }

        return $status;
    }
}
