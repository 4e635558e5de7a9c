<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

/**
 * A dump of the whole database, and the morning on which it is needed.
 *
 * Orders taken since are gone from WooCommerce itself, with their holds, so nothing in the database can know of them.
 * They stay in the ledger and are judged like any other. Before reopening, the owner syncs, compares the gateway's
 * payments with what the suppliers have, and types in what no supplier has.
 */
final class Backup
{
    public const RESTORE = 'backup restored';
    public const ERASED = 'erased';
    public const REENTERED = 'reentered';

    private const OUTAGE_MINUTES = 60;

    public ?int $restoredAt = null;

    private string $dump;
    private Ledger $ledgerThen;

    public function __construct(private readonly World $world)
    {
        $this->dump = $world->mariaDb->dump($world->database);
        $this->ledgerThen = clone $world->ledger;
    }

    public function restore(?Sabotage $sabotage): void
    {
        $world = $this->world;
        $world->suppliers->ship();
        $world->idle(self::OUTAGE_MINUTES);
        $world->mariaDb->load($world->database, $this->dump);
        $world->ledger->unconfirmed = $this->ledgerThen->unconfirmed;

        $erased = array_diff_key($world->ledger->sales, $this->ledgerThen->sales);
        $entries = match ($sabotage) {
            Sabotage::ReenterNone => [],
            Sabotage::ReenterAll => $erased,
            default => $this->unbought($erased),
        };
        $world->beat([Crew::SYNCER => new Job(dispatchBudget: World::BUDGET, syncs: 1)]);
        $world->beat([Crew::SYNCER => new Job(entries: $entries, syncs: 1)]);
        $this->restoredAt = $world->now;
        $world->count(self::RESTORE);
        $world->count(self::ERASED, count($erased));
        $world->count(self::REENTERED, count($entries));
    }

    private function unbought(array $sales): array
    {
        $bought = $this->world->ledger->bought($this->world->suppliers->booked());
        $rest = static fn (array $it) => ['units' => Ledger::less($it['units'], $bought[$it['key']] ?? [])] + $it;

        return array_filter(array_map($rest, $sales), static fn (array $sale) => $sale['units'] !== []);
    }
}
