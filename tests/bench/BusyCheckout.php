<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use RuntimeException;
use Supplyline\Tests\Bench\Ours\ListProducts;
use Supplyline\Tests\Bench\Ours\SyncToShop;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** Checkouts while every product is repriced, against the same shop's checkouts while it is idle. */
final class BusyCheckout implements Scenario
{
    /** Above every MAP, so that no price stays as it was. */
    private const MARKUP = 60;

    private Supplier $supplier;
    private Shop $shop;

    public function __construct(private readonly Till $till)
    {
        $this->supplier = Supplier::forShops(Feed::RsrQuantity, Checkout::GOODS);
        $this->shop = Shop::scratch();
        $this->shop->addSupplier(Feed::SUPPLIER, $this->supplier->account());
        foreach (Feed::RsrQuantity->withItsCatalog() as $feed) {
            (new SyncToShop($this->shop, $feed))->measure();
        }
        (new ListProducts($this->shop))->measure();
        Till::open($this->shop);
        $noPictures = "<?php add_filter('supplyline_copy_images', '__return_false');";
        file_put_contents($this->shop->content('mu-plugins/no-pictures.php'), $noPictures);
        $this->shop->server->start();
        // Fills the opcode cache, and does what a new shop's first tick does.
        (new ShopIdly($this->shop, $till, checkouts: 5))->measure();
        $this->shop->startTick()->wait();
    }

    public function rounds(): int
    {
        return 1;
    }

    public function conditions(): string
    {
        return 'times are 95th percentiles, the baseline is the idle shop; ' . Checkout::describe($this->till);
    }

    public function beginRound(int $round): void
    {
    }

    public function ours(): Work
    {
        return new ShopThroughRepricing($this->shop, $this->till, self::MARKUP);
    }

    public function baseline(): Work
    {
        return new ShopIdly($this->shop, $this->till, checkouts: 100);
    }

    /** Each product's price and stock, and what the rule and the orders should have made them. */
    public function results(): array
    {
        $this->shop->server->stop();
        // WooCommerce goes on after a failed query, so an order that was taken proves nothing.
        if ($errors = preg_grep('/database error/', explode("\n", $this->shop->errorLog()))) {
            throw new RuntimeException('A query failed: ' . reset($errors));
        }
        $rows = array_column($this->shop->database->query(<<<'SQL'
            SELECT sku, CONCAT(CAST(min_price AS DECIMAL(10, 2)), ' ', stock_quantity + COALESCE(units, 0)) AS terms
            FROM wp_wc_product_meta_lookup
            LEFT JOIN (
                SELECT CAST(meta_value AS UNSIGNED) AS product_id, COUNT(*) AS units
                FROM wp_woocommerce_order_itemmeta WHERE meta_key = '_product_id' GROUP BY 1
            ) AS sold USING (product_id)
            SQL), 'terms', 'sku');

        return [$rows, array_map(self::expected(...), $this->supplier->catalog->items)];
    }

    private static function expected(array $item): string
    {
        $cents = (int) ceil(round($item['cost'] * 100) * (100 + self::MARKUP) / 100);

        return Goods::dollars($cents) . " {$item['quantity']}";
    }
}
