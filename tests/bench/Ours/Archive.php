<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use Supplyline\Engine;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;

/** Our empty tables, in a database of their own, with one account. */
final class Archive
{
    public readonly Database $database;
    private Engine $engine;

    public function __construct(array $account)
    {
        $this->database = MariaDb::shared()->freshDatabase();
        $this->engine = new Engine($this->database->settings());
        $this->engine->addSupplier(Feed::SUPPLIER, $account);
    }

    /** @return array<string, string> Cost and quantity by SKU. */
    public function contents(): array
    {
        $contents = [];
        $cursor = [];
        do {
            $page = $this->engine->offers(['supplier' => Feed::SUPPLIER, 'limit' => 10_000, ...$cursor]);
            foreach ($page['rows'] as $offer) {
                $contents[$offer['sku']] = sprintf('%.2F x %d', $offer['cost'], $offer['quantity']);
            }
            $cursor = ['after' => $page['next']];
        } while ($page['next'] !== null);

        return $contents;
    }
}
