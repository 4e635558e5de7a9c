<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Engine;
use Supplyline\Tests\Bench\Baseline\DiffIds;
use Supplyline\Tests\Bench\Ours\FindGaps;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Shop;

/** The first 100 of the items that a store has and the menu leaves out. Both sides read the same tables. */
final class Gaps implements Scenario
{
    public const STORE = 'Main St';
    public const ROWS = 100;

    private const STOCKED = 30_000;

    private Shop $shop;
    private string $folder;

    /** @param int $leftOut Half were never listed, and half are hidden. */
    public function __construct(private readonly int $leftOut)
    {
        $this->shop = Shop::scratch();
        $this->folder = Folder::scratch('gaps');
        $engine = new Engine($this->shop->database->settings());
        $engine->addSupplier('stores', ['kind' => 'stores', 'ffl_required' => 'no']);

        $this->report($engine, self::STOCKED - intdiv($leftOut, 2));
        $engine->listProducts(['budget' => 300]);
        $this->report($engine, self::STOCKED);
        $this->hide(intdiv($leftOut, 2));
        $this->shop->database->query('ANALYZE TABLE ' . implode(', ', $this->shop->database->column('SHOW TABLES')));
    }

    public function rounds(): int
    {
        return 21;
    }

    public function conditions(): string
    {
        return sprintf('no transport; %d stocked, %d on the menu', self::STOCKED, self::STOCKED - $this->leftOut);
    }

    public function beginRound(int $round): void
    {
        array_map(unlink(...), glob("{$this->folder}/*.json"));
    }

    public function ours(): Work
    {
        return new FindGaps($this->shop, "{$this->folder}/ours.json");
    }

    public function baseline(): Work
    {
        return new DiffIds($this->shop, "{$this->folder}/baseline.json");
    }

    public function results(): array
    {
        $read = fn (string $side) => json_decode(file_get_contents("{$this->folder}/{$side}.json"), true);

        return [$read('ours'), $read('baseline')];
    }

    /** @param list<array{sku: string, name: string, quantity: int|string}> $gaps */
    public static function record(string $path, array $menu, array $gaps): void
    {
        $describe = static fn (array $gap) => "{$gap['quantity']} of {$gap['name']}";
        $found = array_map($describe, array_column($gaps, null, 'sku'));
        file_put_contents($path, json_encode(['menu' => count($menu) . ' ids, sum ' . array_sum($menu)] + $found));
    }

    private function report(Engine $engine, int $items): void
    {
        $file = fopen($path = "{$this->folder}/report.csv", 'w');
        fputcsv($file, ['Store', 'SKU', 'UPC', 'Name', 'Cost', 'On Hand', 'Units Sold']);
        foreach (range(1, $items) as $n) {
            fputcsv($file, [self::STORE, "S{$n}", Goods::upc("S{$n}"), "Holster {$n}", '20.00', 1 + $n % 9, $n % 4]);
        }
        fclose($file);
        $engine->sync(['supplier' => 'stores', 'file' => $path, 'budget' => 300]);
    }

    private function hide(int $products): void
    {
        $this->shop->database->query(<<<SQL
            INSERT INTO wp_term_relationships (object_id, term_taxonomy_id)
            SELECT product_id, term_taxonomy_id
            FROM wp_supplyline_listings, wp_term_taxonomy JOIN wp_terms USING (term_id)
            WHERE slug = 'exclude-from-catalog'
            ORDER BY MD5(item)
            LIMIT {$products}
            SQL);
    }
}
