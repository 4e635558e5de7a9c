<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Inbox\Lines;
use WC_Customer;
use WC_Order;
use WC_Order_Item_Product;
use WC_Order_Item_Shipping;
use WC_Product;

/** A cart or an order, read as dispatch will read the order (src/storefront/orders.rs). */
final class Basket
{
    private const PICKUP_METHODS = ['local_pickup', 'pickup_location'];

    /** WooCommerce has these as countries. */
    private const TERRITORIES = ['AS', 'GU', 'MP', 'PR', 'VI'];

    /** Whether every package is collected. */
    public readonly bool $isPickup;

    /** Whether some are, and others are shipped. */
    public readonly bool $isPartPickup;

    /**
     * @param list<array{product_id: int, name: string, quantity: int}> $lines A variation goes by its own id.
     * @param array{city: string, state: string, zip: string, country: string} $address
     * @param array<string> $methods The shipping method of each package.
     */
    private function __construct(public readonly array $lines, public readonly array $address, array $methods)
    {
        $this->isPickup = $methods !== [] && !self::hasDelivery($methods);
        $this->isPartPickup = !$this->isPickup && array_intersect($methods, self::PICKUP_METHODS) !== [];
    }

    public static function ofCart(): self
    {
        [$cart, $customer, $lines] = [WC()->cart, WC()->customer, []];
        /** @var array{product_id: int, variation_id: int, data: WC_Product, quantity: int|float} $line */
        foreach ($cart->get_cart() as $line) {
            $lines[] = self::line(
                $line['variation_id'] ?: $line['product_id'],
                $line['data']->get_name(),
                $line['quantity'],
            );
        }
        // The session keeps the rates of packages that are gone.
        $packages = $cart->needs_shipping() ? $cart->get_shipping_packages() : [];
        /** @var array<string|false> $chosen */
        $chosen = WC()->session->get('chosen_shipping_methods') ?: [];
        $method = static fn (int|string $package): string => explode(':', (string) ($chosen[$package] ?? ''))[0];
        $methods = array_map($method, array_keys($packages));
        $isShipped = self::hasDelivery($methods) || ($methods !== [] && $customer->get_shipping_address_1() !== '');
        return new self($lines, self::address($customer, $isShipped), $methods);
    }

    public static function ofOrder(WC_Order $order): self
    {
        $lines = [];
        foreach ($order->get_items() as $line) {
            $id = $line instanceof WC_Order_Item_Product ? self::productId($line) : 0;
            if ($id !== 0) {
                $lines[] = self::line($id, $line->get_name(), $line->get_quantity());
            }
        }
        $method = static fn (WC_Order_Item_Shipping $line): string => $line->get_method_id();
        return new self(
            $lines,
            self::address($order, trim($order->get_shipping_address_1()) !== ''),
            array_map($method, $order->get_shipping_methods()),
        );
    }

    /** Until there is a ZIP code, the state may be only WooCommerce's guess. */
    public function hasAddress(): bool
    {
        return $this->address['zip'] !== '' || !in_array($this->address['country'], ['', 'US'], true);
    }

    /** Where the buyer's dealer must be. Empty abroad. */
    public function state(): string
    {
        ['country' => $country, 'state' => $state] = $this->address;
        return match (true) {
            in_array($country, ['', 'US'], true) => strtoupper($state),
            in_array($country, self::TERRITORIES, true) => $country,
            default => '',
        };
    }

    /** WooCommerce reads a deleted product's id as 0, and it may have been a firearm. */
    private static function productId(WC_Order_Item_Product $line): int
    {
        $stored = static fn (string $key): int => (int) wc_get_order_item_meta($line->get_id(), $key);
        $variation = $line->get_variation_id() ?: $stored('_variation_id');
        return $variation ?: $line->get_product_id() ?: $stored('_product_id');
    }

    /** @return array{product_id: int, name: string, quantity: int} */
    private static function line(int $id, string $name, int|float $quantity): array
    {
        $name = html_entity_decode(wp_strip_all_tags($name), ENT_QUOTES | ENT_HTML5);
        return ['product_id' => $id, 'name' => $name, 'quantity' => Lines::units($quantity)];
    }

    /** @return array{city: string, state: string, zip: string, country: string} */
    private static function address(WC_Customer|WC_Order $of, bool $isShipped): array
    {
        return [
            'city' => trim($isShipped ? $of->get_shipping_city() : $of->get_billing_city()),
            'state' => trim($isShipped ? $of->get_shipping_state() : $of->get_billing_state()),
            'zip' => trim($isShipped ? $of->get_shipping_postcode() : $of->get_billing_postcode()),
            'country' => trim($isShipped ? $of->get_shipping_country() : $of->get_billing_country()),
        ];
    }

    /** @param array<string> $methods */
    private static function hasDelivery(array $methods): bool
    {
        return array_diff($methods, self::PICKUP_METHODS) !== [];
    }
}
