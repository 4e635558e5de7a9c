<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Inbox;

use WC_Order;
use WC_Order_Item_Product;
use WC_Product;

/** An order's lines, as far as stock goes. */
final class Lines
{
    /** @return list<WC_Order_Item_Product> Those whose product counts its stock. */
    public static function of(WC_Order $order): array
    {
        $lines = [];
        foreach ($order->get_items() as $line) {
            if ($line instanceof WC_Order_Item_Product && self::countsStock($line)) {
                $lines[] = $line;
            }
        }
        return $lines;
    }

    public static function countsStock(WC_Order_Item_Product $line): bool
    {
        $product = $line->get_product();
        return $product instanceof WC_Product && $product->managing_stock();
    }

    public static function productId(WC_Order_Item_Product $line): int
    {
        return $line->get_variation_id() ?: $line->get_product_id();
    }

    /** The units that WooCommerce has taken out of stock for the line. */
    public static function taken(WC_Order_Item_Product $line): int
    {
        return self::units($line->get_meta('_reduced_stock'));
    }

    public static function units(mixed $quantity): int
    {
        return is_numeric($quantity) ? max(0, (int) ceil((float) $quantity)) : 0;
    }
}
