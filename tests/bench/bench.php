<?php

/** Usage: bench.php [SCENARIO...] [--json] */

declare(strict_types=1);

use Supplyline\Tests\Bench\Bench;

require __DIR__ . '/../bootstrap.php';

$arguments = array_slice($argv, 1);

exit((new Bench(asJson: in_array('--json', $arguments, true)))->run(array_diff($arguments, ['--json'])));
