<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use RuntimeException;
use Supplyline\Engine;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Till;

/** From a new price rule until WP-Cron has fired the last hook. Each tick follows the last at once. */
final class ShopThroughRepricing extends Shopping
{
    /** With fewer, the 95th percentile would be the slowest. */
    private const FEWEST_CHECKOUTS = 20;
    private const MOST_TICKS = 10;

    /** @var list<float> The waits that ended while prices were still being written. */
    private array $whileWriting = [];
    private int $lastMark;

    public function __construct(Shop $shop, Till $till, private readonly int $markup)
    {
        parent::__construct($shop, $till);
    }

    public function run(): void
    {
        (new Engine($this->shop->database->settings()))->addRule(['markup' => (string) $this->markup]);
        $this->lastMark = (int) $this->shop->database->value('SELECT MAX(id) FROM wp_supplyline_inbox');
        for ($ticks = 0; $this->hasPricesLeft() || $this->hasHooksLeft(); $ticks++) {
            if ($ticks === self::MOST_TICKS) {
                throw new RuntimeException("The repricing did not end in {$ticks} ticks.");
            }
            $this->shopThroughATick();
        }
    }

    public function conclude(array $figures): array
    {
        [$all, $early] = [count($this->waits), count($this->whileWriting)];
        if ($all < self::FEWEST_CHECKOUTS || $early === 0) {
            throw new RuntimeException("Only {$all} checkouts met the repricing, and {$early} its writes.");
        }
        $note = '%d checkouts in the %d s of repricing; the slowest took %d ms, and of the %d during its writes %d ms';
        $values = [$all, $figures['ms'] / 1000, max($this->waits), $early, max($this->whileWriting)];

        return ['note' => sprintf($note, ...$values)] + parent::conclude($figures);
    }

    private function shopThroughATick(): void
    {
        $tick = $this->shop->startTick();
        for ($this->checkOut(); !$tick->hasEnded(); $this->checkOut()) {
            if ($this->isWriting()) {
                $this->whileWriting[] = end($this->waits);
            }
        }
        // The last one may have been made after the tick.
        array_pop($this->waits);
    }

    /** Products that a shopper was using wait for the next tick, so it is the last product that counts. */
    private function isWriting(): bool
    {
        $last = 'SELECT MAX(product_id) FROM wp_supplyline_listings';

        return $this->exists("wp_supplyline_inbox WHERE product_id = ({$last}) AND id <= {$this->lastMark}");
    }

    private function hasPricesLeft(): bool
    {
        return $this->exists("wp_supplyline_inbox WHERE id <= {$this->lastMark}");
    }

    private function hasHooksLeft(): bool
    {
        return $this->exists("wp_supplyline_outbox WHERE topic = 'hooks'");
    }

    private function exists(string $rows): bool
    {
        return $this->shop->database->value("SELECT 1 FROM {$rows} LIMIT 1") !== null;
    }
}
