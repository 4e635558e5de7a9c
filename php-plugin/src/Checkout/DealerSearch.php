<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\InputException;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Log;
use Supplyline\Plugin\Messages;
use WP_Error;
use WP_REST_Request;

/** The picker's search. Anyone may call it, so it gives one short page of what ATF itself publishes. */
final class DealerSearch
{
    private const NAMESPACE = 'supplyline/v1';
    private const ROUTE = '/dealers';
    private const LIMIT = 20;

    public static function register(): void
    {
        add_action('rest_api_init', static fn () => register_rest_route(self::NAMESPACE, self::ROUTE, [
            'methods' => 'GET',
            'callback' => self::answer(...),
            'permission_callback' => '__return_true',
            'args' => [
                'state' => ['type' => 'string', 'pattern' => '^[A-Za-z]{2}$', 'required' => true],
                'search' => ['type' => 'string', 'maxLength' => 100, 'default' => ''],
            ],
        ]));
    }

    public static function url(): string
    {
        return rest_url(self::NAMESPACE . self::ROUTE);
    }

    /** @return array{dealers: list<array<string, string|bool>>, more: bool}|WP_Error */
    private static function answer(WP_REST_Request $request): array|WP_Error
    {
        $search = static fn () => self::search((string) $request['state'], (string) $request['search']);
        $answer = Connection::fault() === null ? Log::failuresOf('Dealer search', $search) : null;
        $message = __('Dealers cannot be searched just now.', 'supplyline');
        return $answer ?? new WP_Error('supplyline_unavailable', $message, ['status' => 503]);
    }

    /** @return array{dealers: list<array<string, string|bool>>, more: bool}|WP_Error */
    private static function search(string $state, string $search): array|WP_Error
    {
        try {
            /** @var list<array<string, mixed>> $found */
            $found = Connection::engine()->searchDealers(
                ['state' => $state, 'search' => wp_check_invalid_utf8($search), 'limit' => self::LIMIT + 1],
            );
        } catch (InputException $refusal) {
            $reason = Messages::translate($refusal->getMessage());
            return new WP_Error('supplyline_bad_search', $reason, ['status' => 400]);
        }
        $dealers = array_map(static fn (array $dealer): array => Dealer::from($dealer)->toArray(), $found);
        return ['dealers' => array_slice($dealers, 0, self::LIMIT), 'more' => count($dealers) > self::LIMIT];
    }
}
