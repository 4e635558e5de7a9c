<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Gaps;

use Supplyline\BusyException;
use Supplyline\SupplierException;
use Supplyline\Tests\Extension\FileTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;

final class FullListTest extends FileTestCase
{
    private string $folder;

    protected function setUp(): void
    {
        parent::setUp();
        $this->folder = Folder::scratch('lists');
        $this->engine->addSupplier('alder', self::$host->settings());
        self::$host->publish(Spreadsheet::priceList(['A' => 5]), $this->now);
    }

    public function testEachReadIsFreshAndNothingIsKept(): void
    {
        self::assertSame(['A' => '5'], $this->read('quantity'));

        self::$host->publish(Spreadsheet::priceList(['A' => 4, 'B' => 1]), $this->now);

        self::assertSame(['A' => '4', 'B' => '1'], $this->read('quantity'));
        self::assertSame([], $this->offers());
    }

    public function testADistributorsCatalogIsAFullListToo(): void
    {
        $this->addRsr(RsrCatalog::of(['sku' => 'R', 'cost' => '12.34']));

        self::assertSame(['R' => '12.34'], $this->read('cost', 'rsr'));
    }

    public function testNoCellIsAFormula(): void
    {
        self::$host->publish("SKU,Name,Cost,Qty\n@A,=1+1,1,1\nB,-2+3,1,1\n");

        self::assertSame(["'@A" => "'=1+1", 'B' => "'-2+3"], $this->read('name'));
    }

    public function testAFailedReadLeavesTheOldFileAndPassesTheTurnOn(): void
    {
        file_put_contents("{$this->folder}/list", 'the last list');
        self::$host->inject(Fault::Dropped, 1);

        self::assertRefused(SupplierException::class, 'cut short', fn () => $this->read('sku'));

        self::assertStringEqualsFile("{$this->folder}/list", 'the last list');
        self::assertSame(['A' => '5'], $this->read('quantity', options: ['wait' => 0]));
    }

    public function testCallersAreServedOneAtATimeInTheOrderThatTheyCame(): void
    {
        self::$host->inject(Fault::Stall);
        $callers = array_map($this->join(...), range(1, 5));

        foreach ($callers as $served => $caller) {
            Wait::until(static fn () => self::$host->downloads(FileHost::FILE) > $served, 'the next download');
            self::assertSame($served + 1, self::$host->downloads(FileHost::FILE));
            // Only the caller whose turn it is can pass the turn on by dying.
            $caller->signal(SIGKILL);
        }

        self::assertSame(['.', '..'], scandir($this->folder));
        self::$host->clearFaults();
        self::assertSame(['A' => '5'], $this->read('quantity'));
    }

    public function testACallerThatGivesUpDoesNotLetTheNextJumpTheQueue(): void
    {
        self::$host->inject(Fault::Stall, 1);
        $first = $this->join(1);
        self::$host->awaitStall();
        $impatient = $this->join(2, ['wait' => 2]);
        $last = $this->join(3);

        $refusal = $impatient->wait();
        self::assertStringContainsString('BusyException', $refusal->stdout . $refusal->stderr);
        self::assertRefused(BusyException::class, 'still ahead', fn () => $this->read('sku', options: ['wait' => 0]));
        self::assertSame(1, self::$host->downloads(FileHost::FILE));

        self::$host->clearFaults();
        self::assertSame([1, 1], [$first->wait()->json()[0]['rows'], $last->wait()->json()[0]['rows']]);
    }

    public function testABurstOfCallersOnALongListEachStayWithin24Megabytes(): void
    {
        self::$host->publish(Spreadsheet::longPriceList(600_000, 20));

        foreach (array_map($this->start(...), range(1, 3)) as $caller) {
            [$list, $megabytes] = $caller->wait()->json();
            self::assertSame(600_000, $list['rows']);
            self::assertLessThanOrEqual(24, $megabytes);
        }
    }

    /** @return array<string, string> One column of the list, by SKU. */
    private function read(string $column, string $supplier = 'alder', array $options = []): array
    {
        $this->engine->fullList($supplier, $path = "{$this->folder}/list", $options);
        $rows = array_map(str_getcsv(...), file($path, FILE_IGNORE_NEW_LINES));

        return array_column(array_slice($rows, 1), array_search($column, $rows[0], true), 0);
    }

    private function start(int $caller, array $options = []): Process
    {
        return self::inAnotherProcess(<<<'PHP'
            $resident = new Supplyline\Tests\Support\Resident();
            $list = $engine->fullList('alder', $input['path'], $input['options'] + ['budget' => 300]);
            echo json_encode([$list, $resident->peakGrowth()]);
            PHP, ['path' => "{$this->folder}/{$caller}", 'options' => $options]);
    }

    /** Returns once the caller has its place in the queue. */
    private function join(int $caller, array $options = []): Process
    {
        $lastTicket = static fn () => (int) self::$database->value('SELECT MAX(id) FROM wp_supplyline_queue');
        $before = $lastTicket();
        $process = $this->start($caller, $options);
        Wait::until(static fn () => $lastTicket() > $before || !$process->isRunning(), 'a caller to join');

        return $process;
    }
}
