<?php

/** Time and memory at sizes that the suites leave out. Usage: ./dev php tests/bench/limits.php */

declare(strict_types=1);

use Supplyline\Engine;
use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\Process;

require __DIR__ . '/../bootstrap.php';

const CALLERS = 20;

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

foreach ([30_000, 1_000_000] as $rows) {
    $config = $newArchive();
    $host->publish(Spreadsheet::longPriceList($rows, 40));
    foreach (['first load', 'unchanged'] as $run) {
        [$report, $seconds, $growth] = $start($config, 'sync', ['force' => true, 'budget' => 550])->wait()->json();
        ['outcome' => $outcome, 'rows' => $read] = $report['feeds'][0];
        printf("%s: %d rows %s in %.2F s, %.1F MB\n", $run, $read, $outcome, $seconds, $growth);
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
