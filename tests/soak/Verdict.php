<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Chaos\Ledger;
use Supplyline\Tests\Chaos\Range;

/** Prints what happened and whether the run passed. The last line is for programs. */
final class Verdict
{
    private const EXAMPLES = 3;

    /** @var list<string> */
    private array $objections = [];

    /** @param array<string, int> $faults How often each happened. */
    public function __construct(
        private readonly Site $site,
        private readonly Vitals $vitals,
        private readonly Shoppers $shoppers,
        private readonly Owner $owner,
        private readonly array $faults,
        private readonly int $ticks,
    ) {
    }

    public function announce(): bool
    {
        $this->showRequired('Faults', $this->faults);
        $this->showRequired('Work', $this->work());
        self::show('Failures that the plugin logged', $this->failures());
        $growth = $this->showWorkers();
        $wrongs = [
            'crashes' => array_merge(...array_map(static fn (Pool $pool) => $pool->crashes(), $this->site->pools())),
            'errors' => $this->errors(),
            'temp_files' => $this->vitals->tempFiles(),
            'refused' => $this->shoppers->refusals,
            ...$this->misbought(),
            'out_of_step' => $this->outOfStep(),
            'undelivered' => $this->site->shop->database->column('SELECT payload FROM wp_supplyline_outbox'),
        ];
        foreach (array_filter($wrongs) as $kind => $cases) {
            $examples = implode("\n    ", array_slice($cases, 0, self::EXAMPLES));
            $this->objections[] = sprintf("%s: %d, such as\n    %s", $kind, count($cases), $examples);
        }
        if ($this->vitals->connections > 0) {
            $this->objections[] = "{$this->vitals->connections} database connections outlived their requests";
        }
        echo "\n", implode(array_map(static fn (string $objection) => "FAILED: {$objection}\n", $this->objections));
        echo json_encode([
            'ticks' => $this->ticks,
            'orders' => count($this->shoppers->ledger->sales),
            'growth' => $growth,
            'connections' => $this->vitals->connections,
            ...array_map(count(...), $wrongs),
        ]), "\n";

        return $this->objections === [];
    }

    private function work(): array
    {
        $pictures = "SELECT COUNT(*) FROM wp_posts WHERE post_type = 'attachment' AND post_name LIKE 'supplyline-%'";

        return $this->shoppers->tally + [
            'purchase orders at the suppliers' => count($this->owner->booked()),
            'of those, left to the owner after an unknown outcome' => $this->owner->answers,
            'pictures copied' => (int) $this->site->shop->database->value($pictures),
            'most leftovers of killed ticks in the temp folders' => $this->vitals->mostTempFiles,
        ];
    }

    /** @return array<string, int> By gauge, the most that any worker grew. */
    private function showWorkers(): array
    {
        $growth = array_map(static fn () => 0, Vitals::ALLOWANCES);
        $lives = $this->vitals->lives();
        echo "\nWorkers, with the low of each quarter of their lives\n";
        foreach ($lives as $worker => ['ticks' => $ticks, 'lows' => $gauges]) {
            printf('%7d  ticks by %s', $ticks, $worker);
            foreach ($gauges as $gauge => $lows) {
                printf('; %s %s', $gauge, implode(' ', $lows));
                $growth[$gauge] = max($growth[$gauge], $lows[3] - $lows[1]);
            }
            echo "\n";
        }
        foreach (Ledger::less($growth, Vitals::ALLOWANCES) as $gauge => $excess) {
            $this->objections[] = "a worker grew by {$growth[$gauge]} {$gauge}";
        }
        if ($lives === []) {
            $this->objections[] = 'no worker lived long enough for a leak to show';
        }

        return $growth;
    }

    /** @return array<string, int> By message. */
    private function failures(): array
    {
        $lines = array_merge(...array_map(file(...), glob($this->site->shop->content('uploads/wc-logs/supplyline-*'))));

        return array_count_values(preg_replace(['/^\S+ \S+ |\s+$/', '~/\S+|\d+~'], ['', '…'], $lines));
    }

    /** @return list<string> What no fault accounts for: a panic, a deadlock, or PHP's complaint about our code. */
    private function errors(): array
    {
        $logged = explode("\n", $this->site->shop->errorLog());

        return [
            ...preg_grep('/internal error/', array_keys($this->failures())),
            ...preg_grep('/PHP Fatal error: +(?!Maximum execution time)\S/', $logged),
            ...preg_grep('/PHP (Warning|Notice|Deprecated): .*php-plugin|Deadlock/', $logged),
        ];
    }

    /** @return array{duplicates: list<string>, lost: list<string>} */
    private function misbought(): array
    {
        $ledger = $this->shoppers->ledger;
        [$wanted, $bought] = [array_column($ledger->sales, 'units', 'key'), $ledger->bought($this->owner->booked())];
        $surplus = static function (array $orders, array $others): array {
            foreach ($orders as $order => $units) {
                if ($over = Ledger::less($units, $others[$order] ?? [])) {
                    $cases[] = sprintf('order %d: %s of %s', $order, json_encode($over), json_encode($units));
                }
            }

            return $cases ?? [];
        };

        return ['duplicates' => $surplus($bought, $wanted), 'lost' => $surplus($wanted, $bought)];
    }

    /** @return list<string> The products whose stock is not what one of their suppliers has. */
    private function outOfStep(): array
    {
        $quantities = $this->site->wholesaler->quantities() + $this->site->workshop->quantities();
        $expected = array_map(static fn (int $units) => [$units], $quantities);
        foreach (Range::items() as $sku => $item) {
            foreach ($item['suppliers'] as $name) {
                $expected[$sku][] = $this->site->suppliers->all()[$name]->warehouse()->quantity($sku);
            }
        }
        $stock = array_column($this->site->shop->database->query(<<<'SQL'
            SELECT sku, meta_value
            FROM wp_wc_product_meta_lookup JOIN wp_postmeta ON post_id = product_id AND meta_key = '_stock'
            SQL), 'meta_value', 'sku');
        foreach ($expected as $sku => $units) {
            if (!in_array((int) ($stock[$sku] ?? -1), $units, true)) {
                $cases[] = sprintf('%s has %s, not %s', $sku, $stock[$sku] ?? 'no product', implode(' or ', $units));
            }
        }

        return $cases ?? [];
    }

    /** A run in which one of these never happened has proved nothing about it. */
    private function showRequired(string $title, array $counts): void
    {
        self::show($title, $counts);
        foreach (array_keys($counts, 0, true) as $event) {
            $this->objections[] = "this never happened: {$event}";
        }
    }

    private static function show(string $title, array $counts): void
    {
        echo $counts === [] ? '' : "\n{$title}\n";
        foreach ($counts as $event => $count) {
            printf("%7d  %s\n", $count, $event);
        }
    }
}
