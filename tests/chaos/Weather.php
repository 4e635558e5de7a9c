<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\PromoStandards;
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
    private const ORDER_CALLS = [
        'rsr' => [RsrDirectConnect::PLACE_ORDER],
        'lipseys' => [Lipseys::API_ORDER, Lipseys::DROPSHIP, Lipseys::DROPSHIP_FIREARM],
        'promo' => [PromoStandards::SEND_PO],
    ];

    private const LATE_SECONDS = 20 * 60;
    private const YEAR = 365 * 86_400;

    public function __construct(
        private readonly Suppliers $suppliers,
        private readonly Dice $dice,
        private readonly ?Sabotage $sabotage,
    ) {
    }

    public function storm(): void
    {
        // For all of a round's orders, so that it meets lost replies.
        foreach ($this->suppliers->withLookup() as $simulator) {
            if ($this->dice->chance(30) || $simulator->strikes(Fault::LateVisibility) === 0) {
                $simulator->delayVisibility($this->sabotage === Sabotage::NoLookups ? self::YEAR : self::LATE_SECONDS);
            }
        }
        foreach ($this->suppliers->all() as $name => $simulator) {
            foreach (self::FAULTS as [$fault, $percent]) {
                $simulator->injectAtRate($fault, $percent, $this->dice->between(1, 1_000_000));
            }
            $isYetToStrike = static fn (Fault $fault) => $simulator->strikes($fault) === 0;
            $faults = array_filter(array_column(self::FAULTS, 0), $isYetToStrike);
            // Lipsey's begins at the other end, so that between them it and RSR soon meet them all.
            foreach (array_slice($name === 'lipseys' ? array_reverse($faults) : $faults, 0, 2) as $fault) {
                array_map(static fn (string $call) => $simulator->inject($fault, 1, $call), self::ORDER_CALLS[$name]);
            }
        }
    }

    public function clear(): void
    {
        foreach ($this->suppliers->all() as $simulator) {
            $simulator->clearFaults();
        }
        if ($this->sabotage === Sabotage::NoLookups) {
            foreach ($this->suppliers->withLookup() as $simulator) {
                $simulator->delayVisibility(self::YEAR);
            }
        } elseif ($this->sabotage === Sabotage::NoHolds) {
            $this->suppliers->rsr->inject(Fault::ServerError, only: RsrDirectConnect::CHECK_CATALOG);
            $this->suppliers->lipseys->inject(Fault::ServerError, only: Lipseys::VALIDATE_ITEM);
        }
    }

    /** @return array<string, int> */
    public function strikes(): array
    {
        $strikes = [];
        $suppliers = $this->suppliers;
        // RSR is closed for most of a short run, so it is not required to meet every fault by itself.
        $groups = ['rsr or lipseys' => [$suppliers->rsr, $suppliers->lipseys], 'promo' => [$suppliers->promo]];
        foreach ($groups as $name => $group) {
            foreach (self::FAULTS + ['late visibility' => [Fault::LateVisibility]] as $kind => [$fault]) {
                $strikes["{$name}: {$kind}"] = array_sum(array_map(static fn ($it) => $it->strikes($fault), $group));
            }
        }

        return $strikes;
    }
}
