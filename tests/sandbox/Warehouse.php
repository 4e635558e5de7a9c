<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** What the order API can sell. The feeds know nothing of it until a test publishes from it. */
final class Warehouse
{
    /** RSR's departments of serialised goods. */
    private const FIREARM_DEPARTMENTS = [1, 2, 3, 5, 6, 7];
    private const DEFAULTS = ['firearm' => false, 'blocked' => false, 'allocated' => false, 'can_dropship' => true];

    private readonly Records $items;

    public function __construct(private readonly State $state)
    {
        $this->items = $state->records('stock');
    }

    public function stock(Catalog $catalog): void
    {
        foreach ($catalog->items as $item) {
            $this->set($item['sku'], $item['quantity'], $item + [
                'firearm' => $item['ffl_required'] ?? in_array($item['department'], self::FIREARM_DEPARTMENTS, true),
                'can_dropship' => !($item['drop_ship_blocked'] ?? false),
            ]);
        }
    }

    /** @param array $fields Those of `Goods::plain()` or of DEFAULTS that change. */
    public function set(string $sku, int $quantity, array $fields = []): void
    {
        $this->state->exclusively(fn () => $this->save(
            ['quantity' => $quantity] + $fields + ($this->item($sku) ?? Goods::plain($sku) + self::DEFAULTS),
        ));
    }

    public function item(string $sku): ?array
    {
        return $this->items->get(strtoupper($sku));
    }

    public function quantity(string $sku): int
    {
        return $this->item($sku)['quantity'] ?? 0;
    }

    /** @return array<string, int> */
    public function quantities(): array
    {
        return array_column($this->items->all(), 'quantity', 'sku');
    }

    /** For the books, which hold the lock. */
    public function remove(string $sku, int $units): void
    {
        $item = $this->item($sku);
        $this->save(['quantity' => $item['quantity'] - $units] + $item);
    }

    private function save(array $item): void
    {
        $this->items->put(strtoupper($item['sku']), $item);
    }
}
