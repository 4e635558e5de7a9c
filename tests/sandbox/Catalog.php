<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use InvalidArgumentException;

/**
 * What a supplier sells at one moment, from which its feeds are written. Immutable, and the same for the same seed.
 * An item is an array of the fields in `Goods::plain()` and the supplier's own. Money is decimal text.
 */
abstract class Catalog
{
    /** @param array<string, array> $items By SKU. */
    final protected function __construct(public readonly array $items)
    {
    }

    /** The supplier's own fields, for an item with nothing special about it. */
    abstract protected static function plainFields(): array;

    /** An item as it might occur in the real catalog. */
    abstract protected static function invent(string $sku, Dice $dice): array;

    /** Plain items, each given by the fields that differ. */
    public static function of(array ...$items): static
    {
        $complete = [];
        foreach (array_values($items) as $index => $fields) {
            $complete[] = self::plain($fields + ['sku' => Goods::sku(static::SKU_PREFIX, $index + 1)]);
        }

        return new static(array_column($complete, null, 'sku'));
    }

    /** @param array $fields Given to every item. */
    public static function generate(int $count, int $seed = 1, array $fields = []): static
    {
        return static::forSkus(self::skus($count), $seed, $fields);
    }

    /** @param iterable<string> $skus */
    public static function forSkus(iterable $skus, int $seed = 1, array $fields = []): static
    {
        return new static(iterator_to_array(self::inventAll($skus, $seed, $fields)));
    }

    /** Changes an item, or adds a plain one. */
    public function with(string $sku, array $fields = []): static
    {
        $item = self::plain($fields + ($this->items[$sku] ?? ['sku' => $sku]));

        return new static(array_replace($this->items, [$sku => $item]));
    }

    /** @param array<string, int> $quantities By SKU, as from `Warehouse::quantities()`. */
    public function withQuantities(array $quantities): static
    {
        $restock = static fn (array $item) => ['quantity' => $quantities[$item['sku']] ?? $item['quantity']] + $item;

        return new static(array_map($restock, $this->items));
    }

    public function without(string ...$skus): static
    {
        return new static(array_diff_key($this->items, array_flip($skus)));
    }

    /** @return list<string> */
    public function allSkus(): array
    {
        return array_column($this->items, 'sku');
    }

    /**
     * Gives a share of the items a new quantity and, unless told otherwise, a cost and MAP up to 5% higher.
     * A tenth of those go in or out of stock; the others stay in stock.
     */
    public function changed(float $percent, int $seed = 1, bool $prices = true): static
    {
        $dice = new Dice("change {$seed}");
        $items = $this->items;
        $inStock = array_keys(array_filter($items, static fn (array $item) => $item['quantity'] > 0));
        $soldOut = array_keys(array_diff_key($items, array_flip($inStock)));
        for ($change = 1; $change <= round(count($items) * $percent / 100); $change++) {
            $returns = $inStock === [] || ($change % 20 === 0 && $soldOut !== []);
            $sku = $returns ? $dice->draw($soldOut) : $dice->draw($inStock);
            $sellsOut = !$returns && $change % 20 === 10;
            $items[$sku]['quantity'] = $sellsOut ? 0 : $items[$sku]['quantity'] + $dice->between(1, 9);
            if ($prices) {
                $items[$sku] = self::repriced($items[$sku], $dice->between(101, 105));
            }
        }

        return new static($items);
    }

    protected static function plain(array $fields): array
    {
        $plain = Goods::plain($fields['sku'] ?? Goods::sku(static::SKU_PREFIX, 1)) + static::plainFields();
        if ($unknown = array_diff_key($fields, $plain)) {
            throw new InvalidArgumentException('No such field: ' . implode(', ', array_keys($unknown)));
        }

        return $fields + $plain;
    }

    /** @return iterable<string> */
    protected static function skus(int $count): iterable
    {
        for ($number = 1; $number <= $count; $number++) {
            yield Goods::sku(static::SKU_PREFIX, $number);
        }
    }

    /** @return iterable<string, array> */
    protected static function inventAll(iterable $skus, int $seed, array $fields = []): iterable
    {
        foreach ($skus as $sku) {
            yield $sku => $fields + static::invent((string) $sku, new Dice("{$seed} {$sku}")) + static::plainFields();
        }
    }

    private static function repriced(array $item, int $percent): array
    {
        foreach (['cost', 'map'] as $field) {
            if ($item[$field] !== null) {
                $item[$field] = Goods::dollars((int) ceil((float) $item[$field] * $percent));
            }
        }

        return $item;
    }
}
