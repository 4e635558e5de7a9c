<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Support\Shop;

/** Lists the whole archive, until shoppers see the products. */
final class ListProducts extends PluginWork
{
    private int $listed = 0;

    /** @param float $hookSeconds How long to fire hooks afterwards, to learn what all of them would take. */
    public function __construct(Shop $shop, private readonly float $hookSeconds = 0)
    {
        parent::__construct($shop);
    }

    public function run(): void
    {
        $cursor = [];
        do {
            $progress = $this->engine->listProducts(['supplier' => Feed::SUPPLIER, 'budget' => 300, ...$cursor]);
            $this->listed += $progress['listed'];
            $cursor = ['after' => $progress['next']];
        } while ($progress['next'] !== null);
        Outbox::dropCaches($this->engine);
    }

    public function conclude(array $figures): array
    {
        if ($this->hookSeconds > 0) {
            $start = hrtime(true);
            Outbox::deliver($this->engine, $this->hookSeconds);
            $fired = did_action('woocommerce_new_product') + did_action('woocommerce_new_product_variation');
            $figures['hooks_ms'] = (hrtime(true) - $start) / 1e6 / $fired * $this->listed;
        }
        // The rest would take a minute, and be charged to whatever is measured next.
        $this->shop->database->query("TRUNCATE {$GLOBALS['wpdb']->prefix}supplyline_outbox");

        return $figures;
    }
}
