<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/**
 * What the supplier really accepted, whatever the client was told. An order has `number`, `po`, `account`, `call`,
 * `destination`, `time`, `visible_at`, `held`, `merged`, `parcels` and `lines` (`sku`, `wanted`, `filled`, `problem`).
 */
final class Books
{
    public const DEALER = 'dealer';
    public const DROPSHIP = 'dropship';

    private const FIRST_NUMBER = 3_100_001;

    private readonly Records $orders;
    private readonly Records $numbersByPo;
    private readonly Records $journal;
    private readonly Warehouse $warehouse;

    public function __construct(private readonly State $state)
    {
        $this->orders = $state->records('orders');
        $this->numbersByPo = $state->records('purchase-orders');
        $this->journal = $state->records('journal');
        $this->warehouse = new Warehouse($state);
    }

    /** @return list<array> Oldest first. */
    public function orders(?string $po = null): array
    {
        $orders = $po === null ? $this->orders->all() : array_map($this->order(...), $this->numbersByPo->list($po));
        usort($orders, static fn (array $a, array $b) => $a['number'] <=> $b['number']);

        return $orders;
    }

    /** @return list<array> Those that followed the first `$count`, without reading the rest. */
    public function ordersAfter(int $count): array
    {
        $orders = [];
        while ($order = $this->orders->get((string) (self::FIRST_NUMBER + $count++))) {
            $orders[] = $order;
        }

        return $orders;
    }

    public function order(string $number): array
    {
        return $this->orders->get($number);
    }

    /** @return list<array> The account's orders under this PO, visible or not. */
    public function ordersOf(string $account, string $po): array
    {
        return array_values(array_filter($this->orders($po), static fn (array $it) => $it['account'] === $account));
    }

    /** @return list<array> Each line wanted beyond the stock: `po`, `account`, `sku`, `wanted`, `available`. */
    public function shortages(): array
    {
        return $this->journal->list('shortages');
    }

    /** @return list<string> The POs that were accepted, and whose reply was then lost, held up or garbled. */
    public function spoiltReplies(): array
    {
        return $this->journal->list('spoilt replies');
    }

    public function noteSpoiltReply(string $po): void
    {
        $this->journal->append('spoilt replies', $po);
    }

    /**
     * Fills what it can. The caller holds `State::exclusively()`.
     *
     * @param array $order `po`, `account`, `call`, `destination`, `lines` (`sku`, `wanted`), and perhaps `visible_at`.
     *     With `backorders`, it is accepted even if nothing can be filled.
     * @return array The order, whose `number` is null if it was refused.
     */
    public function place(array $order, bool $allOrNothing = false): array
    {
        $order['lines'] = $this->allot($order);
        $filled = array_sum(array_column($order['lines'], 'filled'));
        $isShort = $filled < array_sum(array_column($order['lines'], 'wanted'));
        if (($filled === 0 && !($order['backorders'] ?? false)) || ($allOrNothing && $isShort)) {
            return $order + ['number' => null];
        }
        foreach (array_filter($order['lines'], static fn (array $line) => $line['filled'] > 0) as $line) {
            $this->warehouse->remove($line['sku'], $line['filled']);
        }
        $strikes = fn (Fault $fault) => $this->state->takeFault($order['call'], $fault) !== null;
        $number = $this->journal->get('next number') ?? self::FIRST_NUMBER;
        $this->journal->put('next number', $number + 1);
        $now = (new Clock($this->state))->now();
        $delay = $strikes(Fault::LateVisibility) ? $this->state->get('late_seconds') ?? 300 : 0;
        $order += [
            'number' => (string) $number,
            'time' => $now,
            'visible_at' => $now + $delay,
            'held' => ($order['may_be_held'] ?? false) && $strikes(Fault::Held),
            'merged' => $strikes(Fault::Merged),
            'parcels' => [],
        ];
        $this->save($order);
        $this->numbersByPo->append($order['po'], $order['number']);

        return $order;
    }

    /** The caller holds `State::exclusively()`. */
    public function save(array $order): void
    {
        $this->orders->put($order['number'], $order);
    }

    private function allot(array $order): array
    {
        $lines = $left = [];
        foreach ($order['lines'] as ['sku' => $sku, 'wanted' => $wanted]) {
            $item = $this->warehouse->item($sku);
            $sku = $item['sku'] ?? $sku;
            $available = $left[$sku] ?? $item['quantity'] ?? 0;
            $problem = Problem::of($item, $order['account'], $wanted, $available);
            $filled = $problem === null || $problem === Problem::Stock ? min($wanted, $available) : 0;
            $left[$sku] = $available - $filled;
            if ($problem === Problem::Stock) {
                $shortage = ['po' => $order['po'], 'account' => $order['account']];
                $this->journal->append('shortages', $shortage + compact('sku', 'wanted', 'available'));
            }
            $lines[] = compact('sku', 'wanted', 'filled') + [
                'problem' => $problem?->value,
                'cost' => $item['cost'] ?? '0.00',
                'upc' => $item['upc'] ?? '',
                'firearm' => $item['firearm'] ?? false,
            ];
        }

        return $lines;
    }
}
