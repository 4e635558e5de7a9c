<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** The three order calls. Request keys other than the PO's ignore case. */
final class LipseysOrders
{
    /** By call: the account that may make it, and the keys that say where the goods go. */
    public const CALLS = [
        Lipseys::API_ORDER => [Books::DEALER, []],
        Lipseys::DROPSHIP_FIREARM => [Books::DROPSHIP, ['ffl', 'name', 'phone']],
        Lipseys::DROPSHIP => [Books::DROPSHIP, [
            'billingname', 'billingaddressline1', 'billingaddresscity', 'billingaddressstate', 'billingaddresszip',
            'shippingname', 'shippingaddressline1', 'shippingaddresscity', 'shippingaddressstate', 'shippingaddresszip',
        ]],
    ];

    /** Stricter than the real API, so that a client which muddles the three is caught. */
    private const PO_SPELLINGS = [
        Lipseys::API_ORDER => 'PONumber',
        Lipseys::DROPSHIP => 'PoNumber',
        Lipseys::DROPSHIP_FIREARM => 'Po',
    ];
    private const PATTERNS = [
        'billingaddressstate' => '[A-Z]{2}',
        'shippingaddressstate' => '[A-Z]{2}',
        'billingaddresszip' => '\d{5}',
        'shippingaddresszip' => '\d{5}',
        'ffl' => '\d{9}[A-Z]\d{5}',
    ];
    private const FREIGHT = 9.95;

    /** @return array The order as the books have it. */
    public static function place(State $state, string $account, string $call, array $fields): array
    {
        [$allowed, $required] = self::CALLS[$call];
        if ($account !== $allowed) {
            throw new Refusal("This account may not use {$call}");
        }
        $po = (new Form($fields))->require(self::PO_SPELLINGS[$call]);
        $form = new Form(array_change_key_case($fields));
        array_map($form->require(...), $required);
        $form->check(self::PATTERNS);
        $items = (array) ($form->fields['items'] ?? []);
        $items = array_map(static fn ($item) => array_change_key_case((array) $item), $items);
        $lines = Form::lines($items, 'itemno', 'quantity') ?: throw new Refusal('Items is invalid');
        foreach ($account === Books::DROPSHIP ? $lines : [] as ['sku' => $sku]) {
            $item = (new Warehouse($state))->item($sku);
            if ($item !== null && $item['firearm'] !== ($call === Lipseys::DROPSHIP_FIREARM)) {
                throw new Refusal("{$sku} cannot be ordered through {$call}");
            }
        }
        $isPlace = static fn ($key) => preg_match('/^(billing|shipping|ffl$|name$|phone$)/i', (string) $key);
        $order = compact('po', 'account', 'call', 'lines') + [
            'destination' => array_filter($fields, $isPlace, ARRAY_FILTER_USE_KEY),
            'may_be_held' => $account === Books::DROPSHIP,
        ];

        return $state->exclusively(static fn () => (new Books($state))->place($order));
    }

    public static function data(array $order): array
    {
        $lines = array_map(static fn (array $line) => self::line($line, $order['number']), $order['lines']);
        $freight = $order['number'] === null ? 0 : self::FREIGHT;

        return $order['call'] === Lipseys::API_ORDER ? $lines : [
            'orderNumber' => $order['number'],
            'accountHold' => $order['held'] ?? false,
            'lineItemChanges' => [],
            'freight' => $freight,
            'tax' => 0,
            'total' => round($freight + array_sum(array_column($lines, 'totalPrice')), 2),
            'lineItems' => $lines,
        ];
    }

    private static function line(array $line, ?string $number): array
    {
        $problem = Problem::tryFrom($line['problem'] ?? '');
        $isRefused = $line['filled'] === 0;

        return [
            'itemNumber' => $line['sku'],
            'lipseysItemNumber' => $line['sku'],
            'note' => '',
            'requestedQuantity' => $line['wanted'],
            'fulfilledQuantity' => $line['filled'],
            'errors' => match ($isRefused ? $problem : null) {
                null => [],
                Problem::Stock => ['Item is out of stock'],
                Problem::Unknown => ['Item not found'],
                Problem::Blocked => ['Item is blocked'],
            },
            'exists' => $problem !== Problem::Unknown,
            'blocked' => $problem === Problem::Blocked,
            'allocated' => false,
            'validForCart' => !$isRefused,
            'validForShipTo' => true,
            'orderError' => $isRefused,
            'orderNumber' => $isRefused ? null : $number,
            'price' => (float) $line['cost'],
            'totalPrice' => round($line['cost'] * $line['filled'], 2),
        ];
    }
}
