<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Bench\Baseline\Import;
use Supplyline\Tests\Bench\Ours\Archive;
use Supplyline\Tests\Bench\Ours\Sync;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;

/** A feed that was loaded before arrives again with 2% of its rows changed. */
final class FeedUpdate implements Scenario
{
    private Supplier $supplier;
    private Archive $archive;
    private Database $baselineDatabase;

    public function __construct(private readonly Feed $feed)
    {
        $this->supplier = new Supplier($feed);
        $this->archive = new Archive($this->supplier->account());
        $this->baselineDatabase = MariaDb::shared()->freshDatabase();
        foreach ($feed->withItsCatalog() as $loaded) {
            (new Sync($this->archive->database, $loaded))->measure();
            (new Import($this->baselineDatabase, $this->supplier->account(), $loaded))->measure();
        }
    }

    public function rounds(): int
    {
        return 7;
    }

    public function conditions(): string
    {
        return $this->feed->transport();
    }

    public function beginRound(int $round): void
    {
        $this->supplier->change($round);
    }

    public function ours(): Work
    {
        return new Sync($this->archive->database, $this->feed);
    }

    public function baseline(): Work
    {
        return new Import($this->baselineDatabase, $this->supplier->account(), $this->feed);
    }

    public function results(): array
    {
        return [$this->archive->contents(), Import::contents($this->baselineDatabase)];
    }
}
