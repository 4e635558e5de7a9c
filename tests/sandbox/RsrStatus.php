<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** `check-order` and `check-combined-order`. The second's reply has never been seen, so it copies the first's. */
final class RsrStatus
{
    public static function find(State $state, string $account, Form $form, bool $merged): array
    {
        $po = $form->require('PONum');
        if ($form->text('ReportAll') !== 'Y' && empty($form->fields['Items'])) {
            throw new Refusal('Items or ReportAll is required', Form::INVALID);
        }
        $now = (new Clock($state))->now();
        $isFound = static fn (array $order) => $order['merged'] === $merged && $order['visible_at'] <= $now;
        $order = current(array_filter((new Books($state))->ordersOf($account, $po), $isFound));
        if ($order === false) {
            throw $state->get('ask_for_web_ref')
                ? new Refusal('WebRef is required', Form::INVALID)
                : new Refusal('Order not found', 98);
        }
        $lines = array_column(array_filter($order['lines'], static fn (array $it) => $it['filled'] > 0), null, 'sku');

        return [
            'Status' => 'OK',
            ...self::heading($order),
            'PONum' => $po,
            'Items' => array_map(static fn (array $line) => self::item($line, $order['parcels']), array_values($lines)),
            'StatusCode' => '00',
            'StatusMssg' => 'Ran successfully',
        ];
    }

    public static function heading(array $order): array
    {
        return ['WebRef' => $order['number'], 'HoldStatus' => $order['held'] ? 'FDS Hold' : ''];
    }

    private static function item(array $line, array $parcels): array
    {
        $slots = array_merge(...array_map(static fn (array $parcel) => self::slots($line['sku'], $parcel), $parcels));
        $item = [
            'PartNum' => $line['sku'],
            'UPCcode' => "0{$line['upc']}",
            'Cost' => RsrOrders::money($line['cost']),
            'NFA' => 'N',
            'Invoiced' => array_sum(array_column($slots, 'InvoiceQty')),
        ];
        foreach (['InvoiceQty', 'Invoices', 'DateShipped', 'TrackingNum', 'SerialNum'] as $list) {
            $item[$list] = implode(array_map(static fn ($value) => "{$value},", array_column($slots, $list)));
        }

        return $item + ['ASNQty' => '-1', 'Warehouse' => ''];
    }

    /** One for the invoice, or one for each unit that has a serial number. */
    private static function slots(string $sku, array $parcel): array
    {
        if (!isset($parcel['quantities'][$sku])) {
            return [];
        }
        $hasLeft = $parcel['tracking'] !== null;
        $date = Clock::local($parcel['time'], RsrDirectConnect::ZONE)->format('Ymd');
        $slot = [
            'Invoices' => $parcel['invoice'],
            'DateShipped' => $hasLeft ? $date : 'Pending',
            'TrackingNum' => $parcel['tracking'] ?? 'Pending',
        ];
        $unit = static fn (string $serial) => ['InvoiceQty' => 1, 'SerialNum' => $hasLeft ? $serial : 'SubTooHigh'];

        return isset($parcel['serials'][$sku])
            ? array_map(static fn (string $serial) => $slot + $unit($serial), $parcel['serials'][$sku])
            : [$slot + ['InvoiceQty' => $parcel['quantities'][$sku]]];
    }
}
