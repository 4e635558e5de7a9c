<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Support\CronRun;
use Supplyline\Tests\Support\Wait;

/** The script. Each minute one server ticks, or both at once, and every so often a shopper checks out meanwhile. */
final class Run
{
    private const CHECKOUT_PERCENT = 20;
    private const BOTH_SERVERS_PERCENT = 20;

    private const MISHAPS = 40;
    private const OUTAGES = 18;
    private const OUTAGE_MINUTES = 10;

    private Site $site;
    private Shoppers $shoppers;
    private Mishaps $mishaps;
    private Outages $outages;
    private Vitals $vitals;
    private Dice $dice;
    private int $ticks = 0;

    public function __construct(private readonly Options $options)
    {
        echo "Seed {$options->seed}: {$options->ticks} ticks.\n";
        $dice = static fn (string $purpose) => new Dice("{$options->seed} {$purpose}");
        $this->dice = $dice('minutes');
        $this->site = new Site($options->seed);
        $this->shoppers = new Shoppers($this->site, $dice('shoppers'));
        $this->mishaps = new Mishaps($this->site, $this->shoppers, $dice('mishaps'));
        $this->outages = new Outages($this->site);
        $this->vitals = new Vitals($this->site);
    }

    public function play(): Verdict
    {
        [$mishaps, $outages] = [0, 0];
        while ($this->hasTicksLeft()) {
            $share = $this->ticks / $this->options->ticks;
            // Each takes its turn when it is the further behind its schedule.
            if ($outages / self::OUTAGES < min($share, $mishaps / self::MISHAPS)) {
                $outages++;
                $this->playOutage();
            } elseif ($mishaps / self::MISHAPS < $share) {
                $mishaps++;
                $this->playMishap();
            } else {
                $this->playMinute();
            }
        }
        $owner = new Owner($this->site);
        $this->settle($owner);
        $faults = $this->mishaps->tally + $this->outages->tally;

        return new Verdict($this->site, $this->vitals, $this->shoppers, $owner, $faults, $this->ticks);
    }

    private function playOutage(): void
    {
        $this->outages->beginNext();
        for ($minute = 0; $minute < self::OUTAGE_MINUTES || !$this->outages->hasBeenFelt(); $minute++) {
            if (!$this->hasTicksLeft()) {
                break;
            }
            $this->playMinute();
        }
        $this->outages->end();
    }

    private function playMishap(): void
    {
        $this->mishaps->arrangeNext();
        while ($this->mishaps->isWaiting() && $this->hasTicksLeft()) {
            $this->site->pass(1);
            $query = $this->mishaps->query();
            $tick = $this->startTick($query);
            $this->mishaps->attempt($tick);
            $this->finish([$query['pool'] => $tick]);
        }
        $this->mishaps->callOff();
    }

    private function playMinute(): void
    {
        $this->site->pass(1);
        $pools = array_column($this->site->pools(), 'name');
        $pools = $this->dice->chance(self::BOTH_SERVERS_PERCENT) ? $pools : [$this->dice->pick($pools)];
        $ticks = array_map(fn (string $pool) => $this->startTick(['pool' => $pool]), array_combine($pools, $pools));
        if ($this->dice->chance(self::CHECKOUT_PERCENT)) {
            $this->shoppers->buySomething();
        }
        $this->finish($ticks);
    }

    private function startTick(array $query): CronRun
    {
        if (++$this->ticks % 200 === 0) {
            fprintf(STDERR, "%d ticks to go.\n", $this->options->ticks - $this->ticks);
        }

        return $this->site->shop->startTick($query + ($this->options->sabotage ? ['leak' => 1] : []));
    }

    /** @param array<string, CronRun> $ticks By pool. */
    private function finish(array $ticks): void
    {
        array_map(static fn (CronRun $tick) => $tick->wait(), $ticks);
        $workers = array_flip(array_map(static fn (CronRun $tick) => $tick->pid(), $ticks));
        $this->vitals->take($workers);
        if ($this->options->sabotage && $this->ticks >= $this->options->ticks) {
            posix_kill(array_key_first($workers), SIGABRT);
        }
    }

    /** Seven calm hours: RSR's closing, a waiting time, the owner's answers and the holds' margin all fit. */
    private function settle(Owner $owner): void
    {
        for ($beat = 1; $beat <= 14; $beat++) {
            $this->site->pass(30);
            $this->tickEverywhere();
            if ($beat >= 7) {
                $owner->answer();
            }
        }
        // What a killed tick left is cleared once it is a few real seconds old.
        Wait::atMost(15, function (): bool {
            $this->tickEverywhere();

            return $this->vitals->tempFiles() === [];
        });
    }

    private function tickEverywhere(): void
    {
        foreach ($this->site->pools() as $pool) {
            $this->site->shop->startTick(['pool' => $pool->name])->wait();
        }
    }

    private function hasTicksLeft(): bool
    {
        return $this->ticks < $this->options->ticks;
    }
}
