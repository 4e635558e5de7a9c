<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use DateTimeImmutable;
use Supplyline\Engine;
use Supplyline\Tests\Chaos\Range;
use Supplyline\Tests\Chaos\ShopTill;
use Supplyline\Tests\Chaos\Suppliers;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** A shop on two web servers, and its five suppliers, on one clock. Time passes only between ticks. */
final class Site
{
    private const TERMS = ['order_delay' => 2];
    private const UNITS = 1_000;
    private const REQUEST_SECONDS = 10;

    public readonly Shop $shop;
    /** Never reloaded and without FPM's time limit, so that its workers live through the whole run. */
    public readonly Pool $steady;
    public readonly Pool $troubled;
    public readonly Suppliers $suppliers;
    public readonly Wholesaler $wholesaler;
    public readonly Workshop $workshop;
    /** For what the owner sees and does. */
    public readonly Engine $engine;
    public int $now;

    public function __construct(int $seed)
    {
        $this->shop = Shop::scratch();
        $this->engine = new Engine($this->shop->database->settings());
        $this->suppliers = new Suppliers();
        $this->wholesaler = new Wholesaler($seed);
        $this->workshop = new Workshop($this->shop, self::UNITS);
        // Just after RSR's nightly closing, which only a long run has the time to sit out.
        $this->now = (new DateTimeImmutable('tomorrow 05:00 ' . RsrDirectConnect::ZONE))->getTimestamp();
        $this->stockShelves();
        Till::open($this->shop);
        symlink(__DIR__ . '/must-use.php', $this->shop->content('mu-plugins/soak.php'));
        $this->steady = new Pool('steady', 0);
        $this->troubled = new Pool('troubled', self::REQUEST_SECONDS);
        $this->shop->server->startInFrontOf(array_column($this->pools(), 'socket', 'name'));
    }

    /** @return list<Pool> */
    public function pools(): array
    {
        return [$this->steady, $this->troubled];
    }

    /** The suppliers publish every five minutes, and ship every hour. */
    public function pass(int $minutes): void
    {
        $this->now += $minutes * 60;
        MariaDb::shared()->setClock($this->now);
        foreach ($this->suppliers->all() as $simulator) {
            $simulator->clock()->set($this->now);
        }
        if ($this->now % 300 < $minutes * 60) {
            $this->publish();
        }
        if ($this->now % 3600 < $minutes * 60) {
            $this->suppliers->ship();
        }
    }

    /** @return array<string, int> By SKU. */
    public function products(): array
    {
        $rows = $this->shop->database->query('SELECT sku, product_id FROM wp_wc_product_meta_lookup');

        return array_map(intval(...), array_column($rows, 'product_id', 'sku'));
    }

    private function publish(): void
    {
        $this->suppliers->publish($this->now);
        $this->wholesaler->publish($this->now);
        $this->workshop->publish($this->now);
    }

    private function stockShelves(): void
    {
        foreach (Range::items() as $sku => $item) {
            foreach ($item['suppliers'] as $name) {
                $this->suppliers->restock($name, $sku, self::UNITS);
            }
        }
        $this->pass(5);
        $this->pass(5);
        $accounts = $this->suppliers->accounts() + ['workshop' => $this->workshop->account()];
        (new ShopTill($this->shop))->setUp(array_map(static fn (array $it) => $it + self::TERMS, $accounts));
        $database = $this->shop->database;
        // The owner has pictures of these, so none is looked for at an address outside the sandbox.
        $database->query(<<<'SQL'
            INSERT INTO wp_postmeta (post_id, meta_key, meta_value)
            SELECT product_id, '_thumbnail_id', option_value
            FROM wp_wc_product_meta_lookup JOIN wp_options ON option_name = 'woocommerce_placeholder_image'
            SQL);
        // WooCommerce would date an order by the real time.
        foreach (['INSERT' => 'UTC_TIMESTAMP()', 'UPDATE' => 'OLD.date_created_gmt'] as $change => $date) {
            $database->query(<<<SQL
                CREATE TRIGGER birth_{$change} BEFORE {$change} ON wp_wc_orders
                FOR EACH ROW SET NEW.date_created_gmt = {$date}
                SQL);
        }
        $this->shop->addSupplier(Wholesaler::NAME, $this->wholesaler->server->settings());
        $this->shop->wp('supplyline', 'sync', '--force')->orFail();
        $this->wholesaler->listMore($this->engine, 100);
    }
}
