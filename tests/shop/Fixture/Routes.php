<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use WC_Order;

/** The four ways to pay, as bare requests with no picker behind them. */
trait Routes
{
    private ?Shopper $shopper = null;
    /** What `pay` and `api-order` pay for. */
    private ?WC_Order $order = null;

    public static function routes(): array
    {
        return self::cartRoutes() + ['pay' => ['pay'], 'api-order' => ['api-order']];
    }

    public static function cartRoutes(): array
    {
        return ['classic' => ['classic'], 'api' => ['api']];
    }

    protected function fillBasket(string $route, string ...$skus): void
    {
        $this->shopper = new Shopper(self::$shop);
        if (!isset(self::cartRoutes()[$route])) {
            $this->order = $this->orderToPay(...$skus);
            return;
        }
        $route === 'classic' && $this->useClassicPages();
        foreach ($skus as $sku) {
            $this->shopper->storeApi('cart/add-item', ['id' => $this->product($sku)->get_id()]);
        }
    }

    /**
     * @param array $choice `dealer` and `age`, or less.
     * @param ?array $shipTo Changes to the usual address, for a delivery to somewhere else than the billing address.
     * @param array $billTo The same, for the billing address.
     * @return ?string The refusal as text, if there is one.
     */
    protected function pay(string $route, array $choice = [], ?array $shipTo = null, array $billTo = []): ?string
    {
        $billing = $billTo + Shopper::ADDRESS;
        $shipping = $shipTo === null ? null : $shipTo + Shopper::ADDRESS;
        $fields = ['payment_method' => 'cod'];
        $html = match ($route) {
            'classic' => $this->postCheckout($fields + ['supplyline' => $choice], $billing, $shipping),
            'pay' => $this->postPayPage($fields + ['supplyline' => $choice], $billing, $shipping),
            'api', 'api-order' => $this->shopper->storeApi($this->checkoutRoute($route), $fields + [
                'billing_address' => $billing,
                'shipping_address' => $shipping ?? $billing,
                'extensions' => ['supplyline' => $choice],
            ])['message'] ?? null,
        };
        $this->startNewRequest();

        return $html === null ? null : html_entity_decode(strip_tags($html));
    }

    private function checkoutRoute(string $route): string
    {
        return $route === 'api' ? 'checkout' : "checkout/{$this->order->get_id()}?" . http_build_query([
            'key' => $this->order->get_order_key(),
            'billing_email' => Shopper::ADDRESS['email'],
        ]);
    }

    private function postCheckout(array $fields, array $billing, ?array $shipping): ?string
    {
        $fields += $this->nonce('/checkout/', 'woocommerce-process-checkout-nonce');
        $fields['ship_to_different_address'] = $shipping !== null;
        foreach (['billing' => $billing, 'shipping' => $shipping ?? []] as $kind => $address) {
            foreach ($address as $part => $value) {
                $fields["{$kind}_{$part}"] = $value;
            }
        }
        $reply = json_decode($this->shopper->request('/?wc-ajax=checkout', $fields), true, flags: JSON_THROW_ON_ERROR);

        return $reply['result'] === 'success' ? null : $reply['messages'];
    }

    /** The page has no address fields, so the owner has put the address on the order. */
    private function postPayPage(array $fields, array $billing, ?array $shipping): ?string
    {
        $order = $this->reloaded($this->order);
        $order->set_billing_address($billing);
        $order->set_shipping_address($shipping ?? array_fill_keys(array_keys($billing), ''));
        $order->save();
        $path = wp_make_link_relative($order->get_checkout_payment_url());
        $fields += ['woocommerce_pay' => 1] + $this->nonce($path, 'woocommerce-pay-nonce');
        $page = $this->shopper->request($path, $fields);
        if ($this->reloaded($order)->is_paid()) {
            return null;
        }

        return preg_match('~role="alert".*?<form~s', $page, $notices) ? $notices[0] : self::fail('No reason is shown.');
    }

    private function nonce(string $path, string $name): array
    {
        self::assertSame(1, preg_match("/name=\"{$name}\" value=\"(\w+)\"/", $this->shopper->request($path), $found));

        return [$name => $found[1]];
    }
}
