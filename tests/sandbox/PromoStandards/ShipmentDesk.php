<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Refusal;

/** Order Shipment Notification 1.0.0, 2.0.0 and 2.1.0. An order is unknown to it until a parcel has left. */
final class ShipmentDesk extends Desk
{
    private const ORIGIN = ['address1' => '1 Dock Road', 'city' => 'Reno', 'region' => 'NV', 'postalCode' => '89502'];

    public function getOrderShipmentNotification(): array
    {
        [$po, $since] = match ($this->request->require('queryType')) {
            '1' => [$this->request->require('referenceNumber'), PHP_INT_MIN],
            '3' => [null, $this->since($this->isOld() ? 'shipmentDateTimeStamp' : 'shipmentDateTimestamp', 125, 302)],
            default => throw new Refusal('queryType not found', 300),
        };
        $rows = array_filter(array_map(
            fn (array $orders) => $this->notification($orders, $since),
            self::byPo($this->orders($po)),
        ));
        if ($rows === [] && $po !== null) {
            throw new Refusal('referenceNumber not found', 301);
        }
        if ($rows === [] && $this->version === '2.1.0') {
            throw new Refusal('No data found', 130);
        }
        $array = ['OrderShipmentNotificationArray' => Xml::rows('OrderShipmentNotification', $rows)];

        return $this->version === '2.1.0' ? Xml::shared($array) : $array;
    }

    /** With only the parcels that left since then. */
    private function notification(array $orders, int $since): ?array
    {
        $rows = [];
        foreach ($orders as $order) {
            $parcels = array_filter(self::shipped($order), static fn (array $parcel) => $parcel['left'] >= $since);
            $packages = Xml::rows('Package', array_map(fn (array $it) => $this->package($order, $it), $parcels));
            if ($packages !== null) {
                $rows[] = $this->salesOrder($order, $packages);
            }
        }
        $isComplete = array_filter($orders, self::isShippedInFull(...)) === $orders;
        $head = $this->isOld()
            ? ['purchaseOrderNumber' => $orders[0]['po'], 'complete' => $isComplete]
            : ['s:purchaseOrderNumber' => $orders[0]['po'], 'purchaseOrderShippedInFull' => $isComplete];

        return $rows === [] ? null : $head + ['SalesOrderArray' => ['SalesOrder' => $rows]];
    }

    private function salesOrder(array $order, array $packages): array
    {
        $isComplete = self::isShippedInFull($order);
        $from = Xml::shared(self::ORIGIN);
        $to = Xml::shared(array_replace(self::ORIGIN, array_intersect_key($order['destination'], self::ORIGIN)));

        return $this->isOld() ? [
            'salesOrderNumber' => $order['number'],
            'complete' => $isComplete,
            'ShipmentLocationArray' => ['ShipmentLocation' => [
                'complete' => $isComplete,
                'ShipFromAddress' => $from,
                'ShipToAddress' => $to,
                'PackageArray' => $packages,
            ]],
        ] : [
            's:salesOrderNumber' => $order['number'],
            'salesOrderShippedInFull' => $isComplete,
            'ShipmentArray' => ['Shipment' => [
                'destinationShippedInFull' => $isComplete,
                'customerPickup' => false,
                'shipFromAddress' => $from,
                'shipToAddress' => $to,
                'PackageArray' => $packages,
            ]],
        ];
    }

    private function package(array $order, array $parcel): array
    {
        $s = $this->isOld() ? '' : 's:';
        $items = [];
        foreach ($parcel['quantities'] as $sku => $units) {
            $items[] = [
                "{$s}supplierProductId" => $order['terms'][$sku]['style'],
                "{$s}supplierPartId" => $sku,
                'purchaseOrderLineNumber' => $order['terms'][$sku]['line'],
            ] + ($this->isOld() ? ['quantity' => $units] : ['s:Quantity' => ['s:value' => $units, 's:uom' => 'EA']]);
        }

        return [
            "{$s}trackingNumber" => $parcel['tracking'],
            'shipmentDate' => Xml::time($parcel['left']),
            ...($this->isOld()
                ? ['carrier' => 'UPS', 'shipmentMethod' => 'Ground']
                : ['s:FreightDetails' => ['s:carrier' => 'UPS', 's:service' => 'Ground']]),
            'ItemArray' => ['Item' => $items],
            'preProductionProof' => $this->isOld() ? null : 'No',
        ];
    }

    private function isOld(): bool
    {
        return $this->version === '1.0.0';
    }
}
