<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use LogicException;

/** Where orders become parcels: `invoice`, `time`, `quantities`, `serials`, and once gone `tracking` and `left`. */
final class Dock
{
    /** Lipsey's closes its day of invoices in this zone. */
    public const ZONE = 'America/Chicago';

    private readonly Books $books;
    private readonly Records $days;

    public function __construct(private readonly State $state)
    {
        $this->books = new Books($state);
        $this->days = $state->records('days');
    }

    /**
     * Invoices goods that have not left yet, from the oldest order under this PO that has any open.
     *
     * @param ?array<string, int> $quantities By SKU; without it, all that is open.
     * @param array<string, list<string>> $serials By SKU; those of firearms are otherwise invented.
     */
    public function invoice(string $po, ?array $quantities = null, array $serials = []): array
    {
        return $this->state->exclusively(function () use ($po, $quantities, $serials): array {
            $order = current(array_filter($this->books->orders($po), self::open(...)))
                ?: throw new LogicException("Nothing is open on {$po}.");
            $open = self::open($order);
            $quantities ??= $open;
            $invoice = sprintf('%s%03d', $order['number'], count($order['parcels']) + 1);
            $isFirearm = array_column($order['lines'], 'firearm', 'sku');
            foreach ($quantities as $sku => $units) {
                if ($units < 1 || $units > ($open[$sku] ?? 0)) {
                    throw new LogicException("{$po} does not have {$units} of {$sku} open.");
                }
                if ($isFirearm[$sku]) {
                    $serials[$sku] ??= array_map(static fn (int $n) => "SN{$invoice}-{$sku}-{$n}", range(1, $units));
                }
            }
            $time = (new Clock($this->state))->now();
            $order['parcels'][] = $parcel = compact('invoice', 'time', 'quantities', 'serials') + ['tracking' => null];
            $this->books->save(['held' => false] + $order);
            $day = Clock::local($time, self::ZONE)->format('Y-m-d');
            $this->days->append("{$order['account']} {$day}", [$order['number'], count($order['parcels']) - 1]);

            return $parcel;
        });
    }

    /** Gives a tracking number to the oldest parcel that waits for one. */
    public function release(string $po, ?string $tracking = null): array
    {
        return $this->state->exclusively(function () use ($po, $tracking): array {
            foreach ($this->books->orders($po) as $order) {
                $index = array_search(null, array_column($order['parcels'], 'tracking'), true);
                if ($index !== false) {
                    $order['parcels'][$index]['tracking'] = $tracking ?? "70{$order['parcels'][$index]['invoice']}";
                    $order['parcels'][$index]['left'] = (new Clock($this->state))->now();
                    $this->books->save($order);

                    return $order['parcels'][$index];
                }
            }
            throw new LogicException("No parcel of {$po} is waiting.");
        });
    }

    /** Both steps at once. */
    public function ship(string $po, ?array $quantities = null, ?string $tracking = null, array $serials = []): array
    {
        $this->invoice($po, $quantities, $serials);

        return $this->release($po, $tracking);
    }

    /** @return iterable<array{array, array}> Each parcel invoiced on a day (Y-m-d), after its order. */
    public function invoicedOn(string $account, string $day): iterable
    {
        foreach ($this->days->list("{$account} {$day}") as [$number, $index]) {
            $order = $this->books->order($number);
            yield [$order, $order['parcels'][$index]];
        }
    }

    /** @return array<string, int> */
    private static function open(array $order): array
    {
        $open = [];
        foreach ($order['lines'] as ['sku' => $sku, 'filled' => $filled]) {
            $invoiced = array_sum(array_column(array_column($order['parcels'], 'quantities'), $sku));
            $open[$sku] = ($open[$sku] ?? -$invoiced) + $filled;
        }

        return array_filter($open);
    }
}
