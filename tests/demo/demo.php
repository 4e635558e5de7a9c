<?php

/** Fills a store from simulated suppliers, shows a new price reach the shopper, finds a gap, and follows an order. */

declare(strict_types=1);

use Supplyline\Tests\Demo\Demo;
use Supplyline\Tests\Demo\PlainTour;
use Supplyline\Tests\Demo\ShopTour;
use Supplyline\Tests\Support\Releases;

require __DIR__ . '/../bootstrap.php';

$demo = Demo::create();
if (!Releases::areAvailable()) {
    echo Releases::MISSING, ", so the store is left out: this is the same tour from plain PHP.\n";
    (new PlainTour($demo))->give();
    exit;
}

(new ShopTour($demo))->give();
if (!stream_isatty(STDIN)) {
    echo "Stopping now. Run ./dev demo from a terminal to keep the store up.\n";
    exit;
}

$demo->share();
echo "Serving until you press Ctrl-C.\n";
while (true) {
    sleep(60);
    // What a system cron does for a real store.
    $demo->shop()->startCron();
}
