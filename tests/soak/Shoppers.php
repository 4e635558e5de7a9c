<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use RuntimeException;
use Supplyline\Tests\Chaos\Ledger;
use Supplyline\Tests\Chaos\Range;
use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Support\Till;

/** Guests whose requests go to the two pools in turn. They buy what needs no dealer, and there is plenty of it. */
final class Shoppers
{
    public readonly Ledger $ledger;
    /** @var array<string, int> */
    public array $tally = ['block checkouts' => 0, 'classic checkouts' => 0];
    /** @var list<string> */
    public array $refusals = [];

    /** @var array<string, int> By SKU. */
    private array $products;
    /** @var list<string> */
    private array $range;

    public function __construct(private readonly Site $site, private readonly Dice $dice)
    {
        $this->ledger = new Ledger();
        $this->products = $site->products();
        $unregulated = array_filter(Range::items(), static fn (array $item) => $item['lane'] !== 'dealer');
        $this->range = [...array_keys($unregulated), ...Workshop::SKUS];
    }

    public function buySomething(): void
    {
        $range = $this->range;
        $this->buy([$this->dice->draw($range), $this->dice->draw($range)]);
    }

    /** @param list<string> $skus */
    public function buy(array $skus): void
    {
        $till = $this->dice->pick(Till::cases());
        try {
            $till->reach($this->site->shop, array_map(fn (string $sku) => $this->products[$sku], $skus))();
        } catch (RuntimeException $refusal) {
            $this->refusals[] = $refusal->getMessage();

            return;
        }
        $order = (int) $this->site->shop->database->value('SELECT MAX(id) FROM wp_wc_orders');
        $this->ledger->charge(['key' => $order, 'order' => $order, 'units' => array_fill_keys($skus, 1)], 0);
        $this->tally["{$till->value} checkouts"]++;
    }
}
