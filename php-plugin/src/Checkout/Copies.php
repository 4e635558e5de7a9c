<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Log;
use WC_Product;
use WeakMap;

/** A product that the owner duplicates is not listed. It loses the original's MAP, and is marked as the same goods. */
final class Copies
{
    /** @var WeakMap<WC_Product, int> The original of each copy that has yet to be saved. */
    private WeakMap $originals;

    public function register(): void
    {
        $this->originals = new WeakMap();
        // These two come for each variation as well, and through the REST API.
        add_action('woocommerce_product_duplicate_before_save', $this->note(...), 10, 2);
        add_action('woocommerce_after_product_object_save', $this->mark(...));
    }

    private function note(WC_Product $copy, WC_Product $original): void
    {
        $copy->delete_meta_data(Advertising::META);
        $this->originals[$copy] = $original->get_id();
    }

    private function mark(WC_Product $copy): void
    {
        $original = $this->originals[$copy] ?? null;
        if ($original !== null) {
            unset($this->originals[$copy]);
            $mark = static fn () => Connection::engine()->inheritMarks($copy->get_id(), $original);
            Log::failuresOf("Marking product {$copy->get_id()} as its original is", $mark);
        }
    }
}
