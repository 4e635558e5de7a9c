<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Books;
use Supplyline\Tests\Sandbox\Catalog;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\OrderSimulator;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Support\Buyer;

/** The simulators. They have no other customer, so a unit that is missing is one that we sold twice. */
final class Suppliers
{
    public readonly Rsr $rsrFeeds;
    public readonly RsrDirectConnect $rsr;
    public readonly Lipseys $lipseys;
    public readonly PromoStandards $promo;
    /** @var array<string, int> By SKU, every unit that a warehouse has ever had. */
    public array $supplied = [];

    /** @var array<string, Catalog> As the warehouses were when last counted. */
    private array $catalogs;
    /** @var array<string, list<array>> By supplier, the orders in its books. */
    private array $booked = ['rsr' => [], 'lipseys' => [], 'promo' => []];

    public function __construct()
    {
        $this->rsrFeeds = (new Rsr())->start();
        $this->rsr = RsrDirectConnect::beside($this->rsrFeeds)->start();
        $this->lipseys = (new Lipseys())->start();
        $this->promo = (new PromoStandards())->start();
        $this->rsrFeeds->publish(Rsr::DELETED, RsrCatalog::deletedFile('ZZ-RETIRED'));
        $this->catalogs = [
            'rsr' => RsrCatalog::of(),
            'lipseys' => LipseysCatalog::of(),
            'promo' => PromoStandardsCatalog::of(),
        ];
        foreach (Range::items() as $sku => $item) {
            foreach ($item['suppliers'] as $name) {
                $fields = self::fieldsFor($name, $sku, $item) + ['name' => $sku, 'model' => $sku, 'quantity' => 0];
                $this->catalogs[$name] = $this->catalogs[$name]->with($sku, $fields);
            }
        }
        $this->promo->publish($this->catalogs['promo']);
        foreach ($this->all() as $name => $simulator) {
            $simulator->warehouse()->stock($this->catalogs[$name]);
        }
    }

    /** @return array<string, OrderSimulator> */
    public function all(): array
    {
        return ['rsr' => $this->rsr, 'lipseys' => $this->lipseys, 'promo' => $this->promo];
    }

    /** @return array<string, OrderSimulator> Those that can be asked for an order by its number. */
    public function withLookup(): array
    {
        return ['rsr' => $this->rsr, 'promo' => $this->promo];
    }

    /** @return array<string, array<string, string>> For `Engine::addSupplier()`, by name. */
    public function accounts(): array
    {
        $terms = ['ordering' => 'automatic'];

        return [
            'rsr' => $this->rsrFeeds->settings($this->rsr->settings($terms)),
            'lipseys' => $this->lipseys->settings($this->lipseys->orderSettings() + $terms),
            // As long as RSR's, in place of two days.
            'promo' => $this->promo->settings(['lookup_wait' => 60] + $terms),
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
                if (array_sum(array_column($order['lines'], 'filled')) > 0) {
                    $simulator->dock()->ship($order['po']);
                }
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
        return match (true) {
            $order['call'] === PromoStandards::SEND_PO
                => $order['destination']['address1'] === Buyer::ADDRESS['address_1'] ? 'buyer' : 'store',
            $order['account'] === Books::DEALER => 'store',
            default => $order['lines'][0]['firearm'] ? 'dealer' : 'buyer',
        };
    }

    private static function fieldsFor(string $name, string $sku, array $item): array
    {
        return match ([$name, $item['lane']]) {
            ['rsr', 'dealer'] => ['department' => 1],
            ['rsr', 'store'] => ['drop_ship_blocked' => true],
            ['lipseys', 'dealer'] => ['type' => 'Semi-Auto Pistol', 'ffl_required' => true],
            ['lipseys', 'store'] => ['can_dropship' => false],
            ['promo', 'buyer'] => ['style' => "TEE{$item['kind']}", 'name' => 'Tee', 'color' => $sku, 'size' => 'M'],
            default => [],
        };
    }
}
