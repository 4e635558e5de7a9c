<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** The `data` of the two calls whose whole body is one JSON string. */
final class LipseysLookups
{
    public static function validateItem(State $state, string $sku): array
    {
        $item = (new Warehouse($state))->item($sku) ?? throw new Refusal('Item not found');

        return [
            'qty' => $item['quantity'],
            'price' => (float) $item['cost'],
            'blocked' => $item['blocked'],
            'allocated' => $item['allocated'],
            'itemNumber' => $item['sku'],
            'canDropship' => $item['can_dropship'],
            'upc' => $item['upc'],
            'mfgModelNumber' => $item['part'],
            'retailMap' => (float) $item['map'],
        ];
    }

    public static function oneDay(State $state, string $account, string $date): array
    {
        $day = date_parse($date);
        if ($day['error_count'] > 0 || !checkdate((int) $day['month'], (int) $day['day'], (int) $day['year'])) {
            throw new Refusal('The date is invalid');
        }
        $now = (new Clock($state))->now();
        $rows = [];
        $day = sprintf('%04d-%02d-%02d', $day['year'], $day['month'], $day['day']);
        foreach ((new Dock($state))->invoicedOn($account, $day) as [$order, $parcel]) {
            $to = array_change_key_case($order['destination']);
            if ($order['visible_at'] <= $now) {
                $rows[] = [
                    'invoiceNumber' => $parcel['invoice'],
                    'orderNumber' => $order['number'],
                    'poNumber' => $order['po'],
                    'billName' => $to['billingname'] ?? Lipseys::DEALER_NAME,
                    'shipName' => $to['shippingname'] ?? $to['name'] ?? Lipseys::DEALER_NAME,
                    'shippingService' => 'UPS Ground',
                    'trackingNumber' => $parcel['tracking'] ?? '',
                    'weight' => '3',
                ];
            }
        }

        return $rows;
    }
}
