<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use RuntimeException;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Fallback\Controls;
use Supplyline\Plugin\Fallback\Staleness;
use Supplyline\Plugin\Fallback\Tables;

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
                $refusals[] = Refusal::ofLine('unchecked', $id, $name, $why);
            }
        }
        return $refusals;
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
