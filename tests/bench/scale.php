<?php

/**
 * Times each feature through each interface, in a shop of any size.
 * Usage: ./dev php tests/bench/scale.php [--products=N] [--seed=N] [--only=reads|syncs] [--unlisted] [--keep]
 */

declare(strict_types=1);

use Supplyline\Tests\Bench\Scale\Reads;
use Supplyline\Tests\Bench\Scale\Site;
use Supplyline\Tests\Bench\Scale\Syncs;

require __DIR__ . '/../bootstrap.php';

ini_set('memory_limit', '-1');
$options = getopt('', ['products:', 'seed:', 'only:', 'unlisted', 'keep']);
$options += ['products' => 30_000, 'seed' => random_int(1, 9999)];
$options += isset($options['unlisted']) ? ['only' => 'syncs'] : [];
echo "{$options['products']} products, seed {$options['seed']}\n";

$site = new Site((int) $options['products'], (int) $options['seed'], !isset($options['unlisted']));
$parts = ['reads' => (new Reads($site))->measure(), 'syncs' => (new Syncs($site))->measure()];
foreach ([$site->fill(), ...isset($options['only']) ? [$parts[$options['only']]] : array_values($parts)] as $part) {
    foreach ($part as $work => $figures) {
        $memory = isset($figures['peak_mb']) ? sprintf('%6.1F MB', $figures['peak_mb']) : '';
        printf("%-58s %10s ms %s\n", $work, number_format($figures['ms'], 1), $memory);
    }
}
if (isset($options['keep'])) {
    echo "Until Ctrl-C, the shop is at {$site->shop->url} and in {$site->shop->root}\n";
    pcntl_sigwaitinfo([SIGINT, SIGTERM]);
}
