<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Fallback;

use RuntimeException;
use Supplyline\Plugin\Checkout\Basket;
use Supplyline\Plugin\Checkout\Refusal;
use Supplyline\Plugin\Connection;

/** What may be sold when the engine cannot be asked: nothing that a rule could cover, and no stale supplier stock. */
final class WithoutEngine
{
    /** @return list<Refusal> */
    public static function blocks(Basket $basket): array
    {
        if (!Connection::hasTables()) {
            return [];
        }
        $why = __('We cannot sell it just now. Please remove it from your cart, or try again later.', 'supplyline');
        $refusals = [];
        foreach ($basket->lines as ['product_id' => $id, 'name' => $name, 'quantity' => $quantity]) {
            if (!self::maySell($id, $quantity, $basket)) {
                $refusals[$id] = Refusal::ofLine('unchecked', $id, $name, $why);
            }
        }
        return array_values($refusals);
    }

    private static function maySell(int $product, int $quantity, Basket $basket): bool
    {
        try {
            $offers = Tables::offers($product);
            return !Controls::cover($product, $offers, $basket) && !Staleness::bars($product, $quantity, $offers);
        } catch (RuntimeException) {
            return false;
        }
    }
}
