<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Scale;

use Random\Engine\Mt19937;
use Random\Randomizer;
use RuntimeException;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Bench\HookTimer;
use Supplyline\Tests\Bench\Ours\Call;
use Supplyline\Tests\Bench\Ours\ListProducts;
use Supplyline\Tests\Bench\Ours\SyncToShop;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Shop;

/** A shop that lists all of RSR's catalog, keeps a tenth of it in a store of its own, and has ATF's list. */
final class Site
{
    public const STORE = 'Main St';

    public readonly Shop $shop;
    public readonly Browser $owner;
    public RsrCatalog $catalog;
    private Rsr $rsr;
    private Randomizer $random;

    /** @param bool $isListed If not, the shop has only the catalog, in its archive. */
    public function __construct(int $products, int $seed, private readonly bool $isListed)
    {
        $this->random = new Randomizer(new Mt19937($seed));
        $this->catalog = RsrCatalog::generate($products, $seed, ['status' => '']);
        $this->rsr = (new Rsr())->start();
        $this->shop = Shop::scratch();
        $this->shop->addSupplier(Feed::SUPPLIER, $this->rsr->settings());
        $this->shop->addSupplier('stores', ['kind' => 'stores', 'ffl-required' => 'no']);
        HookTimer::install($this->shop);
        $this->shop->server->start();
        $this->owner = new Browser($this->shop);
    }

    /** @return iterable<string, array> */
    public function fill(): iterable
    {
        $this->publish(0);
        yield 'PHP: first load' => (new SyncToShop($this->shop, Feed::RsrCatalog))->measure();
        if (!$this->isListed) {
            return;
        }
        yield 'PHP: list everything' => (new ListProducts($this->shop))->measure();
        yield 'PHP: check every listing' => $this->call('publish', ['budget' => 500]);
        yield 'PHP: first stock report' => $this->call('sync', ['supplier' => 'stores', 'file' => $this->report()]);
        $list = Folder::scratch('atf') . '/list.txt';
        file_put_contents($list, AtfList::generate(80_000, time())->txt());
        yield 'PHP: import 80,000 licensees' => $this->call('importDealers', $list);
        yield 'PHP: find every picture' => $this->call('claimImages', ['budget' => 500]);
        $this->forgetHooks();
    }

    /** A new edition, with its rows in a new order. */
    public function publish(int $changedPercent): void
    {
        $this->catalog = $this->catalog->changed($changedPercent, $this->random->nextInt());
        $lines = $this->random->shuffleArray(explode("\n", rtrim($this->catalog->catalogFile(), "\n")));
        $this->rsr->publish(Rsr::CATALOG, implode("\n", $lines) . "\n");
    }

    public function call(string $method, mixed ...$arguments): array
    {
        return (new Call($this->shop, $method, $arguments))->measure();
    }

    /** They would be charged to whatever is measured next. `./dev bench` times them. */
    public function forgetHooks(): void
    {
        $this->shop->database->query('TRUNCATE wp_supplyline_outbox');
    }

    /** Each row of the latest edition must have reached its product. */
    public function assertInStep(): void
    {
        $select = !$this->isListed ? 'SELECT sku, quantity AS stock FROM wp_supplyline_figures' : <<<'SQL'
            SELECT sku, CAST(stock_quantity AS SIGNED) - shelf AS stock
            FROM wp_wc_product_meta_lookup JOIN wp_supplyline_listings USING (product_id)
            SQL;
        $stock = array_column($this->shop->database->query($select), 'stock', 'sku');
        // Among so many invented barcodes a few are the same, and those offers are one item.
        $uses = array_count_values(array_map(strval(...), array_column($this->catalog->items, 'upc')));
        foreach (array_diff_key($this->catalog->items, $this->stocked()) as $sku => $item) {
            if ($uses[(string) $item['upc']] === 1 && (int) $stock[$sku] !== $item['quantity']) {
                throw new RuntimeException("{$sku} has {$stock[$sku]} in the shop and {$item['quantity']} at RSR.");
            }
        }
    }

    private function stocked(): array
    {
        return array_slice($this->catalog->items, 0, intdiv(count($this->catalog->items), 10));
    }

    private function report(): string
    {
        $file = fopen($path = Folder::scratch('stores') . '/report.csv', 'w');
        fputcsv($file, ['Store', 'SKU', 'UPC', 'Name', 'Cost', 'On Hand', 'Units Sold'], escape: '');
        foreach ($this->stocked() as $sku => $item) {
            $row = [self::STORE, "S-{$sku}", $item['upc'], $item['name'], $item['cost']];
            fputcsv($file, [...$row, $this->random->getInt(0, 9), $this->random->getInt(0, 4)], escape: '');
        }
        fclose($file);

        return $path;
    }
}
