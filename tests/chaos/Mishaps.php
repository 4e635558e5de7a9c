<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\OrderSimulator;
use Supplyline\Tests\Support\Wait;

/** What befalls our own processes. */
final class Mishaps
{
    public const KILL = 'kill -9 at random';
    public const CRASH = 'database killed and restarted';
    /** The method, the supplier, the first round and the rounds between. The first orders come due in the fourth. */
    public const AT_SUPPLIERS = [
        'rsr: worker frozen before sending' => ['freeze', 'rsr', 6, 40],
        'promo: worker frozen before sending' => ['freeze', 'promo', 10, 40],
        'rsr: kill -9 after acceptance' => ['killAfterAcceptance', 'rsr', 5, 24],
        'promo: kill -9 after acceptance' => ['killAfterAcceptance', 'promo', 7, 24],
        'lipseys: kill -9 after acceptance' => ['killAfterAcceptance', 'lipseys', 8, 24],
    ];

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

    /** One of AT_SUPPLIERS, between beats. It does not happen if no order is due at that supplier. */
    public function attempt(string $mishap): bool
    {
        [$method, $name] = self::AT_SUPPLIERS[$mishap];
        $happened = $this->$method($this->world->suppliers->all()[$name]);
        if ($happened) {
            $this->world->count($mishap);
        }
        $this->weather->clear();

        return $happened;
    }

    private function killAfterAcceptance(OrderSimulator $supplier): bool
    {
        $supplier->inject(Fault::StallAfterAcceptance, 1);
        $this->startVictim();

        return $this->victimStalls($supplier) && $this->world->crew->kill(self::VICTIM);
    }

    /** The others go on for longer than the supplier's waiting time, and then the order goes out after all. */
    private function freeze(OrderSimulator $supplier): bool
    {
        $world = $this->world;
        $supplier->holdHandshake();
        $this->startVictim();
        while ($this->victimStalls($supplier) && !$this->victimIsSending()) {
            $supplier->passHandshake();
        }
        if (!$world->crew->isBusy(self::VICTIM)) {
            return false;
        }
        $world->crew->signal(self::VICTIM, SIGSTOP);
        $this->weather->clear();
        // As `wait_timeout` would in ten real minutes. That ends the victim's turn at a supplier that sets a pace.
        $world->mariaDb->dropConnections();
        foreach ([10, 35, 35] as $minutes) {
            $world->pass($minutes);
            $world->beat(World::dispatching(self::VICTIM + 1));
        }
        $world->crew->signal(self::VICTIM, SIGCONT);
        $world->crew->await([self::VICTIM]);
        $world->idle(10);

        return true;
    }

    private function startVictim(): void
    {
        $this->world->crew->assign([self::VICTIM => new Job(dispatchBudget: World::BUDGET)]);
    }

    /** False if it ran out of work first. */
    private function victimStalls(OrderSimulator $supplier): bool
    {
        Wait::until(fn () => $supplier->isStalled() || !$this->world->crew->isBusy(self::VICTIM), 'a call to stall');

        return $supplier->isStalled();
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
