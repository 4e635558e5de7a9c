<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\OrderSimulator;
use Supplyline\Tests\Sandbox\RsrDirectConnect;

/** The suppliers' faults. Each strikes at random, and is forced in turn until it has struck at that supplier. */
final class Weather
{
    /** With the percentage of calls that each spoils. */
    private const FAULTS = [
        'reply lost after acceptance' => [Fault::ReplyLost, 4],
        'timeout after acceptance' => [Fault::StallAfterAcceptance, 1],
        '5xx after acceptance' => [Fault::ServerErrorAfterAcceptance, 2],
        'unreadable reply' => [Fault::UnreadableAfterAcceptance, 1],
        '5xx' => [Fault::ServerError, 1],
        'throttled with 429' => [Fault::Throttled, 1],
        'connection dropped' => [Fault::DroppedBeforeAcceptance, 1],
    ];
    private const ORDER_CALLS = ['rsr' => RsrDirectConnect::PLACE_ORDER, 'lipseys' => Lipseys::DROPSHIP];

    private const LATE_SECONDS = 20 * 60;

    public function __construct(
        private readonly Suppliers $suppliers,
        private readonly Dice $dice,
        private readonly ?Sabotage $sabotage,
    ) {
    }

    public function storm(): void
    {
        // For all of a round's orders, so that it meets lost replies.
        if ($this->dice->chance(30) || $this->suppliers->rsr->strikes(Fault::LateVisibility) === 0) {
            $this->hideOrders(self::LATE_SECONDS);
        }
        foreach ($this->suppliers->all() as $name => $simulator) {
            foreach (self::FAULTS as [$fault, $percent]) {
                $simulator->injectAtRate($fault, $percent, $this->dice->between(1, 1_000_000));
            }
            $isYetToStrike = static fn (Fault $fault) => $simulator->strikes($fault) === 0;
            if ($fault = current(array_filter(array_column(self::FAULTS, 0), $isYetToStrike))) {
                $simulator->inject($fault, 1, self::ORDER_CALLS[$name]);
            }
        }
    }

    public function clear(): void
    {
        foreach ($this->suppliers->all() as $simulator) {
            $simulator->clearFaults();
        }
        if ($this->sabotage === Sabotage::NoLookups) {
            $this->hideOrders(0);
        } elseif ($this->sabotage === Sabotage::NoHolds) {
            $this->suppliers->rsr->inject(Fault::ServerError, only: RsrDirectConnect::CHECK_CATALOG);
            $this->suppliers->lipseys->inject(Fault::ServerError, only: Lipseys::VALIDATE_ITEM);
        }
    }

    /** @return array<string, int> */
    public function strikes(): array
    {
        $count = fn (array $kind) => array_sum(array_map(
            static fn (OrderSimulator $simulator) => $simulator->strikes($kind[0]),
            $this->suppliers->all(),
        ));

        return array_map($count, self::FAULTS + ['late visibility' => [Fault::LateVisibility]]);
    }

    private function hideOrders(int $seconds): void
    {
        $this->suppliers->rsr->delayVisibility($this->sabotage === Sabotage::NoLookups ? 365 * 86_400 : $seconds);
    }
}
