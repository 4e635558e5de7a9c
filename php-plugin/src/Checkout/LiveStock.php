<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Inbox\Lines;
use Supplyline\Plugin\Log;
use WC_Order;
use WC_Order_Item_Product;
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

    /** @return list<string> As HTML. The buyer cannot change such an order. */
    public static function onPayPage(WC_Order $order): array
    {
        return self::refusals(self::untaken($order), __('Please contact us to change your order.', 'supplyline'));
    }

    private static function classic(mixed $posted, WP_Error $errors): void
    {
        if ($errors->has_errors() || wc_notice_count('error') > 0) {
            return;
        }
        $wanted = static fn (array $line): array => array_diff_key($line, ['name' => 0]);
        foreach (self::refusals(array_map($wanted, Basket::ofCart()->lines)) as $refusal) {
            $errors->add('supplyline_out_of_stock', $refusal);
        }
    }

    private static function block(WC_Order $order): void
    {
        $refusals = self::refusals(self::untaken($order));
        if ($refusals !== []) {
            throw new RouteException('supplyline_out_of_stock', implode(' ', $refusals), 409);
        }
    }

    /**
     * Units that the order has already taken from stock are its own, and must not count against it.
     *
     * @return list<array{product_id: int, quantity: int}>
     */
    private static function untaken(WC_Order $order): array
    {
        return array_map(static fn (WC_Order_Item_Product $line): array => [
            'product_id' => Lines::productId($line),
            'quantity' => max(0, Lines::units($line->get_quantity()) - Lines::taken($line)),
        ], Lines::of($order));
    }

    /**
     * @param list<array<mixed>> $wanted Each with `product_id` and `quantity`.
     * @return list<string> As HTML.
     */
    private static function refusals(array $wanted, ?string $advice = null): array
    {
        if (Connection::fault() !== null) {
            return [];
        }
        /** @var ?list<array{product_id: int, available: int}> $shortages */
        $shortages = Log::failuresOf('Live stock check', static fn () => Connection::engine()->checkStock($wanted));
        return array_map(static fn (array $shortage): string => self::explain($shortage, $advice), $shortages ?? []);
    }

    /** @param array{product_id: int, available: int} $shortage */
    private static function explain(array $shortage, ?string $advice): string
    {
        $product = wc_get_product($shortage['product_id']);
        $message = $shortage['available'] === 0
            /* translators: %1$s: product name */
            ? __('Sorry, "%1$s" has just sold out.', 'supplyline')
            /* translators: 1: product name, 2: number of units */
            : __('Sorry, only %2$d of "%1$s" can still be had.', 'supplyline');
        $advice ??= $shortage['available'] === 0
            ? __('Please remove it from your cart.', 'supplyline')
            : __('Please change your cart.', 'supplyline');
        $name = $product instanceof WC_Product ? $product->get_name() : '';
        return esc_html(sprintf($message, $name, $shortage['available']) . " {$advice}");
    }
}
