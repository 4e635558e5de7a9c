<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use DateTimeImmutable;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Releases;
use Supplyline\Tests\Support\Shop;

/**
 * The shop, its workers and its suppliers, on one clock. Time passes only between beats: a call reads the clock when
 * it connects, so one that ran on through a jump would date its work wrongly.
 */
final class World
{
    /** Seconds, as a cron run has. */
    public const BUDGET = 30;

    public readonly bool $hasShop;
    public readonly MariaDb $mariaDb;
    public readonly Database $database;
    public readonly Crew $crew;
    public readonly Ledger $ledger;
    public int $now;
    /** @var array<string, int> How often each thing has happened. */
    public array $tally = [];
    /** @var array<string, int> By message. */
    public array $failures = [];
    /** @var array<string, int> By SKU, the furthest that sales have been ahead of supply. */
    public array $oversold = [];

    private Till $till;

    public function __construct(public readonly Suppliers $suppliers)
    {
        $this->hasShop = Releases::areAvailable();
        $this->mariaDb = MariaDb::shared();
        $this->ledger = new Ledger();
        $shop = $this->hasShop ? Shop::scratch() : null;
        $this->database = $shop->database ?? $this->mariaDb->freshDatabase();
        $this->till = $shop ? new ShopTill($shop) : new PlainTill($this->database);
        // Late enough that a short run meets RSR's nightly closing and Lipsey's morning report.
        $this->now = (new DateTimeImmutable('tomorrow 21:00 ' . RsrDirectConnect::ZONE))->getTimestamp();
    }

    public function open(): void
    {
        $this->idle(0);
        $this->till->setUp($this->suppliers->accounts());
        $this->crew = new Crew($this->till);
    }

    public function pass(int $minutes): void
    {
        $this->now += $minutes * 60;
        $this->mariaDb->setClock($this->now);
        foreach ($this->suppliers->all() as $simulator) {
            $simulator->clock()->set($this->now);
        }
    }

    /** Time in which nothing is ordered, so that the feeds catch up with the warehouses. */
    public function idle(int $minutes): void
    {
        $this->suppliers->publish($this->now);
        $this->pass($minutes);
        $this->suppliers->publish($this->now);
    }

    /**
     * @param array<int, Job> $jobs By worker.
     * @param ?callable(): void $mishap Happens while they work, and may be the end of some.
     */
    public function beat(array $jobs, ?callable $mishap = null): void
    {
        $this->crew->assign($jobs);
        $mishap && $mishap();
        $this->crew->await(array_keys($jobs), mayDie: $mishap !== null);
        foreach ($this->crew->news() as [$event, $detail]) {
            $this->hear($event, $detail);
        }
        foreach (Ledger::less($this->ledger->sold, $this->suppliers->supplied) as $sku => $units) {
            $this->oversold[$sku] = max($units, $this->oversold[$sku] ?? 0);
        }
    }

    /** @return array<int, Job> For a beat in which the sellers from this one on only dispatch. */
    public static function dispatching(int $first = 0): array
    {
        return array_map(
            static fn () => new Job(dispatchBudget: self::BUDGET),
            array_flip(range($first, Crew::SELLERS - 1)),
        );
    }

    public function count(string $event, int $times = 1): void
    {
        $this->tally[$event] = ($this->tally[$event] ?? 0) + $times;
    }

    private function hear(string $event, mixed $detail): void
    {
        $this->count($event);
        if ($event === 'charged') {
            $this->ledger->charge($detail, $this->now);
        } elseif ($event === 'confirmed') {
            unset($this->ledger->unconfirmed[$detail['key']]);
        } elseif ($event === 'failed') {
            $this->failures[$detail] = ($this->failures[$detail] ?? 0) + 1;
        }
    }
}
