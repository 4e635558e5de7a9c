<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** One shopper after another, with products from all over the shop. Its time is the 95th percentile of theirs. */
abstract class Shopping extends Work
{
    /** @var list<float> Milliseconds from each shopper's last button to the answer. */
    protected array $waits = [];
    /** @var list<int> */
    private array $products;

    public function __construct(protected readonly Shop $shop, private readonly Till $till)
    {
    }

    public function prepare(): void
    {
        $ids = $this->shop->database->column('SELECT product_id FROM wp_wc_product_meta_lookup');
        $this->products = array_map(intval(...), $ids);
        shuffle($this->products);
    }

    public function conclude(array $figures): array
    {
        $waits = $this->waits;
        sort($waits);

        return ['ms' => $waits[(int) ceil(count($waits) * 0.95) - 1]] + $figures;
    }

    protected function checkOut(): void
    {
        $pay = $this->till->reach($this->shop, array_splice($this->products, -Checkout::LINES));
        $start = hrtime(true);
        $pay();
        $this->waits[] = (hrtime(true) - $start) / 1e6;
    }
}
