<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

/** The payment gateway's record of who paid for what. It is outside the database, so no restore touches it. */
final class Ledger
{
    /** @var array<int, array> By key, as first charged. */
    public array $sales = [];
    /** @var array<int, array> By key, those that the shop has not acknowledged. */
    public array $unconfirmed = [];
    /** @var array<string, int> By SKU. */
    public array $sold = [];

    /** @var array<int, array<int, int>> By order id and then by the time from which it held, the sale's key. */
    private array $keys = [];

    public function charge(array $sale, int $now): void
    {
        $this->keys[$sale['order']][$now] = $sale['key'];
        $this->unconfirmed[$sale['key']] = $sale;
        if (!isset($this->sales[$sale['key']])) {
            $this->sales[$sale['key']] = $sale;
            foreach ($sale['units'] as $sku => $units) {
                $this->sold[$sku] = ($this->sold[$sku] ?? 0) + $units;
            }
        }
    }

    /** The sale that had this order id at that time, or 0. A restore makes ids come round again. */
    public function keyOf(int $order, int $time = PHP_INT_MAX): int
    {
        $keys = array_filter($this->keys[$order] ?? [], static fn (int $from) => $from <= $time, ARRAY_FILTER_USE_KEY);

        return (int) end($keys);
    }

    /**
     * @param list<array> $booked Orders in the suppliers' books.
     * @return array<int, array<string, int>> By sale and SKU, under whatever number and from whichever supplier.
     */
    public function bought(array $booked): array
    {
        $bought = [];
        foreach ($booked as $order) {
            $key = $this->keyOf(sscanf($order['po'], 'SL%dX')[0], $order['time']);
            // What is on back order will come, and be billed.
            $taken = isset($order['backorders']) ? 'wanted' : 'filled';
            foreach ($order['lines'] as ['sku' => $sku, $taken => $units]) {
                $bought[$key][$sku] = ($bought[$key][$sku] ?? 0) + $units;
            }
        }

        return $bought;
    }

    /**
     * @param array<string, int> $units By SKU, as are the others.
     * @return array<string, int> Only what is left.
     */
    public static function less(array $units, array ...$others): array
    {
        foreach ($units as $sku => $count) {
            $units[$sku] = max(0, $count - array_sum(array_column($others, $sku)));
        }

        return array_filter($units);
    }
}
