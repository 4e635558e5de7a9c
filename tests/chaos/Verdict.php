<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

/** Prints what happened and whether the run passed. The last line is for programs. */
final class Verdict
{
    private const EXAMPLES = 3;

    private Judge $judge;
    /** @var list<string> */
    private array $objections = [];

    public function __construct(private readonly World $world, private readonly Weather $weather)
    {
        $this->judge = new Judge($world);
    }

    public function announce(): bool
    {
        $reconciled = array_map($this->judge->reconciled(...), $this->world->suppliers->withLookup());
        $this->showRequired('Faults', $this->faults());
        $this->showRequired('Work', $this->work($reconciled));
        self::show('At the end', $this->ending());
        self::show('Calls that failed', $this->world->failures);

        [$duplicates, $lost] = [$this->judge->duplicates(), $this->judge->lost()];
        $this->objectTo('bought twice', $duplicates);
        $this->objectTo('lost', $lost);
        if ($this->world->oversold !== []) {
            $this->objections[] = 'oversold ' . json_encode($this->world->oversold);
        }
        $unreconciled = 0;
        foreach ($reconciled as $name => $orders) {
            if ($left = array_keys($orders, false, true)) {
                $this->objections[] = sprintf('%d orders at %s are unreconciled: %s…', count($left), $name, $left[0]);
                $unreconciled += count($left);
            }
        }
        echo $this->world->hasShop ? "\n" : "\nThere is no WooCommerce, so overselling was not checked.\n";
        foreach ($this->objections as $objection) {
            echo 'FAILED: ', rtrim($objection), "\n";
        }
        echo json_encode([
            'orders' => count($this->world->ledger->sales),
            'duplicates' => array_sum(array_map(array_sum(...), $duplicates)),
            'lost' => count($lost),
            'oversold' => array_sum($this->world->oversold),
            'unreconciled' => $unreconciled,
            'oversold_checked' => $this->world->hasShop,
        ]), "\n";

        return $this->objections === [];
    }

    private function faults(): array
    {
        $ours = [Mishaps::KILL, ...array_keys(Mishaps::AT_SUPPLIERS), Mishaps::CRASH, Backup::RESTORE];

        return [
            ...$this->weather->strikes(),
            'repeated hooks' => $this->times('repeated'),
            ...array_combine($ours, array_map($this->times(...), $ours)),
        ];
    }

    /** @param array<string, array<string, bool>> $reconciled By supplier. */
    private function work(array $reconciled): array
    {
        $work = ['syncs' => $this->times('synced'), ...$this->judge->routes()];
        if ($this->world->hasShop) {
            $work['checkouts refused as sold out'] = $this->times('refused');
            $work['order lines for variations'] = $this->judge->variationLines();
        }
        foreach ($reconciled as $name => $orders) {
            $work["spoilt replies reconciled at {$name} without the owner"] = count(array_filter($orders));
        }

        return $work;
    }

    private function ending(): array
    {
        $ending = [
            'orders that the restore erased from the shop' => $this->times(Backup::ERASED),
            'of those, typed in again by the owner' => $this->times(Backup::REENTERED),
            'purchase orders that need the owner' => count($this->judge->needingOwner()),
        ];
        foreach (array_count_values(array_column($this->judge->purchases, 'state')) as $state => $count) {
            $ending["purchase orders in state {$state}"] = $count;
        }

        return $ending;
    }

    private function times(string $event): int
    {
        return $this->world->tally[$event] ?? 0;
    }

    private function objectTo(string $wrong, array $unitsBySale): void
    {
        foreach (array_slice($unitsBySale, 0, self::EXAMPLES, true) as $key => $units) {
            $this->objections[] = sprintf('%s %s of %s', $wrong, json_encode($units), $this->judge->story($key));
        }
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
