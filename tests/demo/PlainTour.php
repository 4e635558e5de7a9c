<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use RuntimeException;
use Supplyline\Engine;
use Supplyline\Tests\Support\Buyer;

/** The demo with only the extension and a database. */
final class PlainTour implements OrderDesk
{
    private const ORDER = 1001;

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

        $this->findHiddenProduct();

        (new OrderTour($this->demo, $this))->give();
    }

    public function buy(): int
    {
        $line = ['id' => 1, 'supplier' => 'rsr', 'sku' => Demo::SKU, 'quantity' => 1];
        $line['price'] = $this->offer()['price'];
        $this->engine->saveOrder(['id' => self::ORDER, 'address' => Buyer::plainAddress(), 'lines' => [$line]]);

        return self::ORDER;
    }

    public function dispatch(): void
    {
        $this->engine->dispatch();
    }

    public function approve(string $number): void
    {
        $this->engine->actOnPurchaseOrder($number, 'approve');
        $this->dispatch();
    }

    public function showEnd(array $purchase): void
    {
        echo "\nWhat the engine has left for the caller to put on the order:\n";
        foreach (array_column($this->engine->claimMessages('orders', 100), 'payload') as $news) {
            echo '  ', match (true) {
                isset($news['parcel']) => "Tracking: {$news['parcel']['tracking']}",
                isset($news['complete']) => 'The order is complete.',
                default => $news['note'],
            }, "\n";
        }
    }

    private function findHiddenProduct(): void
    {
        echo "\nThe till reports on the owner's store, whose online menu has only the SLING.\n";
        $this->engine->addSupplier('stores', ['kind' => 'stores']);
        $this->sync(['supplier' => 'stores', 'file' => $this->demo->stockReport()]);

        [$gap] = $this->engine->stockGaps(Demo::STORE, ['menu' => ['SLING']])['gaps'];
        echo "\nThe menu leaves out {$gap['sku']}: {$gap['quantity']} on the shelf, {$gap['sold']} sold lately.\n";
        [$low] = $this->engine->sweep()['rows'];
        echo "The sweep suggests {$low['suggested']} more, from {$low['supplier']} at \${$low['cost']}.\n";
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

    private function offer(): array
    {
        return $this->engine->offers(['supplier' => 'rsr', 'sku' => Demo::SKU])['rows'][0];
    }

    private function showOffer(): void
    {
        $offer = $this->offer();
        printf("\n%s sells at $%s, %d in stock.\n", $offer['name'], $offer['price'], $offer['stock']);
    }
}
