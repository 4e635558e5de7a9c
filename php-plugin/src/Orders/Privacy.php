<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Orders;

use Supplyline\Plugin\Connection;
use WC_Order;
use WP_Error;
use WP_User;

/** WordPress's export and erasure, for the audit log's names and addresses and for what a buyer said at checkout. */
final class Privacy
{
    private const ORDERS_PER_PAGE = 10;

    public static function register(): void
    {
        add_filter('wp_privacy_personal_data_exporters', static fn (array $exporters): array => $exporters + [
            'supplyline' => ['exporter_friendly_name' => self::label(), 'callback' => self::export(...)],
        ]);
        // First, because WooCommerce's own eraser removes the email address that we find the orders by.
        add_filter('wp_privacy_personal_data_erasers', static fn (array $erasers): array => [
            'supplyline' => ['eraser_friendly_name' => self::label(), 'callback' => self::erase(...)],
        ] + $erasers, PHP_INT_MAX);
        add_filter('woocommerce_privacy_export_order_personal_data', self::addTransfer(...), 10, 2);
        add_action('woocommerce_privacy_remove_order_personal_data', static function (WC_Order $order): void {
            // The dealer stays: it is a business, and the record of where a firearm went.
            $order->delete_meta_data(Transfer::AGE);
            $order->save_meta_data();
            if (Connection::fault() === null) {
                Connection::engine()->erasePersonalData($order->get_id());
            }
        });
    }

    /**
     * @param list<array{name: string, value: mixed}> $data
     * @return list<array{name: string, value: mixed}>
     */
    private static function addTransfer(array $data, WC_Order $order): array
    {
        [$dealer, $age] = [Transfer::dealer($order), Transfer::age($order)];
        if ($dealer !== null) {
            $label = esc_html(implode(', ', $dealer->label()));
            $data[] = ['name' => __('Licensed dealer', 'supplyline'), 'value' => $label];
        }
        if ($age !== null) {
            $data[] = ['name' => __('Attested age', 'supplyline'), 'value' => $age];
        }
        return $data;
    }

    /** @return array{data: list<array<string, mixed>>, done: bool}|WP_Error */
    private static function export(string $email, int $page = 1): array|WP_Error
    {
        if (Connection::fault() !== null) {
            return new WP_Error('supplyline', (string) Connection::fault());
        }
        [$engine, $orders, $items] = [Connection::engine(), self::orders($email, $page), []];
        foreach ($orders as $order) {
            /** @var array{rows: list<array{id: int}>} $log */
            $log = $engine->auditLog(['order' => $order, 'limit' => 10_000]);
            foreach ($log['rows'] as ['id' => $id]) {
                /** @var array{at: int, supplier: string, request: string, response: string} $call */
                $call = $engine->auditCall($id);
                $items[] = [
                    'group_id' => 'supplyline',
                    'group_label' => self::label(),
                    'item_id' => "supplyline-{$id}",
                    'data' => [
                        ['name' => __('Order', 'supplyline'), 'value' => $order],
                        ['name' => __('Time', 'supplyline'), 'value' => gmdate('c', $call['at'])],
                        ['name' => __('Supplier', 'supplyline'), 'value' => $call['supplier']],
                        ['name' => __('Sent', 'supplyline'), 'value' => esc_html($call['request'])],
                        ['name' => __('Received', 'supplyline'), 'value' => esc_html($call['response'])],
                    ],
                ];
            }
        }
        return ['data' => $items, 'done' => count($orders) < self::ORDERS_PER_PAGE];
    }

    /** @return array{items_removed: bool, items_retained: bool, messages: list<string>, done: bool}|WP_Error */
    private static function erase(string $email, int $page = 1): array|WP_Error
    {
        if (Connection::fault() !== null) {
            return new WP_Error('supplyline', (string) Connection::fault());
        }
        $orders = self::orders($email, $page);
        return [
            'items_removed' => array_sum(array_map(Connection::engine()->erasePersonalData(...), $orders)) > 0,
            'items_retained' => false,
            'messages' => [],
            'done' => count($orders) < self::ORDERS_PER_PAGE,
        ];
    }

    /** @return list<int> */
    private static function orders(string $email, int $page): array
    {
        $user = get_user_by('email', $email);
        /** @var list<WC_Order> $orders */
        $orders = wc_get_orders([
            'customer' => $user instanceof WP_User ? [$email, $user->ID] : [$email],
            'limit' => self::ORDERS_PER_PAGE,
            'page' => $page,
        ]);
        return array_map(static fn (WC_Order $order): int => $order->get_id(), $orders);
    }

    private static function label(): string
    {
        return __('Calls to suppliers about orders', 'supplyline');
    }
}
