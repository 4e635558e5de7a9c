<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Refusal;

/** Order Status 1.0.0 and 2.0.0. */
final class StatusDesk extends Desk
{
    private const YEAR_1900 = -2_208_988_800;
    private const PROSE = 'No orders were found';
    /** 1.0.0's statusID and statusName, by 2.0.0's status or issueCategory. */
    private const OLD = [
        'confirmed' => [20, 'Order Confirmed'],
        'partiallyShipped' => [75, 'Partial Shipment'],
        'complete' => [80, 'Complete'],
        'canceled' => [99, 'Canceled'],
        'orderEntryHold' => [11, 'Order Entry Hold'],
        'generalHold' => [40, 'General Hold'],
        'creditHold' => [41, 'Credit Hold'],
        'proofHold' => [42, 'Proof Hold'],
        'artHold' => [43, 'Art Hold'],
        'backOrderHold' => [44, 'Back Order Hold'],
        'received' => [0, 'N/A'],
    ];

    public function getOrderStatus(): array
    {
        $orders = match ($this->request->require('queryType')) {
            $this->isOld() ? '1' : 'poSearch' => $this->orders($this->request->require('referenceNumber')),
            $this->isOld() ? '3' : 'lastUpdate' => $this->changed(),
            default => throw new Refusal('queryType is not supported', $this->isOld() ? 125 : 210),
        };
        $row = fn (array $group) => $this->row($group[0]['po'], array_map($this->describe(...), $group));

        return $orders === [] ? $this->notFound() : $this->rows(array_map($row, self::byPo($orders)));
    }

    /** Every sales order of each PO that has changed. */
    private function changed(): array
    {
        $since = $this->since('statusTimeStamp', $this->isOld() ? 125 : 210, 250);
        $isChanged = static fn (array $group) => max(array_map(self::changedAt(...), $group)) >= $since;

        return array_merge(...array_filter(self::byPo($this->orders()), $isChanged));
    }

    private function notFound(): array
    {
        $prose = $this->isOld() ? ['errorMessage' => self::PROSE] : $this->error(0, self::PROSE, 'Information');
        $dummy = $this->row('N/A', [$this->detail('N/A', 'received', null, self::YEAR_1900)]);

        return match ($this->state->get('not_found') ?? ($this->isOld() ? NotFound::Code301 : NotFound::Code220)) {
            NotFound::Code220 => $this->error(220, 'No Orders were found for the requested criteria'),
            NotFound::Code301 => $this->error(301, 'referenceNumber not found'),
            NotFound::Code160 => $this->error(160, 'No Results Found'),
            NotFound::Prose => $prose,
            NotFound::DummyRow => $this->rows([$dummy]) + $prose,
        };
    }

    private function describe(array $order): array
    {
        $status = match (true) {
            $order['canceled'] ?? false => 'canceled',
            self::isShippedInFull($order) => 'complete',
            self::shipped($order) !== [] => 'partiallyShipped',
            default => 'confirmed',
        };
        $hold = match (true) {
            $status === 'canceled' => null,
            $order['held'] => $order['hold'] ?? 'generalHold',
            array_filter(array_column($order['lines'], 'problem')) !== [] => 'backOrderHold',
            default => null,
        };
        $products = $this->isOld() || !in_array($this->request->text('returnProductDetail'), ['true', '1'], true)
            ? []
            : array_map(static fn (array $line) => self::product($order, $line, $status), $order['lines']);

        return $this->detail($order['number'], $status, $hold, self::changedAt($order), $products);
    }

    private function detail(string $number, string $status, ?string $hold, int $time, array $products = []): array
    {
        [$id, $name] = self::OLD[$hold ?? $status] ?? self::OLD['generalHold'];
        $detail = $this->isOld() ? ['factoryOrderNumber' => $number, 'statusID' => $id, 'statusName' => $name] : [
            'salesOrderNumber' => $number,
            'status' => $status,
            'issueCategory' => $hold,
            'ProductArray' => Xml::rows('Product', $products),
        ];

        return $detail + ['validTimestamp' => Xml::time($time)];
    }

    private function row(string $po, array $details): array
    {
        return ['purchaseOrderNumber' => $po, 'OrderStatusDetailArray' => ['OrderStatusDetail' => $details]];
    }

    private function rows(array $rows): array
    {
        $array = ['OrderStatusArray' => ['OrderStatus' => $rows]];

        return $this->isOld() ? $array : Xml::shared($array);
    }

    private function isOld(): bool
    {
        return $this->version === '1.0.0';
    }

    private static function product(array $order, array $line, string $status): array
    {
        $terms = $order['terms'][$line['sku']];
        $shipped = array_sum(array_column(array_column(self::shipped($order), 'quantities'), $line['sku']));

        return [
            'productId' => $terms['style'],
            'partId' => $line['sku'],
            'salesOrderLineNumber' => $terms['line'],
            'purchaseOrderLineNumber' => $terms['line'],
            'QuantityOrdered' => ['value' => $line['wanted'], 'uom' => 'EA'],
            'QuantityShipped' => ['value' => $shipped, 'uom' => 'EA'],
            'issueCategory' => $line['problem'] === null ? null : 'backOrderHold',
            'status' => $status,
        ];
    }

    private static function changedAt(array $order): int
    {
        $parcels = [...array_column($order['parcels'], 'time'), ...array_column($order['parcels'], 'left')];

        return max($order['visible_at'], $order['amended'] ?? 0, ...$parcels);
    }
}
