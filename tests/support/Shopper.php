<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

/** A guest at the block checkout, which talks to the Store API. They pay on delivery, which counts as paid. */
final class Shopper
{
    private string $cartToken = '';

    public function __construct(private readonly Shop $shop)
    {
    }

    public static function enablePayment(Shop $shop): void
    {
        $shop->wp('option', 'update', 'woocommerce_cod_settings', '{"enabled":"yes"}', '--format=json')->orFail();
    }

    public function addToCart(int $product): void
    {
        if ($this->cartToken === '') {
            $this->call('cart');
        }
        $this->call('cart/add-item', ['id' => $product, 'quantity' => 1]);
    }

    /** Returns the order's id. */
    public function checkOut(): int
    {
        return $this->call('checkout', [
            'billing_address' => Buyer::ADDRESS + ['email' => 'buyer@example.com'],
            'shipping_address' => Buyer::ADDRESS,
            'payment_method' => 'cod',
        ])['order_id'];
    }

    private function call(string $route, ?array $fields = null): array
    {
        $request = curl_init("{$this->shop->url}/wp-json/wc/store/v1/{$route}");
        curl_setopt_array($request, [
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_PROXY => '',
            CURLOPT_TIMEOUT => 120,
            CURLOPT_HTTPHEADER => ['Content-Type: application/json', "Cart-Token: {$this->cartToken}"],
            CURLOPT_HEADERFUNCTION => $this->keepToken(...),
        ] + ($fields === null ? [] : [CURLOPT_POSTFIELDS => json_encode($fields)]));
        $body = curl_exec($request);
        if ($body === false) {
            throw new RuntimeException("{$route} failed: " . curl_error($request));
        }

        return (new Response(curl_getinfo($request, CURLINFO_RESPONSE_CODE), $body))->json();
    }

    private function keepToken(mixed $request, string $header): int
    {
        if (preg_match('/^Cart-Token: (\S+)/i', $header, $match)) {
            $this->cartToken = $match[1];
        }

        return strlen($header);
    }
}
