<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Refusal;
use Supplyline\Tests\Sandbox\Warehouse;

/** Inventory 1.2.1 and 2.0.0: what is in the warehouse at this moment. */
final class InventoryDesk extends Desk
{
    public function getInventoryLevels(): array
    {
        return $this->version === '1.2.1' ? $this->variations() : $this->levels();
    }

    private function variations(): array
    {
        $this->request->require('productIDtype');
        $style = $this->styles->require($this->request->require('productID'), 200);
        $rows = array_map(fn (array $part) => [
            'partID' => $part['sku'],
            'quantityAvailable' => $this->quantity($part),
            'attributeColor' => $part['color'],
            'attributeSize' => $part['size'],
        ], $style['parts']);

        return [
            'productID' => $style['style'],
            'ProductVariationInventoryArray' => ['ProductVariationInventory' => $rows],
        ];
    }

    private function levels(): array
    {
        $style = $this->styles->require($this->request->require('productId'), 600);
        $wanted = $this->request->texts('Filter/partIdArray/partId') ?: array_column($style['parts'], 'sku');
        $parts = array_filter($style['parts'], static fn (array $part) => in_array($part['sku'], $wanted, true))
            ?: throw new Refusal('Part Id not found', 630);

        return Xml::shared(['Inventory' => [
            'productId' => $style['style'],
            'PartInventoryArray' => Xml::rows('PartInventory', array_map($this->level(...), $parts)),
        ]]);
    }

    private function level(array $part): array
    {
        $quantity = $this->quantity($part);
        $units = static fn (int $value) => ['Quantity' => ['uom' => 'EA', 'value' => $value]];
        $locations = [];
        foreach ($quantity === null ? [] : self::divide($quantity, $part['warehouses']) as $id => $share) {
            $locations[] = [
                'inventoryLocationId' => $id,
                'inventoryLocationName' => Styles::WAREHOUSES[$id]['city'] ?? null,
                'postalCode' => Styles::WAREHOUSES[$id]['zip'] ?? null,
                'country' => 'US',
                'inventoryLocationQuantity' => $units($share),
                // Which a client must never count.
                'FutureAvailabilityArray' => [
                    'FutureAvailability' => $units(500) + ['availableOn' => Xml::time(time() + 30 * 86400)],
                ],
            ];
        }

        return [
            'partId' => $part['sku'],
            // As at the largest suppliers, even for ordinary garments.
            'mainPart' => false,
            'partColor' => $part['color'],
            'labelSize' => Styles::labelSize($part),
            'quantityAvailable' => $quantity === null ? null : $units($quantity),
            'manufacturedItem' => false,
            'buyToOrder' => false,
            'InventoryLocationArray' => Xml::rows('InventoryLocation', $locations),
        ];
    }

    private function quantity(array $part): ?int
    {
        return $part['counted'] ? (new Warehouse($this->state))->quantity($part['sku']) : null;
    }

    /** @return array<int|string, int> */
    private static function divide(int $quantity, array $shares): array
    {
        $units = array_map(static fn (int $share) => intdiv($quantity * $share, array_sum($shares)), $shares);
        if ($units !== []) {
            $units[array_key_first($units)] += $quantity - array_sum($units);
        }

        return $units;
    }
}
