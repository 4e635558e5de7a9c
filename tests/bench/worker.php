<?php

/** Times the Work that arrives on stdin, in a process that nothing else has grown, and prints the figures. */

declare(strict_types=1);

use Supplyline\Tests\Support\Resident;

require __DIR__ . '/../bootstrap.php';

$work = unserialize(stream_get_contents(STDIN));
$work->prepare();

$resident = new Resident();
$start = hrtime(true);
$work->run();
$figures = ['ms' => (hrtime(true) - $start) / 1e6, 'peak_mb' => $resident->peakGrowth()];

echo json_encode($work->conclude($figures));
