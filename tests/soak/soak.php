<?php

/** Runs WP-Cron through faults on two PHP-FPM pools, and watches their workers for leaks and crashes. */

declare(strict_types=1);

use Supplyline\Tests\Soak\Options;
use Supplyline\Tests\Soak\Run;
use Supplyline\Tests\Support\Releases;

require __DIR__ . '/../bootstrap.php';

try {
    $options = Options::parse(array_slice($argv, 1));
} catch (InvalidArgumentException $mistake) {
    fwrite(STDERR, "{$mistake->getMessage()}\n");
    exit(2);
}
if (!Releases::areAvailable()) {
    fwrite(STDERR, Releases::MISSING . ".\n");
    exit(2);
}

exit((new Run($options))->play()->announce() ? 0 : 1);
