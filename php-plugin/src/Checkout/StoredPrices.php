<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Product;
use WP_REST_Response;

/** The owner's export and REST API give prices as stored. Lifted to MAP, they would come back and be saved. */
final class StoredPrices
{
    public static function register(): void
    {
        add_filter('woocommerce_product_export_row_data', self::exported(...), 0, 2);
        add_filter('woocommerce_rest_prepare_product_object', self::served(...), 0, 2);
        add_filter('woocommerce_rest_prepare_product_variation_object', self::served(...), 0, 2);
    }

    private static function exported(array $row, WC_Product $product): array
    {
        return self::put(array_map(wc_format_localized_price(...), self::of($product)), $row);
    }

    private static function served(mixed $reply, mixed $product): mixed
    {
        if ($reply instanceof WP_REST_Response && $product instanceof WC_Product) {
            /** @var array<string, mixed> $fields */
            $fields = $reply->get_data();
            $reply->set_data(self::put(self::of($product), $fields));
        }
        return $reply;
    }

    /** @return array<string, string> */
    private static function of(WC_Product $product): array
    {
        return get_post_meta($product->get_id(), Advertising::META, true) === '' ? [] : [
            'regular_price' => $product->get_regular_price('edit'),
            'sale_price' => $product->get_sale_price('edit'),
        ];
    }

    /** @param array<string, string> $prices */
    private static function put(array $prices, array $fields): array
    {
        return array_replace($fields, array_intersect_key($prices, $fields));
    }
}
