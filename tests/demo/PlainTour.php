<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use RuntimeException;
use Supplyline\Engine;

/** The demo with only the extension and a database. */
final class PlainTour
{
    private Engine $engine;

    public function __construct(private readonly Demo $demo)
    {
        $this->engine = new Engine($demo->database()->settings());
    }

    public function give(): void
    {
        foreach ($this->demo->accounts() as $name => $settings) {
            echo "Connecting {$name}, simulated at {$settings['endpoint']}\n";
            $this->engine->addSupplier($name, $settings);
        }
        $this->engine->addRule(Demo::RULE);
        $this->sync([]);
        $this->showOffer();

        $this->demo->raiseCost();
        $this->sync(['supplier' => 'rsr']);
        $this->showOffer();
    }

    private function sync(array $options): void
    {
        echo "\n";
        foreach ($this->engine->sync(['force' => true, ...$options])['feeds'] as $feed) {
            if (in_array($feed['outcome'], ['refused', 'failed'], true)) {
                throw new RuntimeException($feed['message']);
            }
            printf(
                "%-8s %-9s %-10s %4d rows, %4d changed\n",
                $feed['supplier'],
                $feed['feed'],
                $feed['outcome'],
                $feed['rows'],
                $feed['changed'],
            );
        }
    }

    private function showOffer(): void
    {
        $offer = $this->engine->offers(['supplier' => 'rsr', 'sku' => Demo::SKU])['rows'][0];
        printf("\n%s sells at $%s, %d in stock.\n", $offer['name'], $offer['price'], $offer['stock']);
    }
}
