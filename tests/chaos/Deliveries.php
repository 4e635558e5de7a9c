<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;

/** Keeps the scarce items selling out: they come in more slowly than buyers want them. */
final class Deliveries
{
    private const PLENTY = 1_000_000;
    private const BATCH = 3;
    private const SHARE_OF_DEMAND = 0.6;

    private int $percentEachRound;

    /** @param bool $withScarcity Without a shop, nothing would stop a sale. */
    public function __construct(
        private readonly Suppliers $suppliers,
        private readonly Dice $dice,
        int $cartsEachRound,
        bool $withScarcity,
    ) {
        $demand = $cartsEachRound * Range::UNITS_IN_A_CART / count(Range::items());
        $this->percentEachRound = (int) ceil(100 * self::SHARE_OF_DEMAND * $demand / self::BATCH);
        foreach (Range::items() as $sku => $item) {
            foreach ($item['suppliers'] as $name) {
                $suppliers->restock($name, $sku, $withScarcity && $item['scarce'] ? 2 : self::PLENTY);
            }
        }
    }

    public function arrive(): void
    {
        foreach (Range::items() as $sku => $item) {
            if ($item['scarce'] && $this->dice->chance($this->percentEachRound)) {
                $this->suppliers->restock($this->dice->pick($item['suppliers']), $sku, self::BATCH);
            }
        }
    }
}
