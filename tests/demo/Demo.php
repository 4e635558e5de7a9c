<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\ShopInstaller;
use Supplyline\Tests\Support\Shopper;

/** The demo's database, suppliers and store. They live in .demo/ and outlast the servers. */
final class Demo
{
    /** The item that the tour reprices and orders. */
    public const SKU = 'ALD-SCOUT-35';
    public const COST = '20.00';
    public const NEW_COST = '22.40';
    public const RULE = ['markup' => '25', 'ending' => '.99'];

    /** The item that sells in the owner's store and is left off the menu. */
    public const HIDDEN_SKU = 'ALD-BELT-40';
    public const STORE = 'Downtown';

    /** @var resource Held until exit by whoever is setting up, or has started the servers for one command. */
    private static $lock;

    public readonly MariaDb $mariaDb;
    public readonly RsrDirectConnect $rsrOrders;
    private Rsr $rsr;
    private Lipseys $lipseys;

    private function __construct()
    {
        $this->mariaDb = new MariaDb(self::path('state/mariadb'));
        $this->rsr = new Rsr(self::path('state/rsr'));
        $this->rsrOrders = RsrDirectConnect::beside($this->rsr);
        $this->lipseys = new Lipseys(self::path('state/lipseys'));
    }

    /** Starts from nothing, with stocked suppliers and an empty database. */
    public static function create(): self
    {
        self::lock();
        if ((new self())->mariaDb->isRunning()) {
            fwrite(STDERR, "The demo is already running. Stop it with Ctrl-C first.\n");
            exit(1);
        }
        Folder::remove(self::path('state'));
        $demo = new self();
        $demo->startServers();
        $demo->rsr->publishAll(self::rsrCatalog(self::COST));
        $demo->rsr->publish(Rsr::DELETED, RsrCatalog::deletedFile('ALD-RETIRED-1', 'ALD-RETIRED-2'));
        $demo->rsrOrders->warehouse()->stock(self::rsrCatalog(self::NEW_COST));
        $demo->lipseys->publishAll($catalog = LipseysCatalog::generate(200));
        $demo->lipseys->warehouse()->stock($catalog);

        return $demo;
    }

    /** The store as it was left, or a new one where there is none. */
    public static function open(): self
    {
        self::lock();
        if (!is_file(self::path('state/filled'))) {
            $demo = self::create();
            $demo->fillShop(STDERR);

            return $demo;
        }
        $demo = new self();
        $demo->mariaDb->isRunning() ? $demo->share() : $demo->startServers();

        return $demo;
    }

    /** Lets other commands use the running servers. */
    public function share(): void
    {
        flock(self::$lock, LOCK_UN);
    }

    public function database(): Database
    {
        return $this->mariaDb->database('demo');
    }

    public function shop(): Shop
    {
        return new Shop(self::path('state/shop'), $this->database());
    }

    /** @return array<string, array<string, string>> By name. */
    public function accounts(): array
    {
        return [
            'rsr' => $this->rsr->settings($this->rsrOrders->settings()),
            'lipseys' => $this->lipseys->settings($this->lipseys->orderSettings()),
        ];
    }

    public function raiseCost(): void
    {
        printf("\nRSR raises the cost of %s from $%s to $%s.\n", self::SKU, self::COST, self::NEW_COST);
        $this->rsr->publish(Rsr::CATALOG, self::rsrCatalog(self::NEW_COST)->catalogFile());
    }

    /** @return string The path of a till's report of the owner's one store. */
    public function stockReport(): string
    {
        $report = Spreadsheet::stockReport([self::STORE, 'SLING', 12, 6], [self::STORE, self::HIDDEN_SKU, 2, 30]);
        file_put_contents($path = self::path('state/till.csv'), $report);

        return $path;
    }

    /** @param resource $transcript */
    public function fillShop($transcript): void
    {
        $shop = $this->shop();
        fwrite($transcript, "Installing WordPress and WooCommerce.\n");
        (new ShopInstaller($shop))->install();
        Shopper::enablePayment($shop);
        foreach ($this->accounts() as $name => $settings) {
            fwrite($transcript, "Connecting {$name}, simulated at {$settings['endpoint']}\n");
            $shop->addSupplier($name, $settings);
        }
        $console = new Console($shop, $transcript);
        $console->run('rule', 'add', '--markup=' . self::RULE['markup'], '--ending=' . self::RULE['ending']);
        $console->run('sync', '--force');
        $console->run('listing', 'add', '--in-stock');
        file_put_contents($list = self::path('state/ffl-list.csv'), AtfList::generate(400, time())->csv());
        $console->run('dealers', 'import', $list);
        $states = ['--firearms-states=TX', '--ammunition-states=TX', '--magazines-states=TX'];
        $console->run('shipping', 'settings', ...$states);
        touch(self::path('state/filled'));
    }

    private function startServers(): void
    {
        $this->mariaDb->start();
        $this->rsr->start();
        $this->rsrOrders->start();
        $this->lipseys->start();
    }

    private static function rsrCatalog(string $cost): RsrCatalog
    {
        return RsrCatalog::generate(400)
            ->with(self::SKU, ['name' => 'ALDER SCOUT HOLSTER 3.5"', 'cost' => $cost])
            ->with(self::HIDDEN_SKU, ['name' => 'ALDER RANGE BELT 40"', 'quantity' => 40]);
    }

    private static function lock(): void
    {
        // Closed on exec, or the servers would inherit it.
        self::$lock ??= fopen(self::path('lock'), 'ce');
        if (!flock(self::$lock, LOCK_EX | LOCK_NB)) {
            fwrite(STDERR, "Waiting for another command that is using the demo store.\n");
            flock(self::$lock, LOCK_EX);
        }
    }

    private static function path(string $name): string
    {
        return Folder::make(Folder::checkout() . '/.demo', 0700) . "/{$name}";
    }
}
