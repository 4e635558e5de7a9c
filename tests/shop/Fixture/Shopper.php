<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use CurlHandle;
use RuntimeException;
use Supplyline\Tests\Support\Shop;
use WC_Shipping_Zone;

/** A guest who checks out over HTTP and pays on delivery. Each form returns the shop's refusal, if there is one. */
final class Shopper
{
    public const ADDRESS = [
        'first_name' => 'Pat',
        'last_name' => 'Doe',
        'address_1' => '12 Elm Street',
        'city' => 'Austin',
        'state' => 'TX',
        'postcode' => '78701',
        'country' => 'US',
        'phone' => '512-555-0100',
        'email' => 'pat@example.com',
    ];
    public const SHIP_TO = ['address_1' => '9 Oak Lane', 'address_2' => 'Doe & Sons'] + self::ADDRESS;

    private CurlHandle $session;
    private string $nonce = '';

    public function __construct(private readonly Shop $shop)
    {
        $this->session = curl_init();
        curl_setopt_array($this->session, [
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_FOLLOWLOCATION => true,
            CURLOPT_COOKIEFILE => '',
            CURLOPT_PROXY => '',
            CURLOPT_TIMEOUT => 120,
            CURLOPT_HEADERFUNCTION => function (CurlHandle $session, string $header): int {
                $this->nonce = preg_match('/^Nonce: (\w+)/i', $header, $found) ? $found[1] : $this->nonce;

                return strlen($header);
            },
        ]);
    }

    public static function openCheckout(): void
    {
        update_option('woocommerce_cod_settings', ['enabled' => 'yes']);
        (new WC_Shipping_Zone(0))->add_shipping_method('flat_rate');
        // WooCommerce's own expiry misses a change made in the same second.
        delete_transient('wc_shipping_method_count');
        wp_update_post(['ID' => wc_get_page_id('checkout'), 'post_content' => '[woocommerce_checkout]']);
    }

    public function classic(int $product, int $quantity): ?string
    {
        $this->request('/?wc-ajax=add_to_cart', ['product_id' => $product, 'quantity' => $quantity]);

        return $this->payClassic();
    }

    public function payClassic(): ?string
    {
        return $this->submitClassic($this->fillInClassic());
    }

    public function fillInClassic(): array
    {
        $page = $this->request('/checkout/');
        if (!preg_match('/name="(woocommerce-process-checkout-nonce)" value="(\w+)"/', $page, $nonce)) {
            throw new RuntimeException('The checkout page has no form.');
        }
        $fields = [$nonce[1] => $nonce[2], 'payment_method' => 'cod', 'ship_to_different_address' => 1];
        foreach (['billing' => self::ADDRESS, 'shipping' => self::SHIP_TO] as $kind => $address) {
            foreach ($address as $part => $value) {
                $fields["{$kind}_{$part}"] = $value;
            }
        }

        return $fields;
    }

    public function submitClassic(array $fields): ?string
    {
        $reply = json_decode($this->request('/?wc-ajax=checkout', $fields), true, flags: JSON_THROW_ON_ERROR);

        return $reply['result'] === 'success' ? null : $reply['messages'];
    }

    public function block(int $product, int $quantity): ?string
    {
        $this->storeApi('cart/add-item', ['id' => $product, 'quantity' => $quantity]);

        return $this->payBlock();
    }

    public function payBlock(): ?string
    {
        return $this->storeApi('checkout', [
            'billing_address' => self::ADDRESS,
            'shipping_address' => self::SHIP_TO,
            'payment_method' => 'cod',
        ])['message'] ?? null;
    }

    public function storeApi(string $route, ?array $fields = null): array
    {
        if ($this->nonce === '' && $fields !== null) {
            $this->storeApi('cart');
        }

        return json_decode($this->request("/wp-json/wc/store/v1/{$route}", $fields), true, flags: JSON_THROW_ON_ERROR);
    }

    public function request(string $path, ?array $fields = null): string
    {
        $method = $fields === null ? [CURLOPT_HTTPGET => true] : [CURLOPT_POSTFIELDS => http_build_query($fields)];
        $target = [CURLOPT_URL => $this->shop->url . $path, CURLOPT_HTTPHEADER => ["Nonce: {$this->nonce}"]];
        curl_setopt_array($this->session, $target + $method);

        return curl_exec($this->session) ?: throw new RuntimeException("{$path}: " . curl_error($this->session));
    }
}
