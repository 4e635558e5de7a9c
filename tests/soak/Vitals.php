<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Wait;

/**
 * What each worker holds after each of its ticks, and what the database and the temp folders hold between ticks.
 *
 * A reading can be high because a request has not quite ended. A leak raises even the lowest, so lows are compared:
 * that of the second quarter of a worker's life, when it has warmed up, with that of the last.
 */
final class Vitals
{
    /** By gauge, the growth that is still flat. */
    public const ALLOWANCES = ['resident KB' => 1024, 'threads' => 0, 'descriptors' => 0];

    /** A worker takes about 50 to meet every kind of request, and the first quarter of its life must cover that. */
    private const FEWEST_TICKS = 200;

    /** The most that were ever left open with no request running. */
    public int $connections = 0;
    public int $mostTempFiles = 0;

    /** @var array<string, list<array<string, int>>> By worker. */
    private array $readings = [];

    public function __construct(private readonly Site $site)
    {
    }

    /** @param array<int, string> $workers The pools of those that ran the last ticks, by process id. */
    public function take(array $workers): void
    {
        // WordPress's connection is about the last thing that a request gives up.
        if (!Wait::atMost(5, fn () => self::openConnections() <= $this->connections)) {
            $this->connections = self::openConnections();
        }
        foreach ($workers as $pid => $pool) {
            // A worker that has been killed has no such lines, or no such file.
            $status = (string) @file_get_contents("/proc/{$pid}/status");
            // Anonymous memory leaves out the code and the opcode cache, which all workers share.
            if (preg_match('/RssAnon:\s+(\d+).*Threads:\s+(\d+)/s', $status, $held)) {
                $reading = [(int) $held[1], (int) $held[2], count(glob("/proc/{$pid}/fd/*"))];
                $this->readings["{$pool} {$pid}"][] = array_combine(array_keys(self::ALLOWANCES), $reading);
            }
        }
        $this->mostTempFiles = max($this->mostTempFiles, count($this->tempFiles()));
    }

    /** @return list<string> */
    public function tempFiles(): array
    {
        return array_merge(...array_map(static fn (Pool $pool) => $pool->tempFiles(), $this->site->pools()));
    }

    /** @return array<string, array{ticks: int, lows: array<string, list<int>>}> By worker, with each quarter's low. */
    public function lives(): array
    {
        $lives = [];
        foreach ($this->readings as $worker => $readings) {
            if (count($readings) < self::FEWEST_TICKS) {
                continue;
            }
            $lives[$worker]['ticks'] = count($readings);
            foreach (array_chunk($readings, (int) ceil(count($readings) / 4)) as $quarter) {
                foreach (array_keys(self::ALLOWANCES) as $gauge) {
                    $lives[$worker]['lows'][$gauge][] = min(array_column($quarter, $gauge));
                }
            }
        }
        ksort($lives);

        return $lives;
    }

    private static function openConnections(): int
    {
        $select = sprintf("SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE USER = '%s'", MariaDb::USER);

        return (int) MariaDb::shared()->root()->query($select)->fetch_column();
    }
}
