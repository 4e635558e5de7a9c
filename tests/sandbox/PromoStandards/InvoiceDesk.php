<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Refusal;

/** Invoice 1.0.0: one for each parcel. */
final class InvoiceDesk extends Desk
{
    private const BILLING = [
        'prices' => [],
        'quantities' => [],
        'shipping' => '9.95',
        'handling' => '0',
        'tax' => '0',
        'currency' => 'USD',
        'type' => 'INVOICE',
        'reissued' => false,
    ];

    public function getInvoices(): array
    {
        [$po, $since] = match ($this->request->require('queryType')) {
            '1' => [$this->request->require('referenceNumber'), PHP_INT_MIN],
            '4' => [null, $this->since('availableTimeStamp', 902, 120)],
            '2', '3' => throw new Refusal('queryType is not supported', 902),
            default => throw new Refusal('queryType not found', 901),
        };
        $rows = [];
        foreach ($this->orders($po) as $order) {
            foreach (array_filter($order['parcels'], static fn (array $it) => $it['time'] >= $since) as $parcel) {
                $billing = ($order['billing'] ?? []) + self::BILLING;
                $rows[] = self::invoice($order, $parcel, $billing);
                if ($billing['reissued']) {
                    $rows[] = self::invoice($order, ['invoice' => "{$parcel['invoice']}R"] + $parcel, $billing);
                }
            }
        }

        return ['InvoiceArray' => ['Invoice' => $rows ?: throw new Refusal('No invoices were found', 903)]];
    }

    public function getVoidedInvoices(): array
    {
        if ($this->request->require('queryType') !== '1') {
            throw new Refusal('queryType is not supported', 902);
        }
        $rows = [];
        foreach ($this->orders($this->request->require('referenceNumber')) as $order) {
            foreach (empty($order['billing']['reissued']) ? [] : $order['parcels'] as $it) {
                $rows[] = Xml::shared(['invoiceNumber' => $it['invoice'], 'voidDate' => gmdate('Y-m-d', $it['time'])]);
            }
        }

        return ['VoidedInvoiceArray' => ['VoidedInvoice' => $rows ?: throw new Refusal('None were found', 903)]];
    }

    private static function invoice(array $order, array $parcel, array $billing): array
    {
        $lines = [];
        foreach (array_replace($parcel['quantities'], $billing['quantities']) as $sku => $units) {
            $terms = $order['terms'][$sku] ?? null;
            $price = $billing['prices'][$sku] ?? $terms['price'] ?? '1.00';
            $lines[] = [
                'productId' => $terms['style'] ?? null,
                'partId' => $sku,
                'purchaseOrderLineItemNumber' => $terms['line'] ?? null,
                'invoiceQuantity' => $units,
                'quantityUOM' => 'EA',
                'lineItemDescription' => "Part {$sku}",
                'unitPrice' => $price,
                'extendedPrice' => Xml::money(round($price * $units, 2)),
            ];
        }
        $amounts = [
            'salesAmount' => array_sum(array_column($lines, 'extendedPrice')),
            'shippingAmount' => $billing['shipping'],
            'handlingAmount' => $billing['handling'],
            'taxAmount' => $billing['tax'],
        ];
        $total = array_sum($amounts);
        $amounts += ['invoiceAmount' => $total, 'advancePaymentAmount' => 0, 'invoiceAmountDue' => $total];

        return Xml::shared([
            'invoiceNumber' => $parcel['invoice'],
            'invoiceType' => $billing['type'],
            'invoiceDate' => gmdate('Y-m-d', $parcel['time']),
            'purchaseOrderNumber' => $order['po'],
            'paymentDueDate' => gmdate('Y-m-d', $parcel['time'] + 30 * 86400),
            'currency' => $billing['currency'],
            ...array_map(Xml::money(...), $amounts),
        ]) + [
            'InvoiceLineItemsArray' => Xml::shared(['InvoiceLineItem' => $lines]),
            'SalesOrderNumbersArray' => ['s:salesOrderNumber' => $order['number']],
        ];
    }
}
