<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use mysqli_sql_exception;
use Supplyline\Engine;
use Supplyline\Exception;
use Supplyline\Tests\Sandbox\Records;

/** One PHP process of the shop. It does the job in its file, and then deletes the file. */
final class Worker
{
    private Engine $engine;

    public function __construct(
        private readonly Till $till,
        public readonly string $jobFile,
        private readonly Records $news,
    ) {
    }

    public function serve(): never
    {
        $this->till->open();
        while (true) {
            clearstatcache();
            if (!is_file($this->jobFile)) {
                usleep(5_000);
                continue;
            }
            $this->attempt(fn () => $this->work(unserialize(file_get_contents($this->jobFile))));
            unlink($this->jobFile);
        }
    }

    private function work(Job $job): void
    {
        $this->engine = $this->till->engine();
        array_map($this->confirm(...), $job->confirmations);
        foreach ($job->repeats as $sale) {
            $this->till->repeatHooks($sale);
            $this->tell('repeated');
        }
        foreach ($job->entries as $sale) {
            $this->charge($sale, $this->till->enter($sale));
        }
        foreach ($job->carts as $sale) {
            $order = $this->till->checkOut($sale);
            $order === null ? $this->tell('refused') : $this->charge($sale, $order);
        }
        array_map($this->handOver(...), $job->arrivals);
        if ($job->dispatchBudget > 0) {
            $this->attempt(fn () => $this->engine->dispatch(['budget' => $job->dispatchBudget]));
            $this->till->deliver($this->engine);
        }
        for ($sync = 0; $sync < $job->syncs; $sync++) {
            $this->engine->sync(['force' => true]);
            $this->tell('synced');
        }
    }

    /** The money is taken before the shop hears of it. */
    private function charge(array $sale, int $order): void
    {
        $sale['order'] = $order;
        $this->tell('charged', $sale);
        $this->confirm($sale);
    }

    private function confirm(array $sale): void
    {
        if ($this->till->confirm($sale)) {
            $this->tell('confirmed', $sale);
        }
    }

    /** Goods that the shop does not know to be on their way stay in the back room. */
    private function handOver(string $number): void
    {
        if (($this->engine->purchaseOrders(['number' => $number])['rows'][0]['state'] ?? null) === 'placed') {
            $this->engine->actOnPurchaseOrder($number, 'receive');
            $this->engine->actOnPurchaseOrder($number, 'collected');
        }
    }

    private function attempt(callable $work): void
    {
        try {
            $work();
        } catch (Exception | mysqli_sql_exception $failure) {
            $this->tell('failed', preg_replace('~/\S+|\d+~', '…', $failure->getMessage()));
        }
    }

    private function tell(string $event, mixed $detail = null): void
    {
        $this->news->append('all', [$event, $detail]);
    }
}
