<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use InvalidArgumentException;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Port;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;

/** Starts and steers a simulated supplier. Any process that opens the same folder steers the same one. */
abstract class Simulator
{
    private const COMMON_FAULTS = [Fault::LoginRefused, Fault::LoginEchoesPassword];

    public readonly string $folder;
    protected readonly State $state;
    protected readonly int $port;
    private ?Process $server = null;

    final public function __construct(?string $folder = null)
    {
        $this->folder = $folder ?? Folder::scratch(static::KIND);
        $this->state = new State($this->folder);
        $this->port = Port::of($this->folder);
        Certificates::provide($this->folder);
    }

    abstract public function endpoint(): string;

    /** After a stop, it comes back at the same address. */
    public function start(): static
    {
        $address = "tcp://127.0.0.1:{$this->port}";
        $command = [PHP_BINARY, __DIR__ . '/serve.php', static::SESSION, $this->folder, $address];
        $this->server = Process::serve($command, $address);

        return $this;
    }

    public function stop(): void
    {
        $this->server?->stop();
    }

    /** Forgets feeds, stock, orders, faults, settings and the log. */
    public function reset(): void
    {
        $this->state->clear();
    }

    public function caFile(): string
    {
        return "{$this->folder}/" . Certificates::AUTHORITY;
    }

    /** The second argument of `Engine::addSupplier()`, for an account that may buy everything. */
    public function settings(array $overrides = []): array
    {
        return $overrides + [
            'kind' => static::KIND,
            'endpoint' => $this->endpoint(),
            'ca_file' => $this->caFile(),
            'username' => static::USERNAME,
            'password' => static::PASSWORD,
            'may_buy' => 'firearms,nfa,approval',
            'lanes' => 'store,buyer,dealer',
        ];
    }

    /**
     * @param ?int $times How many requests it spoils; without it, all until the faults are cleared.
     * @param ?string $only The one feed or call that it applies to.
     */
    public function inject(Fault $fault, ?int $times = null, ?string $only = null): void
    {
        $this->arm(new Injection($fault, $only, $times ?? INF));
    }

    /** Spoils a share of the requests until the faults are cleared: the same ones in turn for the same seed. */
    public function injectAtRate(Fault $fault, float $percent, int $seed = 1, ?string $only = null): void
    {
        $this->arm(new Injection($fault, $only, INF, $percent, $seed));
    }

    /** Makes each download or stock check take this long. */
    public function slowDown(float $seconds, ?int $times = null, ?string $only = null): void
    {
        $this->state->set('slow_seconds', $seconds);
        $this->inject(Fault::Slow, $times, $only);
    }

    /** Returns once a download, a reply or a handshake is stuck. */
    public function awaitStall(): void
    {
        Wait::until($this->isStalled(...), 'a connection to stall');
    }

    public function isStalled(): bool
    {
        return (bool) $this->state->get('stalled');
    }

    /** Also lets what is stalled go on. */
    public function clearFaults(): void
    {
        $this->state->set('faults', []);
        $this->state->set('connections_until_hold', 0);
        $this->state->set('stalled', []);
    }

    /** How many requests the fault has spoilt. */
    public function strikes(Fault $fault): int
    {
        return count($this->state->records('strikes')->list($fault->name));
    }

    /** Attempts, refused ones included. */
    public function logins(): int
    {
        return count(array_keys($this->log(), 'login', true));
    }

    /** Transfers begun, whether or not they ended well. */
    public function downloads(string $feed): int
    {
        return count(array_keys($this->log(), "download {$feed}", true));
    }

    /** @return list<string> Each request in order, with `login` and `download FEED` after those that were one. */
    public function log(): array
    {
        return $this->state->log();
    }

    public function clearLog(): void
    {
        $this->state->clearLog();
    }

    /**
     * Replaces a feed in one step, so that no client sees half of it.
     *
     * @param string|iterable<string> $contents
     */
    protected function write(string $feed, string|iterable $contents, ?int $mtime = null): void
    {
        $draft = tempnam($this->folder, 'draft');
        $file = fopen($draft, 'w');
        foreach (is_string($contents) ? [$contents] : $contents as $piece) {
            fwrite($file, $piece);
        }
        fclose($file);
        touch($draft, $mtime);
        rename($draft, $this->state->feed($feed));
    }

    private function arm(Injection $injection): void
    {
        if (!in_array($injection->fault, [...self::COMMON_FAULTS, ...static::FAULTS], true)) {
            throw new InvalidArgumentException(static::class . " cannot simulate {$injection->fault->name}.");
        }
        $this->state->addFault($injection);
    }
}
