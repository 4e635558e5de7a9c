<?php

/** Places orders through faults, and judges them by the suppliers' own books. */

declare(strict_types=1);

use Supplyline\Tests\Chaos\Options;
use Supplyline\Tests\Chaos\Run;

require __DIR__ . '/../bootstrap.php';

try {
    $options = Options::parse(array_slice($argv, 1));
} catch (InvalidArgumentException $mistake) {
    fwrite(STDERR, "{$mistake->getMessage()}\n");
    exit(2);
}

exit((new Run($options))->play()->announce() ? 0 : 1);
