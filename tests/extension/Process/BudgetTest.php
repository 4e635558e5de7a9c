<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Process;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class BudgetTest extends EngineTestCase
{
    public function testStalledDownloadsReturnWithinTheBudget(): void
    {
        $this->addRsr(RsrCatalog::generate(50));
        $this->addLipseys(LipseysCatalog::generate(50));
        self::$rsr->inject(Fault::Stall);
        self::$lipseys->inject(Fault::Stall);

        $start = microtime(true);
        $result = $this->engine->sync(['budget' => 1]);

        self::assertLessThan(5, microtime(true) - $start);
        self::assertOutcomes(['failed', 'postponed'], $result['feeds']);
        self::assertFalse($result['done']);
    }

    public function testASlowDownloadThatFitsTheBudgetIsUsed(): void
    {
        self::$rsr->slowDown(0.3, only: Rsr::CATALOG);

        $this->loadRsr($catalog = RsrCatalog::generate(50));

        $this->assertArchiveHolds($catalog);
    }

    public function testAMergeThatRunsOutOfTimeResumesWithoutAnotherDownload(): void
    {
        $this->addRsr(RsrCatalog::generate(1));
        $this->publishFile(Rsr::QUANTITIES, array_map(static fn (int $n) => "S{$n},0000002\n", range(1, 25_000)));
        // One slow row uses up the budget on a machine of any speed.
        self::$database->query(
            "CREATE TRIGGER slow BEFORE INSERT ON wp_supplyline_figures FOR EACH ROW DO IF(NEW.sku = 'S1', SLEEP(2), 0)"
        );
        try {
            $first = $this->engine->sync(['feed' => 'quantity', 'budget' => 2.5]);
        } finally {
            self::$database->query('DROP TRIGGER slow');
        }
        self::assertOutcomes(['merging'], $first['feeds']);
        self::assertFalse($first['done']);

        self::assertOutcomes(['updated'], $this->tick(['feed' => 'quantity']));
        self::assertSame('50000', self::$database->value('SELECT SUM(quantity) FROM wp_supplyline_figures'));
        self::assertSame(1, self::$rsr->downloads(Rsr::QUANTITIES));
    }
}
