<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Fallback;

/**
 * With no engine to take stale stock off sale, only the owner's shelf is sold once a supplier's figures are too old.
 *
 * @phpstan-import-type Offer from Tables
 */
final class Staleness
{
    /** @param list<Offer> $offers */
    public static function bars(int $product, int $quantity, array $offers): bool
    {
        $listing = Tables::rows('SELECT shelf, last_stock FROM {listings} WHERE product_id = ?', [$product]);
        $word = Tables::rows('SELECT value, UNIX_TIMESTAMP() AS now FROM {settings} WHERE name = ?', ['fresh_until']);
        if ($listing === [] || $word === []) {
            return false;
        }
        /** @var array<int, int> $freshUntil By supplier id. */
        $freshUntil = json_decode((string) $word[0]['value'], true);
        $ends = array_intersect_key($freshUntil, array_flip(array_column($offers, 'supplier_id')));
        $soldSince = max(0, (int) $listing[0]['last_stock'] - (int) get_post_meta($product, '_stock', true));
        $isStale = $ends !== [] && min($ends) < (int) $word[0]['now'];
        return $isStale && $quantity > (int) $listing[0]['shelf'] - $soldSince;
    }
}
