<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Simulator;

/** The suppliers fail in turn, for too short a time to go stale. An outage is counted by the calls that it spoilt. */
final class Outages
{
    /** @var array<string, int> */
    public array $tally;

    /** @var array<string, array{Simulator, ?Fault}> Without a fault, the server is stopped. */
    private array $kinds;
    private int $begun = 0;
    private string $current;
    private int $spoiltBefore = 0;

    public function __construct(private readonly Site $site)
    {
        $this->kinds = [
            'FTPS: connection refused' => [$site->wholesaler->server, null],
            "Lipsey's: 5xx" => [$site->suppliers->lipseys, Fault::ServerError],
            'RSR: feeds cut off' => [$site->suppliers->rsrFeeds, Fault::Dropped],
            'PromoStandards: 5xx' => [$site->suppliers->promo, Fault::ServerError],
            'RSR: replies lost' => [$site->suppliers->rsr, Fault::ReplyLost],
            'price list cut off' => [$site->workshop->server, Fault::Dropped],
        ];
        $this->tally = array_fill_keys(array_keys($this->kinds), 0);
    }

    public function beginNext(): void
    {
        $this->current = array_keys($this->kinds)[$this->begun++ % count($this->kinds)];
        $this->spoiltBefore = $this->spoilt();
        [$simulator, $fault] = $this->kinds[$this->current];
        $fault === null ? $simulator->stop() : $simulator->inject($fault);
    }

    public function hasBeenFelt(): bool
    {
        return $this->spoilt() > $this->spoiltBefore;
    }

    public function end(): void
    {
        $this->tally[$this->current] += $this->spoilt() - $this->spoiltBefore;
        [$simulator, $fault] = $this->kinds[$this->current];
        $fault === null ? $simulator->start() : $simulator->clearFaults();
    }

    private function spoilt(): int
    {
        [$simulator, $fault] = $this->kinds[$this->current];
        if ($fault !== null) {
            return $simulator->strikes($fault);
        }
        $select = "SELECT COUNT(*) FROM wp_supplyline_audit WHERE supplier = '%s' AND outcome = 'failed'";

        return (int) $this->site->shop->database->value(sprintf($select, Wholesaler::NAME));
    }
}
