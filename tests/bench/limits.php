<?php

/** Time and memory at sizes that the suites leave out. Usage: ./dev php tests/bench/limits.php */

declare(strict_types=1);

use Random\Randomizer;
use Supplyline\Engine;
use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\Process;

require __DIR__ . '/../bootstrap.php';

const CALLERS = 20;

ini_set('memory_limit', '-1');

$host = (new FileHost())->start();

$newArchive = static function () use ($host): array {
    $config = MariaDb::shared()->freshDatabase()->settings();
    (new Engine($config))->addSupplier('alder', $host->settings());

    return $config;
};

$start = static fn (array $config, string $method, mixed ...$arguments): Process => Php::start(<<<'PHP'
    [$config, $method, $arguments] = $input;
    [$resident, $start] = [new Supplyline\Tests\Support\Resident(), microtime(true)];
    $result = (new Supplyline\Engine($config))->{$method}(...$arguments);
    echo json_encode([$result, microtime(true) - $start, $resident->peakGrowth()]);
    PHP, [$config, $method, $arguments]);

$editions = [
    'first load' => null,
    'unchanged' => null,
    '2% changed' => static fn (int $row): int => $row % 50 === 0 ? 6 : 5,
    'all changed' => static fn (): int => 7,
];
foreach ([30_000, 1_000_000] as $rows) {
    $config = $newArchive();
    foreach ($editions as $run => $quantityOf) {
        $host->publish(Spreadsheet::longPriceList((new Randomizer())->shuffleArray(range(1, $rows)), 40, $quantityOf));
        [$report, $seconds, $growth] = $start($config, 'sync', ['force' => true, 'budget' => 550])->wait()->json();
        ['changed' => $changed, 'rows' => $read] = $report['feeds'][0];
        printf("%s: %d rows, %d changed, in %.2F s, %.1F MB\n", $run, $read, $changed, $seconds, $growth);
    }
}

$config = $newArchive();
$host->publish(Spreadsheet::longPriceList(150_000, 1000));
$path = Folder::scratch('list') . '/list.csv';
$call = static fn () => $start($config, 'fullList', 'alder', $path, ['budget' => 550]);
foreach (array_map($call, range(1, CALLERS)) as $caller) {
    [$list, $seconds, $growth] = $caller->wait()->json();
    printf("full list of 150 MB: %d rows after %.1F s, %.1F MB\n", $list['rows'], $seconds, $growth);
}
