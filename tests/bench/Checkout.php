<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use RuntimeException;
use Supplyline\Tests\Bench\Baseline\Shelves;
use Supplyline\Tests\Bench\Ours\ListProducts;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** The same checkouts with and without the plugin, of goods so plentiful and fresh that they need no live check. */
final class Checkout implements Scenario
{
    public const LINES = 2;

    /** Holsters, which need no dealer. */
    public const GOODS = ['quantity' => 500, 'department' => 14, 'vendor_approval' => ''];

    private TwinShops $shops;
    /** @var list<list<string>> */
    private array $carts;
    private int $round = 0;

    public function __construct(private readonly Till $till)
    {
        $supplier = Supplier::forShops(Feed::RsrQuantity, self::GOODS);
        $this->shops = TwinShops::supplied($supplier);
        (new ListProducts($this->shops->ours))->measure();
        Shelves::fill($this->shops->baseline, $supplier->catalog->items);
        $this->carts = array_chunk($supplier->catalog->allSkus(), self::LINES);
        foreach ([$this->shops->ours, $this->shops->baseline] as $shop) {
            Till::open($shop);
            HookTimer::install($shop);
            $shop->server->start();
            // Fills the opcode cache, as on a live site.
            $this->order($shop)->measure();
        }
    }

    public function rounds(): int
    {
        return 101;
    }

    public function conditions(): string
    {
        return self::describe($this->till);
    }

    public static function describe(Till $till): string
    {
        return "{$till->value} checkout of " . self::LINES . ' lines among 30,000 products, through nginx and PHP-FPM';
    }

    public function beginRound(int $round): void
    {
        $this->round = $round;
    }

    public function ours(): Work
    {
        return $this->order($this->shops->ours);
    }

    public function baseline(): Work
    {
        return $this->order($this->shops->baseline);
    }

    public function results(): array
    {
        $select = "SELECT COUNT(*) FROM wp_supplyline_inbox WHERE event LIKE '%closed%'";
        if ($this->shops->ours->database->value($select) < $this->round * self::LINES) {
            throw new RuntimeException('The plugin did not report the sale, so its time means nothing.');
        }

        return array_map(
            fn (Shop $shop) => array_column($this->products($shop), 'stock_quantity', 'sku'),
            [$this->shops->ours, $this->shops->baseline],
        );
    }

    private function order(Shop $shop): PlaceOrder
    {
        $products = array_map(intval(...), array_column($this->products($shop), 'product_id'));

        return new PlaceOrder($shop, $this->till, $products);
    }

    private function products(Shop $shop): array
    {
        $skus = implode("', '", $this->carts[$this->round]);

        return $shop->database->query("SELECT * FROM wp_wc_product_meta_lookup WHERE sku IN ('{$skus}')");
    }
}
