<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Fallback;

use RuntimeException;
use Supplyline\Plugin\Connection;

/**
 * Reads the engine's tables on WordPress's connection. A query that fails throws, and is never taken for no rows.
 *
 * @phpstan-type Offer array{
 *     supplier_id: string, kind: ?string, brand: string, category: string, ffl_required: ?string, is_restricted: string
 * }
 */
final class Tables
{
    /** @return list<int> The product, and for a variation its parent. */
    public static function lineage(int $product): array
    {
        return array_values(array_filter([$product, (int) wp_get_post_parent_id($product)]));
    }

    /** @return list<string> Whatever item the engine may take the product for, by a listing, a barcode or a SKU. */
    public static function keys(int $product): array
    {
        $lineage = self::lineage($product);
        $sku = (string) get_post_meta($product, '_sku', true);
        $gtin = static fn (string $code) => str_pad((string) preg_replace('/\D/', '', $code), 14, '0', STR_PAD_LEFT);
        $items = [
            ...self::rows('SELECT item FROM {listings} WHERE product_id IN (?)', $lineage),
            ...self::rows('SELECT item FROM {past_listings} WHERE product_id IN (?)', $lineage),
            ...self::rows(
                'SELECT item FROM {suppliers} STRAIGHT_JOIN {offers} ON supplier_id = id WHERE sku IN (?)',
                [$sku, strtoupper($sku), strtolower($sku)],
            ),
        ];
        $barcodes = [(string) get_post_meta($product, '_global_unique_id', true), $sku];
        /** @var list<string> */
        return [...array_map($gtin, $barcodes), ...array_column($items, 'item')];
    }

    /** @return list<Offer> */
    public static function offers(int $product): array
    {
        /** @var list<Offer> */
        return self::rows(
            "SELECT supplier_id, kind, brand, category, ffl_required,
                    nfa OR restrictions IS NOT NULL OR INSTR(details, '\"restricted_states\"') AS is_restricted
             FROM {offers} LEFT JOIN {restrictions} USING (supplier_id, sku)
             LEFT JOIN {suppliers} AS supplier ON supplier.id = supplier_id
             WHERE item IN (?)",
            self::keys($product),
        );
    }

    /**
     * @param list<int|string> $values For the statement's one `?`.
     * @return list<array<string, ?string>>
     */
    public static function rows(string $select, array $values = []): array
    {
        $wpdb = Connection::wpdb();
        $quote = static fn (int|string $value): string => (string) $wpdb->prepare('%s', $value);
        $select = (string) preg_replace('/\{(\w+)\}/', "{$wpdb->prefix}supplyline_$1", $select);
        $rows = $wpdb->get_results(str_replace('?', implode(',', array_map($quote, $values)), $select), ARRAY_A);
        /** @var list<array<string, ?string>> */
        return $wpdb->last_error === '' ? $rows : throw new RuntimeException($wpdb->last_error);
    }
}
