<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Support\Wait;

/** What befalls our own processes. */
final class Mishaps
{
    public const KILL = 'kill -9 at random';
    public const KILL_AFTER_ACCEPTANCE = 'kill -9 after acceptance';
    public const FREEZE = 'worker frozen before sending';
    public const CRASH = 'database killed and restarted';

    /** Of the workers, the one that dispatches alone so that a stalled call is known to be its. */
    private const VICTIM = 0;

    public function __construct(
        private readonly World $world,
        private readonly Weather $weather,
        private readonly Dice $dice,
    ) {
    }

    /** During a beat. */
    public function kill(): void
    {
        $this->pause();
        $busy = array_values(array_filter(range(0, Crew::SYNCER), $this->world->crew->isBusy(...)));
        if ($busy !== [] && $this->world->crew->kill($this->dice->pick($busy))) {
            $this->world->count(self::KILL);
        }
    }

    /** During a beat. */
    public function crash(): void
    {
        $this->pause();
        $this->world->mariaDb->crash();
        $this->world->count(self::CRASH);
    }

    /** Between beats. */
    public function killAfterAcceptance(): void
    {
        foreach ($this->world->suppliers->all() as $simulator) {
            $simulator->inject(Fault::StallAfterAcceptance, 1);
        }
        $this->startVictim();
        if ($this->victimStalls() && $this->world->crew->kill(self::VICTIM)) {
            $this->world->count(self::KILL_AFTER_ACCEPTANCE);
        }
        $this->weather->clear();
    }

    /** Between beats. The others go on for longer than RSR's waiting time, and then the order goes out after all. */
    public function freeze(): void
    {
        [$world, $rsr] = [$this->world, $this->world->suppliers->rsr];
        $rsr->holdHandshake();
        $this->startVictim();
        while ($this->victimStalls() && !$this->victimIsSending()) {
            $rsr->passHandshake();
        }
        if ($world->crew->isBusy(self::VICTIM)) {
            $world->crew->signal(self::VICTIM, SIGSTOP);
            $this->weather->clear();
            foreach ([10, 35, 35] as $minutes) {
                $world->pass($minutes);
                $world->beat(World::dispatching(self::VICTIM + 1));
            }
            $world->mariaDb->dropConnections();
            $world->crew->signal(self::VICTIM, SIGCONT);
            $world->crew->await([self::VICTIM]);
            $world->count(self::FREEZE);
            $world->idle(10);
        }
        $this->weather->clear();
    }

    private function startVictim(): void
    {
        $this->world->crew->assign([self::VICTIM => new Job(dispatchBudget: World::BUDGET)]);
    }

    /** False if it ran out of work first. */
    private function victimStalls(): bool
    {
        $suppliers = $this->world->suppliers;
        $isStalled = static fn () => $suppliers->rsr->isStalled() || $suppliers->lipseys->isStalled();
        Wait::until(fn () => $isStalled() || !$this->world->crew->isBusy(self::VICTIM), 'a call to stall');

        return $isStalled();
    }

    private function victimIsSending(): bool
    {
        $select = "SELECT 1 FROM wp_supplyline_purchases WHERE state = 'sending' AND sent_at >= {$this->world->now}";

        return $this->world->database->value($select) !== null;
    }

    private function pause(): void
    {
        usleep(1000 * $this->dice->between(10, $this->world->hasShop ? 600 : 60));
    }
}
