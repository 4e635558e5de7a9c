<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Log;
use WC_Order;
use WC_Product;
use WP_Error;

/** Just before payment, has the engine check low or old stock with the suppliers. No failure of ours blocks a sale. */
final class LiveStock
{
    public static function register(): void
    {
        add_action('woocommerce_after_checkout_validation', self::classic(...), PHP_INT_MAX, 2);
        add_action('woocommerce_store_api_checkout_order_processed', self::block(...), 1);
    }

    private static function classic(mixed $posted, WP_Error $errors): void
    {
        if ($errors->has_errors() || wc_notice_count('error') > 0) {
            return;
        }
        foreach (self::refusals(Basket::ofCart()) as $refusal) {
            $errors->add('supplyline_out_of_stock', $refusal);
        }
    }

    private static function block(WC_Order $order): void
    {
        $refusals = self::refusals(Basket::ofOrder($order));
        if ($refusals !== []) {
            throw new RouteException('supplyline_out_of_stock', implode(' ', $refusals), 409);
        }
    }

    /** @return list<string> As HTML. */
    private static function refusals(Basket $basket): array
    {
        if (Connection::fault() !== null) {
            return [];
        }
        $wanted = array_map(static fn (array $line): array => array_diff_key($line, ['name' => 0]), $basket->lines);
        /** @var ?list<array{product_id: int, available: int}> $shortages */
        $shortages = Log::failuresOf('Live stock check', static fn () => Connection::engine()->checkStock($wanted));
        return array_map(self::explain(...), $shortages ?? []);
    }

    /** @param array{product_id: int, available: int} $shortage */
    private static function explain(array $shortage): string
    {
        $product = wc_get_product($shortage['product_id']);
        $message = $shortage['available'] === 0
            /* translators: %1$s: product name */
            ? __('Sorry, "%1$s" has just sold out. Please remove it from your cart.', 'supplyline')
            /* translators: 1: product name, 2: number of units */
            : __('Sorry, only %2$d of "%1$s" can still be had. Please change your cart.', 'supplyline');
        $name = $product instanceof WC_Product ? $product->get_name() : '';
        return esc_html(sprintf($message, $name, $shortage['available']));
    }
}
