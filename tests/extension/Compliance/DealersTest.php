<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Compliance;

use Supplyline\DatabaseException;
use Supplyline\InputException;
use Supplyline\SupplierException;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\MariaDb;

final class DealersTest extends ComplianceTestCase
{
    /**
     * @testWith [1]
     *           [0]
     */
    public function testAnImportReplacesTheListWhole(int $localInfile): void
    {
        $root = MariaDb::shared()->root();
        $before = $root->query('SELECT @@local_infile')->fetch_column();
        $root->query("SET GLOBAL local_infile = {$localInfile}");
        [$a, $b, $c, $d] = array_map($this->licence(...), [1, 2, 3, 4]);
        $this->import([$a => ['name' => 'A'], $b => ['name' => 'B'], $c => ['name' => 'C']]);
        $next = [$a => ['name' => 'A'], $b => ['name' => 'B', 'state' => 'OK'], $d => ['name' => 'D \\ "X"']];

        self::assertFields(['rows' => 3, 'changed' => 2, 'removed' => 1], $this->import($next, ['dry_run' => true]));
        self::assertSame(['A', 'B', 'C'], $this->search(''));
        $this->import($next);
        $root->query("SET GLOBAL local_infile = {$before}");
        self::assertSame([['A', 'D \\ "X"'], ['B']], [$this->search(''), $this->search('', 'OK')]);
    }

    public function testAMuchSmallerListChangesNothingUntilAccepted(): void
    {
        $this->import(AtfList::generate(80, $this->now));
        $smaller = AtfList::generate(16, $this->now);

        self::assertRefused(SupplierException::class, 'much smaller', fn () => $this->import($smaller));
        self::assertCount(10, $this->search(''));
        $this->import($smaller, ['accept_smaller' => true]);
        self::assertCount(2, $this->search(''));
    }

    public function testAnImportThatFailsPartWayLeavesTheOldList(): void
    {
        $this->import([$this->licence(1) => ['name' => 'OLD']]);

        self::$database->query('RENAME TABLE wp_supplyline_settings TO mislaid');
        try {
            $import = fn () => $this->import([$this->licence(2) => ['name' => 'NEW']]);
            self::assertRefused(DatabaseException::class, 'settings', $import);
        } finally {
            self::$database->query('RENAME TABLE mislaid TO wp_supplyline_settings');
        }
        self::assertSame(['OLD'], $this->search(''));
    }

    public function testASearchFindsByZipCityNameOrLicence(): void
    {
        $this->import([
            $this->licence(1) => ['name' => "O'NEIL & SONS", 'zip' => '78745'],
            $this->licence(2) => ['name' => 'PEÑA ARMS', 'zip' => '78702'],
            $this->licence(31337) => ['name' => 'ZED', 'holder' => 'ROE, SAM', 'city' => 'EL PASO', 'zip' => '79901'],
            $this->licence(4) => ['name' => 'PENA ARMS WEST', 'state' => 'NM'],
        ]);

        $searches = [
            '78701' => ['PEÑA ARMS', "O'NEIL & SONS"],
            '79901-1234' => ['ZED'],
            'el paso' => ['ZED'],
            'sam roe' => ['ZED'],
            'oneil' => ["O'NEIL & SONS"],
            'pena arm' => ['PEÑA ARMS'],
            $this->licence(31337) => ['ZED'],
            '5-74-31337' => ['ZED'],
            '31337' => ['ZED'],
            substr($this->licence(31337), 0, -2) => ['ZED'],
            $this->licence(4) => [],
            "z%d' OR 1 \\" => [],
        ];
        foreach ($searches as $search => $names) {
            self::assertSame($names, $this->search((string) $search), (string) $search);
        }
    }

    public function testTheOwnStoreComesFirstInItsStateAndThenThePreferred(): void
    {
        [$a, $b, $own] = array_map($this->licence(...), [1, 2, 900]);
        $this->import([$a => ['name' => 'A'], $b => ['name' => 'B'], $own => ['name' => 'AS LISTED']]);
        $this->openStore();
        $this->engine->recordDealer($b, ['preferred' => true]);

        self::assertSame([['Our Store', 'B', 'A'], []], [$this->search('austin'), $this->search('', 'OK')]);
        self::assertSame('store', $this->engine->dealer($own)['choice']);
    }

