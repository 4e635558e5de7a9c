<?php

/** Times the Work that arrives on stdin, in a process that nothing else has grown, and prints the figures. */

declare(strict_types=1);

require __DIR__ . '/../bootstrap.php';

$megabytes = static function (string $field): float {
    preg_match("/^{$field}:\s+(\d+) kB/m", file_get_contents('/proc/self/status'), $match);

    return $match[1] / 1024;
};

$work = unserialize(stream_get_contents(STDIN));
$work->prepare();

// Resets the peak to what is resident now.
file_put_contents('/proc/self/clear_refs', '5');
$resident = $megabytes('VmRSS');
$start = hrtime(true);
$work->run();
$figures = ['ms' => (hrtime(true) - $start) / 1e6, 'peak_mb' => max(0, $megabytes('VmHWM') - $resident)];

echo json_encode($work->conclude($figures));
