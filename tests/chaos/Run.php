<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;

/** The script. A round is ten minutes: a beat of sales, syncs, dispatch and faults, then a calm one of dispatch. */
final class Run
{
    private const FEWEST_ROUNDS = 20;
    private const MOST_CARTS_EACH_ROUND = 56;

    /** Seconds. A stalled call takes all of it. */
    private const STORMY_BUDGET = 2;

    /** The shares of the orders that have been taken by then. */
    private const BACKUP_AT = 0.3;
    private const RESTORE_AT = 0.65;

    private World $world;
    private Weather $weather;
    private Mishaps $mishaps;
    private Deliveries $deliveries;
    private Dice $dice;
    private int $cartsEachRound;
    private int $lastKey = 0;
    private ?Backup $backup = null;

    public function __construct(private readonly Options $options)
    {
        $dice = static fn (string $purpose) => new Dice("{$options->seed} {$purpose}");
        $suppliers = new Suppliers();
        $this->dice = $dice('buyers');
        $this->cartsEachRound = min(self::MOST_CARTS_EACH_ROUND, intdiv($options->orders, self::FEWEST_ROUNDS));
        $this->world = new World($suppliers);
        $this->weather = new Weather($suppliers, $dice('weather'), $options->sabotage);
        $this->mishaps = new Mishaps($this->world, $this->weather, $dice('mishaps'));
        $this->deliveries = new Deliveries($suppliers, $dice('stock'), $this->cartsEachRound, $this->world->hasShop);
    }

    public function play(): Verdict
    {
        echo "Seed {$this->options->seed}: {$this->options->orders} orders.\n";
        $this->world->open();
        $this->weather->clear();
        for ($round = 1; $this->ordersLeft() > 0; $round++) {
            $this->backUpOrRestore();
            $this->playRound($round);
            if ($round % 20 === 0) {
                fprintf(STDERR, "%d orders to go.\n", $this->ordersLeft());
            }
        }
        $this->settle();

        return new Verdict($this->world, $this->weather);
    }

    private function playRound(int $round): void
    {
        $this->world->pass(5);
        foreach (Mishaps::AT_SUPPLIERS as $mishap => [, , $first, $every]) {
            if ($this->isDue($mishap, $round, $first, $every) && $this->mishaps->attempt($mishap)) {
                break;
            }
        }
        $this->deliveries->arrive();
        $this->world->suppliers->publish($this->world->now);
        if ($this->options->sabotage === Sabotage::NoHolds) {
            $this->world->database->query('UPDATE wp_supplyline_holds SET settled_at = 1');
        }
        $this->weather->storm();
        $this->world->beat($this->selling(), match (true) {
            $this->isDue(Mishaps::CRASH, $round, first: 9, every: 30) => $this->mishaps->crash(...),
            $this->isDue(Mishaps::KILL, $round, first: 2, every: 5) => $this->mishaps->kill(...),
            default => null,
        });
        $this->weather->clear();
        $this->calm(5);
    }

    /** One that has yet to happen is tried in each round. */
    private function isDue(string $mishap, int $round, int $first, int $every): bool
    {
        return $round >= $first && (($round - $first) % $every === 0 || !isset($this->world->tally[$mishap]));
    }

    private function backUpOrRestore(): void
    {
        $share = 1 - $this->ordersLeft() / $this->options->orders;
        if ($this->backup === null && $share >= self::BACKUP_AT) {
            $this->backup = new Backup($this->world);
        } elseif ($share >= self::RESTORE_AT && $this->backup->restoredAt === null) {
            $this->backup->restore($this->options->sabotage);
            $this->calm(1);
        }
    }

    /** @return array<int, Job> */
    private function selling(): array
    {
        $jobs = array_map(static fn () => new Job(dispatchBudget: self::STORMY_BUDGET), range(1, Crew::SELLERS));
        for ($carts = min($this->cartsEachRound, $this->ordersLeft()); $carts > 0; $carts--) {
            $worker = ++$this->lastKey % Crew::SELLERS;
            $units = Range::cart($worker, $this->dice);
            $jobs[$worker]->carts[] = ['key' => $this->lastKey, 'time' => $this->world->now, 'units' => $units];
        }

        return $jobs + [Crew::SYNCER => new Job(syncs: 2)];
    }

    private function calm(int $minutes): void
    {
        $world = $this->world;
        $world->pass($minutes);
        $jobs = World::dispatching();
        foreach ($world->ledger->unconfirmed as $key => $sale) {
            $jobs[$key % Crew::SELLERS]->confirmations[] = $sale;
        }
        // From before and after their dispatch, but not from before a restore, which may have erased the order.
        foreach (array_slice($world->ledger->sales, -5 * $this->cartsEachRound) as $sale) {
            if ($sale['time'] > ($this->backup->restoredAt ?? 0) && $this->dice->chance(2)) {
                $jobs[$sale['key'] % Crew::SELLERS]->repeats[] = $sale;
            }
        }
        foreach ($world->suppliers->ship() as $index => $number) {
            $jobs[$index % Crew::SELLERS]->arrivals[] = $number;
        }
        $world->beat($jobs);
    }

    /** Five calm hours: RSR's closing, a waiting time, a resend, and a lookup of each order all fit. */
    private function settle(): void
    {
        for ($beat = 0; $beat < 10; $beat++) {
            $this->calm(30);
        }
        $this->world->suppliers->ship();
    }

    private function ordersLeft(): int
    {
        return $this->options->orders - count($this->world->ledger->sales);
    }
}
