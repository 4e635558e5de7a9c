<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Bench\Baseline\Import;
use Supplyline\Tests\Bench\Ours\Archive;
use Supplyline\Tests\Bench\Ours\Sync;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;

/** RSR's catalog into empty tables. */
final class FirstLoad implements Scenario
{
    private Supplier $supplier;
    private Archive $archive;
    private Database $baselineDatabase;

    public function __construct()
    {
        $this->supplier = new Supplier(Feed::RsrCatalog);
    }

    public function rounds(): int
    {
        return 5;
    }

    public function conditions(): string
    {
        return Feed::RsrCatalog->transport();
    }

    public function beginRound(int $round): void
    {
        $this->supplier->change($round);
        $this->archive = new Archive($this->supplier->account());
        $this->baselineDatabase = MariaDb::shared()->freshDatabase();
    }

    public function ours(): Work
    {
        return new Sync($this->archive->database, Feed::RsrCatalog);
    }

    public function baseline(): Work
    {
        return new Import($this->baselineDatabase, $this->supplier->account(), Feed::RsrCatalog, merges: true);
    }

    public function results(): array
    {
        return [$this->archive->contents(), Import::contents($this->baselineDatabase)];
    }
}
