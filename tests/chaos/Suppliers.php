<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Books;
use Supplyline\Tests\Sandbox\Catalog;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\OrderSimulator;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\RsrDirectConnect;

/** Both simulators. They have no other customer, so a unit that is missing is one that we sold twice. */
final class Suppliers
{
    public readonly RsrDirectConnect $rsr;
    public readonly Lipseys $lipseys;
    /** @var array<string, int> By SKU, every unit that a warehouse has ever had. */
    public array $supplied = [];

    private Rsr $rsrFeeds;
    /** @var array<string, Catalog> As the warehouses were when last counted. */
    private array $catalogs;
    /** @var array<string, list<array>> By supplier, the orders in its books. */
    private array $booked = ['rsr' => [], 'lipseys' => []];

    public function __construct()
    {
        $this->rsrFeeds = (new Rsr())->start();
        $this->rsr = RsrDirectConnect::beside($this->rsrFeeds)->start();
        $this->lipseys = (new Lipseys())->start();
        $this->rsrFeeds->publish(Rsr::DELETED, RsrCatalog::deletedFile('ZZ-RETIRED'));
        $this->catalogs = ['rsr' => RsrCatalog::of(), 'lipseys' => LipseysCatalog::of()];
        foreach (Range::items() as $sku => ['suppliers' => $names, 'lane' => $lane]) {
            foreach ($names as $name) {
                $fields = ['name' => $sku, 'model' => $sku, 'quantity' => 0] + self::fieldsFor($name, $lane);
                $this->catalogs[$name] = $this->catalogs[$name]->with($sku, $fields);
            }
        }
        foreach ($this->all() as $name => $simulator) {
            $simulator->warehouse()->stock($this->catalogs[$name]);
        }
    }

    /** @return array<string, OrderSimulator> */
    public function all(): array
    {
        return ['rsr' => $this->rsr, 'lipseys' => $this->lipseys];
    }

    /** @return array<string, array<string, string>> For `Engine::addSupplier()`, by name. */
    public function accounts(): array
    {
        $terms = ['ordering' => 'automatic'];

        return [
            'rsr' => $this->rsrFeeds->settings($this->rsr->settings($terms)),
            'lipseys' => $this->lipseys->settings($this->lipseys->orderSettings() + $terms),
        ];
    }

    public function restock(string $name, string $sku, int $units): void
    {
        $warehouse = $this->all()[$name]->warehouse();
        $warehouse->set($sku, $warehouse->quantity($sku) + $units);
        $this->supplied[$sku] = ($this->supplied[$sku] ?? 0) + $units;
    }

    /** Publishes the last count and takes a new one, so that the feeds lag behind the warehouses as real ones do. */
    public function publish(int $now): void
    {
        $this->rsrFeeds->publishAll($this->catalogs['rsr'], $now - 60);
        $this->lipseys->publishAll($this->catalogs['lipseys'], $now);
        foreach ($this->all() as $name => $simulator) {
            $this->catalogs[$name] = $this->catalogs[$name]->withQuantities($simulator->warehouse()->quantities());
        }
    }

    /** @return list<string> Of the new orders that it ships, the POs that go to the owner's store. */
    public function ship(): array
    {
        $toStore = [];
        foreach ($this->all() as $name => $simulator) {
            foreach ($simulator->books()->ordersAfter(count($this->booked[$name])) as $order) {
                $this->booked[$name][] = $order + ['supplier' => $name, 'lane' => self::lane($order)];
                $simulator->dock()->ship($order['po']);
                if (self::lane($order) === 'store') {
                    $toStore[] = $order['po'];
                }
            }
        }

        return $toStore;
    }

    /** @return list<array> Every order that `ship()` has seen, with its `supplier` and `lane`. */
    public function booked(): array
    {
        return array_merge(...array_values($this->booked));
    }

    private static function lane(array $order): string
    {
        return $order['account'] === Books::DEALER ? 'store' : ($order['lines'][0]['firearm'] ? 'dealer' : 'buyer');
    }

    private static function fieldsFor(string $name, string $lane): array
    {
        return match ([$name, $lane]) {
            ['rsr', 'dealer'] => ['department' => 1],
            ['rsr', 'store'] => ['drop_ship_blocked' => true],
            ['lipseys', 'dealer'] => ['type' => 'Semi-Auto Pistol', 'ffl_required' => true],
            ['lipseys', 'store'] => ['can_dropship' => false],
            default => [],
        };
    }
}
