<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

use Supplyline\Engine;
use Supplyline\Tests\Sandbox\OrderSimulator;

/** Sets what buyers paid for against the suppliers' books. The engine is asked only what it shows the owner. */
final class Judge
{
    private const BOUGHT = ['placed', 'in_store', 'done'];

    /** @var array<string, array> By number. */
    public readonly array $purchases;

    private array $booked;
    private array $bought;

    public function __construct(private readonly World $world)
    {
        $this->booked = $world->suppliers->booked();
        $this->bought = $world->ledger->bought($this->booked);
        $engine = new Engine($world->database->settings());
        $purchases = [];
        for ($after = 0; $after !== null; $after = $page['next']) {
            $page = $engine->purchaseOrders(['all' => true, 'after' => $after]);
            $purchases += array_column($page['rows'], null, 'number');
        }
        $this->purchases = $purchases;
    }

    /** @return array<int, array<string, int>> By sale and SKU, the units bought beyond what it wanted. */
    public function duplicates(): array
    {
        $surplus = [];
        foreach ($this->bought as $key => $units) {
            $surplus[$key] = Ledger::less($units, $this->world->ledger->sales[$key]['units'] ?? []);
        }

        return array_filter($surplus);
    }

    /** @return array<int, array<string, int>> By sale and SKU, the units neither bought nor shown to the owner. */
    public function lost(): array
    {
        $shown = [];
        foreach (array_diff_key($this->needingOwner(), array_column($this->booked, null, 'po')) as $purchase) {
            foreach ($purchase['lines'] as ['sku' => $sku, 'name' => $name, 'units' => $units]) {
                // A line that no supplier can fill has only a name.
                $sku = $sku ?: Range::skuIn($name);
                $shown[$this->world->ledger->keyOf($purchase['order_id'])][] = [$sku => $units];
            }
        }
        $missing = [];
        foreach ($this->world->ledger->sales as $key => $sale) {
            $missing[$key] = Ledger::less($sale['units'], $this->bought[$key] ?? [], ...$shown[$key] ?? []);
        }

        return array_filter($missing);
    }

    /** @return array<string, array> */
    public function needingOwner(): array
    {
        return array_filter($this->purchases, static fn (array $purchase) => $purchase['needs'] !== null);
    }

    /**
     * The owner of this run never marks an order placed, so only reconciliation can have.
     *
     * @return array<string, bool> By PO whose reply was spoilt, unless the restore erased it: is it known as placed?
     */
    public function reconciled(OrderSimulator $supplier): array
    {
        return array_map(
            static fn (array $purchase) => in_array($purchase['state'], self::BOUGHT, true),
            array_intersect_key($this->purchases, array_flip($supplier->books()->spoiltReplies())),
        );
    }

    /** @return array<string, int> Orders in the books, by supplier and lane. */
    public function routes(): array
    {
        $routes = [];
        foreach (Range::items() as ['suppliers' => [$supplier], 'lane' => $lane]) {
            $isOnRoute = static fn (array $order) => $order['supplier'] === $supplier && $order['lane'] === $lane;
            $routes["{$supplier} shipped to the {$lane}"] ??= count(array_filter($this->booked, $isOnRoute));
        }

        return $routes;
    }

    public function variationLines(): int
    {
        $select = "SELECT COUNT(*) FROM wp_woocommerce_order_itemmeta WHERE meta_key = '_variation_id' AND meta_value";

        return (int) $this->world->database->value($select);
    }

    /** What is known of a sale, for whoever has to find out why it went wrong. */
    public function story(int $key): string
    {
        $ledger = $this->world->ledger;
        $story = json_encode($ledger->sales[$key] ?? 'no sale') . "\n";
        if ($this->world->hasShop && isset($ledger->sales[$key])) {
            $story .= sprintf("    In the shop: %s\n", $this->world->database->value(<<<SQL
                SELECT CONCAT(status, ', lines: ', COUNT(order_item_id))
                FROM wp_wc_orders LEFT JOIN wp_woocommerce_order_items ON order_id = id
                WHERE id = {$ledger->sales[$key]['order']}
                SQL) ?? 'no such order');
        }
        foreach ($this->purchases as $number => $purchase) {
            if ($ledger->keyOf($purchase['order_id']) === $key) {
                $history = implode(' ', array_column($purchase['history'], 1));
                $story .= "    {$number} ({$purchase['contents']}) is {$purchase['state']}: {$history}\n";
            }
        }

        return $story;
    }
}
