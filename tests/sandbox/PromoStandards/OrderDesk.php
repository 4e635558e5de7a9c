<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Books;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\Refusal;
use Supplyline\Tests\Sandbox\Warehouse;

/**
 * Purchase Order 1.0.0. An order is accepted whatever the stock, and what is short is put on back order. In the books
 * it also has `freight`, and `terms` by SKU: `style`, `line`, the supplier's `price`, and the `quoted` one.
 */
final class OrderDesk extends Desk
{
    private const ADDRESS = ['address1', 'city', 'region', 'postalCode', 'country'];

    /** Set once an order is in the books. */
    public ?string $booked = null;

    public function getSupportedOrderTypes(): array
    {
        return ['supportedOrderTypes' => 'Blank'];
    }

    public function sendPO(): array
    {
        $order = $this->read();
        $order = $this->state->exclusively(function () use ($order): array {
            $books = new Books($this->state);
            if ($this->state->get('refuse_duplicates') && $books->orders($order['po']) !== []) {
                throw new Refusal('Duplicate purchase order: this PO was not submitted', 200);
            }

            return $books->place($order);
        });
        $this->booked = $order['po'];
        $receipt = ['transactionId' => "T{$order['number']}"];
        $faults = [Fault::Queued, Fault::FatalAfterAcceptance, Fault::AcceptedWithError];
        $fault = $this->state->takeFault(PromoStandards::SEND_PO, ...$faults);
        if ($fault === Fault::Queued || $fault === Fault::FatalAfterAcceptance) {
            (new Books($this->state))->noteSpoiltReply($order['po']);
        }

        return match ($fault) {
            null => $receipt + $this->error(0, 'Information: PO received', 'Information'),
            Fault::Queued => $this->error(250, 'The order was received, and may be delayed', 'Warning'),
            Fault::FatalAfterAcceptance => $this->error(999, 'General Error - Contact the System Service Provider'),
            Fault::AcceptedWithError => $receipt + $this->error(210, 'The address could not be verified'),
        };
    }

    private function read(): array
    {
        if ($this->request->require('PO/orderType') !== 'Blank') {
            throw new Refusal('Only Blank orders are supported', 125);
        }
        $shipment = $this->request->all('PO/ShipmentArray/Shipment')[0] ?? throw new Refusal('No Shipment', 120);
        array_map(static fn (string $field) => $shipment->require("ShipTo/ContactDetails/{$field}"), self::ADDRESS);
        $lines = $terms = [];
        $total = 0;
        foreach ($this->request->all('PO/LineItemArray/LineItem') ?: throw new Refusal('No LineItem', 120) as $line) {
            $total += (float) $line->require('lineItemTotal');
            foreach ($line->all('PartArray/Part') ?: throw new Refusal('No Part', 120) as $part) {
                [$sku, $wanted] = [$part->require('partId'), (int) $part->require('Quantity/value')];
                $lines[] = compact('sku', 'wanted');
                $terms[$sku] = $this->terms($sku, $wanted, $line->text('productId')) + [
                    'line' => $line->require('lineNumber'),
                    'quoted' => $part->text('unitPrice') ?? $line->text('unitPrice'),
                ];
            }
        }
        if (abs($total - (float) $this->request->require('PO/totalAmount')) > 0.011) {
            throw new Refusal('totalAmount is not the sum of the lines', 210);
        }

        return compact('lines', 'terms') + [
            'po' => $this->request->require('PO/orderNumber'),
            'account' => Books::DEALER,
            'call' => PromoStandards::SEND_PO,
            'destination' => $shipment->all('ShipTo/ContactDetails')[0]->fields(),
            'freight' => ($shipment->all('FreightDetails')[0] ?? null)?->fields(),
            'may_be_held' => true,
            'backorders' => true,
        ];
    }

    private function terms(string $sku, int $wanted, ?string $productId): array
    {
        $unknown = new Refusal("Part {$sku} not found", 210);
        $id = (new Warehouse($this->state))->item($sku)['style'] ?? throw $unknown;
        $style = $this->styles->require($productId ?? $id, 210);
        $part = array_column($style['parts'], null, 'sku')[$sku] ?? throw $unknown;
        $breaks = PricingDesk::breaks($part, in_array('Customer', $style['price_types'], true) ? 'Customer' : 'Net');
        $reached = array_filter(array_keys($breaks), static fn (int $least) => $least <= $wanted)
            ?: throw new Refusal("{$sku} is not sold in a quantity of {$wanted}", 210);

        return ['style' => $id, 'price' => $breaks[max($reached)]];
    }
}
