<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Support\CronRun;
use Supplyline\Tests\Support\Wait;

/** Deals each blow at each moment, in a shuffled order, and then again. One waits until a tick comes to its moment. */
final class Mishaps
{
    /** @var array<string, int> How often each blow was felt, and each moment struck. */
    public array $tally;

    /** @var list<array{Blow, Moment}> */
    private array $deck = [];
    private ?Blow $blow = null;
    private Moment $moment;

    public function __construct(
        private readonly Site $site,
        private readonly Shoppers $shoppers,
        private readonly Dice $dice,
    ) {
        $this->tally = array_fill_keys(array_map(self::label(...), [...Blow::cases(), ...Moment::cases()]), 0);
    }

    public function isWaiting(): bool
    {
        return $this->blow !== null;
    }

    public function arrangeNext(): void
    {
        if ($this->deck === []) {
            foreach (Blow::cases() as $blow) {
                array_push($this->deck, ...array_map(static fn (Moment $it) => [$blow, $it], Moment::cases()));
            }
        }
        [$this->blow, $this->moment] = $this->dice->draw($this->deck);
        $this->moment->arrange($this->site, $this->shoppers);
    }

    /** For `Shop::startTick()`. */
    public function query(): array
    {
        return ['pool' => $this->blow->pool($this->site)->name, 'pause_at' => $this->moment->hook()];
    }

    public function attempt(CronRun $tick): void
    {
        $isReached = fn () => $this->moment->isReached($this->site);
        Wait::until(static fn () => $isReached() || $tick->hasEnded(), 'a tick to stall or end', 120);
        if (!$isReached()) {
            return;
        }
        if ($this->blow->strike($this->site, $tick, fn () => $this->moment->release($this->site))) {
            $this->tally[self::label($this->blow)]++;
            $this->tally[self::label($this->moment)]++;
        }
        $this->blow = null;
    }

    public function callOff(): void
    {
        $this->moment->release($this->site);
        $this->blow = null;
    }

    private static function label(Blow|Moment $case): string
    {
        return $case instanceof Blow ? $case->value : "of those, while {$case->value}";
    }
}
