<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Support\Shop;

/** A supplier that has only a zipped price list and a mailbox, which the must-use plugin fills. */
final class Workshop
{
    public const SKUS = ['W-1', 'W-2', 'W-3', 'W-4'];

    public readonly FileHost $server;

    public function __construct(private readonly Shop $shop, private readonly int $units)
    {
        $this->server = (new FileHost())->start();
        touch($shop->content('mailbox.jsonl'));
    }

    public function account(): array
    {
        return $this->server->settings([
            'order_email' => 'orders@workshop.test',
            'ordering' => 'automatic',
            'lanes' => 'store,buyer',
            'ffl_required' => 'no',
        ]);
    }

    public function publish(int $now): void
    {
        $this->server->publish(Spreadsheet::zip(['stock.csv' => Spreadsheet::priceList($this->quantities())]), $now);
    }

    /** @return array<string, int> By SKU. */
    public function quantities(): array
    {
        $quantities = array_fill_keys(self::SKUS, $this->units);
        foreach (array_merge(...array_column($this->booked(), 'lines')) as ['sku' => $sku, 'filled' => $units]) {
            $quantities[$sku] -= $units;
        }

        return $quantities;
    }

    /** @return list<array> An order for each email, as the simulators' books have them. */
    public function booked(): array
    {
        return array_map(static function (string $email): array {
            $rows = array_slice(explode("\n", trim(json_decode($email))), 1);
            $rows = array_map(static fn (string $row) => str_getcsv($row, escape: ''), $rows);
            $lines = array_map(static fn (array $row) => ['sku' => $row[1], 'filled' => (int) $row[2]], $rows);

            return ['po' => $rows[0][0], 'time' => PHP_INT_MAX, 'lines' => $lines];
        }, file($this->shop->content('mailbox.jsonl')));
    }
}