    public function testOnlyACurrentDealerInTheBuyersStateCanBeChosen(): void
    {
        [$good, $lapsing] = [$this->licence(1), $this->licence(2, 1)];
        [$collector, $loader] = [$this->licence(3, type: '03'), $this->licence(4, type: '06')];
        $this->import([$good => ['name' => 'A'], $lapsing => ['name' => 'B'], $collector => [], $loader => []]);
        self::assertSame(['A', 'B'], $this->search(''));
        $this->advance(31 * self::DAY);

        self::assertSame(['A'], $this->search(''));
        $frozen = ['licence' => $good, 'name' => 'A', 'street' => '1 SAMPLE RD', 'phone' => '5125550100'];
        self::assertFields($frozen, $this->engine->dealer(strtolower(str_replace('-', '', $good)), 'TX'));
        self::assertRefused(InputException::class, "buyer's state", fn () => $this->engine->dealer($good, 'OK'));
        $refusals = [
            $lapsing => 'lapsed',
            $this->licence(2) => 'lapsed',
            $this->licence(1, -3) => 'lapsed',
            $collector => 'collector',
            $this->licence(3) => 'collector',
            $loader => 'ammunition maker',
            $this->licence(5) => 'not on',
            'Bob' => 'not a licence number',
        ];
        foreach ($refusals as $choice => $cause) {
            self::assertRefused(InputException::class, $cause, fn () => $this->engine->dealer($choice));
            self::assertRefused(InputException::class, $cause, fn () => $this->engine->checkDealer($choice));
        }
    }

    public function testWithoutAListOnlyTheOwnerCanNameADealer(): void
    {
        $licence = $this->licence(1);

        self::assertSame([$licence, 'store'], array_map($this->engine->checkDealer(...), [$licence, 'store']));
        self::assertRefused(InputException::class, 'imported', fn () => $this->engine->dealer($licence));
        self::assertRefused(InputException::class, 'has not set', fn () => $this->engine->dealer('store'));
    }

    public function testRecordsOutlastARenewalAndACopyLapsesWithItsOwnTerm(): void
    {
        [$old, $renewed] = [$this->licence(1, 1), $this->licence(1, 37)];
        $this->import([$old => []]);
        $this->engine->recordDealer($old, ['copy_on_file' => true]);
        $this->engine->recordDealer($old, ['preferred' => true]);
        $this->import([$renewed => []]);

        $record = ['licence' => $renewed, 'preferred' => true, 'copy' => $old];
        self::assertFields($record + ['copy_on_file' => true], $this->engine->dealer($old));
        $this->advance(31 * self::DAY);
        self::assertFields($record + ['copy_on_file' => false], $this->engine->recordedDealers()[0]);
        $this->engine->recordDealer($renewed, ['preferred' => false, 'copy_on_file' => false]);
        self::assertSame([], $this->engine->recordedDealers());
    }

    public function testAListIsAsOldAsItsNameSays(): void
    {
        $path = Folder::scratch('atf') . '/' . gmdate('my', $this->now - 100 * self::DAY) . '-ffl-list.txt';
        file_put_contents($path, (new AtfList([$this->licence(1) => []]))->txt());

        $this->engine->importDealers($path);
        self::assertStringContainsString('days old', implode($this->engine->status()['problems']));
        $this->engine->importDealers($path, ['as_of' => $this->now]);
        self::assertSame([], $this->engine->status()['problems']);
        $this->advance(60 * self::DAY);
        self::assertStringContainsString('60 days old', implode($this->engine->status()['problems']));
    }

    /** @return list<string> */
    private function search(string $search, string $state = 'TX'): array
    {
        return array_column($this->engine->searchDealers(['state' => $state, 'search' => $search]), 'name');
    }
}
