<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Process;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;

final class KillTest extends EngineTestCase
{
    /** More than one slice of the merge. */
    private const ROWS = 10_500;
    private const KILLS = 16;

    public function testASyncKilledAtAnyPointLeavesWholeRowsAndTheNextRunFinishesIt(): void
    {
        $this->addRsr(RsrCatalog::generate(1));
        $this->publishEdition(20);
        $this->sync(['feed' => 'catalog']);
        $this->publishEdition(21);
        $start = microtime(true);
        $this->sync(['feed' => 'catalog']);
        $microseconds = (int) ((microtime(true) - $start) * 1e6);
        $dice = new Dice('kills');
        $interrupted = 0;

        foreach (range(0, self::KILLS - 1) as $kill) {
            $this->publishEdition($edition = 22 + $kill);
            $process = $this->startSync();
            // One point in each sixteenth of the run.
            usleep(intdiv($microseconds * (100 * $kill + $dice->between(0, 99)), 100 * self::KILLS));
            $process->signal(SIGKILL);
            $interrupted += (int) ($process->wait()->exitCode !== 0);
            self::assertTrue(self::connectionsEnd());

            $rows = self::rowsByEdition();
            self::assertSame(self::ROWS, ($rows[self::mark($edition - 1)] ?? 0) + ($rows[self::mark($edition)] ?? 0));
            // MySQL stops listing a connection before it has undone its work and freed its locks.
            Wait::until(fn () => $this->sync(['feed' => 'catalog'])['catalog']['outcome'] !== 'busy', 'the lock');
            self::assertSame([self::mark($edition) => self::ROWS], self::rowsByEdition(), "Kill {$kill}");
            self::assertSame('0', self::$database->value('SELECT COUNT(*) FROM wp_supplyline_staging'));
        }
        self::assertGreaterThan(0, $interrupted);
    }

    /** Every row has the edition's number as its name, cost and quantity. */
    private function publishEdition(int $edition): void
    {
        $row = RsrCatalog::row(['sku' => '@', 'upc' => ''] + array_fill_keys(['name', 'cost', 'quantity'], $edition));
        $rows = array_map(static fn (int $n) => str_replace('@', "S{$n}", $row), range(1, self::ROWS));
        $this->publishFile(Rsr::CATALOG, implode($rows));
    }

    private function startSync(): Process
    {
        $started = Folder::scratch('kill') . '/started';
        $code = 'touch($input["started"]); $engine->sync(["force" => true, "feed" => "catalog"]);';
        $process = self::inAnotherProcess($code, ['started' => $started]);
        Wait::until(static fn () => is_file($started), 'the sync to start');

        return $process;
    }

    private static function mark(int $edition): string
    {
        return "{$edition} {$edition}.0000 {$edition}";
    }

    /** @return array<string, int> */
    private static function rowsByEdition(): array
    {
        return array_count_values(self::$database->column(
            "SELECT CONCAT_WS(' ', name, cost, quantity)
             FROM wp_supplyline_offers JOIN wp_supplyline_figures USING (supplier_id, sku)
             WHERE present"
        ));
    }
}
