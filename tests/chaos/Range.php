<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Tests\Sandbox\Dice;

/**
 * What is for sale. An item has one SKU, which is also in its name, at every supplier that carries it.
 *
 * Each worker sells items of its own. WooCommerce stops counting a reservation a moment before it takes the stock, so
 * two checkouts can oversell an item with no help from Supplyline. Syncs and dispatch still race with every checkout.
 * Each of the PromoStandards supplier's kinds is one style, so all the workers sell variations of the same parents.
 */
final class Range
{
    /** On average, as `cart()` draws them. */
    public const UNITS_IN_A_CART = 1.7;

    /** The suppliers that carry each kind of item, and the lane that it travels by. */
    private const KINDS = [
        [['rsr'], 'buyer'],
        [['rsr'], 'dealer'],
        [['rsr'], 'store'],
        [['lipseys'], 'buyer'],
        [['lipseys'], 'dealer'],
        [['lipseys'], 'store'],
        [['rsr', 'lipseys'], 'buyer'],
        [['promo'], 'buyer'],
        [['promo'], 'buyer'],
    ];

    /** @return array<string, array{suppliers: list<string>, lane: string, kind: int, worker: int, scarce: bool}> */
    public static function items(): array
    {
        $items = [];
        foreach (range(0, Crew::SELLERS - 1) as $worker) {
            foreach (self::KINDS as $kind => [$suppliers, $lane]) {
                $scarce = ($worker + $kind) % 2 === 0;
                $items["ZZ{$worker}-{$kind}"] = compact('suppliers', 'lane', 'kind', 'worker', 'scarce');
            }
        }

        return $items;
    }

    public static function skuIn(string $name): string
    {
        return preg_match('/ZZ\d-\d/', strtoupper($name), $match) ? $match[0] : $name;
    }

    /** @return array<string, int> Units by SKU. */
    public static function cart(int $worker, Dice $dice): array
    {
        $skus = array_keys(array_filter(self::items(), static fn (array $item) => $item['worker'] === $worker));
        $cart = [];
        for ($lines = $dice->chance(30) ? 2 : 1; $lines > 0; $lines--) {
            $cart[$dice->draw($skus)] = $dice->chance(30) ? 2 : 1;
        }

        return $cart;
    }
}
