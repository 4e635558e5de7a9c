<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;
use WC_Order;
use WP_Error;
use WP_REST_Request;

/** The Store API, and so the cart and checkout blocks. */
final class StoreApi
{
    private const NAME = 'supplyline';

    /** The one being answered, if it came by HTTP. */
    private ?WP_REST_Request $request = null;

    public function register(): void
    {
        add_action('woocommerce_init', self::extend(...));
        add_filter('rest_request_before_callbacks', $this->note(...), 10, 3);
        add_action('woocommerce_store_api_cart_errors', $this->addBlocks(...));
        add_action('woocommerce_store_api_checkout_update_customer_from_request', $this->rememberChoice(...));
        add_action('woocommerce_checkout_validate_order_before_payment', $this->admit(...), PHP_INT_MAX);
    }

    private static function extend(): void
    {
        woocommerce_store_api_register_endpoint_data([
            'endpoint' => 'cart',
            'namespace' => self::NAME,
            'data_callback' => Needs::ofCart(...),
            'schema_callback' => Needs::schema(...),
        ]);
        woocommerce_store_api_register_endpoint_data([
            'endpoint' => 'checkout',
            'namespace' => self::NAME,
            'schema_callback' => static fn (): array => [
                'dealer' => [
                    'description' => __('The receiving dealer: a licence number, or "store".', 'supplyline'),
                    'type' => ['string', 'null'],
                ],
                'age' => [
                    'description' => __('The age that the buyer attests to having reached.', 'supplyline'),
                    'type' => ['integer', 'null'],
                ],
            ],
        ]);
        woocommerce_store_api_register_update_callback([
            'namespace' => self::NAME,
            'callback' => static fn (mixed $given) => Choice::inSession()->with($given)->remember(),
        ]);
    }

    private function note(mixed $response, mixed $handler, WP_REST_Request $request): mixed
    {
        // A request that another plugin makes meanwhile must not take the place of the buyer's.
        if (stripos($request->get_route(), '/wc/store/') === 0) {
            $this->request = $request;
        }
        return $response;
    }

    /** A checkout validates the cart before it reads the request's address, so there the order is judged instead. */
    private function addBlocks(WP_Error $errors): void
    {
        if (stripos($this->request?->get_route() ?? '', '/checkout') !== false) {
            return;
        }
        foreach (Verdict::on(Basket::ofCart(), Choice::inSession())->blocks as $index => $block) {
            // The blocks show one notice for each code.
            $errors->add("supplyline_blocked_{$index}", esc_html($block->message));
        }
    }

    /** In time for the shipping to be priced for this dealer. */
    private function rememberChoice(): void
    {
        if (!$this->isForExistingOrder()) {
            Choice::inSession()->with($this->given())->remember();
        }
    }

    /** @throws RouteException */
    private function admit(WC_Order $order): void
    {
        $refusals = $this->isForExistingOrder()
            ? Gate::admit($order, Choice::onOrder($order)->with($this->given()))
            : Gate::admitAfresh($order);
        if ($refusals !== []) {
            $reasons = array_map(static fn (Refusal $refusal): array => $refusal->toArray(), $refusals);
            throw new RouteException('supplyline_refused', Refusal::html($refusals), 400, ['reasons' => $reasons]);
        }
    }

    private function isForExistingOrder(): bool
    {
        return isset($this->request?->get_url_params()['id']);
    }

    private function given(): mixed
    {
        return $this->request?->get_param('extensions')[self::NAME] ?? null;
    }
}
