<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Bench\Baseline\Import;
use Supplyline\Tests\Bench\Ours\SyncToShop;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Snapshot;

/** Two shops on one database server: ours, and the baseline's, which has no Supplyline to slow its saves. */
final class TwinShops
{
    private static ?self $shared = null;

    public readonly Shop $ours;
    public readonly Shop $baseline;
    /** @var list<Snapshot> */
    private array $newlyInstalled;

    private function __construct()
    {
        $this->ours = Shop::scratch();
        $this->baseline = Shop::scratch(withPlugin: false);
        $this->newlyInstalled = [new Snapshot($this->ours->database), new Snapshot($this->baseline->database)];
    }

    /** Both as newly installed. */
    public static function bare(): self
    {
        $shops = self::$shared ??= new self();
        foreach ($shops->newlyInstalled as $snapshot) {
            $snapshot->restore();
        }

        return $shops;
    }

    /** Both without products, and with the supplier's feeds loaded. */
    public static function supplied(Supplier $supplier): self
    {
        $shops = self::bare();
        $shops->ours->addSupplier(Feed::SUPPLIER, $supplier->account());
        foreach ($supplier->feed->withItsCatalog() as $feed) {
            (new SyncToShop($shops->ours, $feed))->measure();
            (new Import($shops->baseline->database, $supplier->account(), $feed))->measure();
        }

        return $shops;
    }

    /** @return list<array<string, string>> Price, stock and attributes by SKU: ours, then the baseline's. */
    public function products(): array
    {
        return [self::productsOf($this->ours), self::productsOf($this->baseline)];
    }

    private static function productsOf(Shop $shop): array
    {
        $rows = $shop->database->query(<<<'SQL'
            SELECT sku, CONCAT_WS(
                ' ',
                MAX(IF(meta_key = '_price', CAST(meta_value AS DECIMAL(10, 2)), NULL)),
                MAX(IF(meta_key = '_stock', CAST(meta_value AS DECIMAL(10)), NULL)),
                MAX(IF(meta_key = '_stock_status', meta_value, NULL)),
                MAX(IF(meta_key = 'attribute_pa_color', meta_value, NULL)),
                MAX(IF(meta_key = 'attribute_pa_size', meta_value, NULL)),
                min_price, max_price, stock_quantity, stock_status
            ) AS terms
            FROM wp_wc_product_meta_lookup JOIN wp_postmeta ON post_id = product_id
            WHERE meta_key IN ('_price', '_stock', '_stock_status', 'attribute_pa_color', 'attribute_pa_size')
            GROUP BY product_id
            SQL);

        return array_column($rows, 'terms', 'sku');
    }
}
