<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

/** Reads each reply into rows. */
abstract class ReplyWork extends Work
{
    private const COMPARED = [
        'product' => ['style', 'name', 'brand', 'category', 'colour', 'size', 'gtin', 'msrp'],
        'pricing' => ['style', 'cost', 'minimum', 'breaks'],
        'inventory' => ['style', 'colour', 'size', 'quantity', 'warehouses'],
    ];

    private array $rows = [];

    /** @param array<string, string> $replies Each reply's feed, by its path. */
    public function __construct(private readonly array $replies, private readonly string $resultsPath)
    {
    }

    final public function run(): void
    {
        foreach ($this->replies as $path => $feed) {
            $this->rows[$path] = $this->read($feed, $path);
        }
    }

    final public function conclude(array $figures): array
    {
        $results = [];
        foreach ($this->replies as $path => $feed) {
            foreach ($this->rows[$path] as $row) {
                $values = array_map(static fn (string $field) => $row[$field], self::COMPARED[$feed]);
                $results["{$feed} {$row['sku']}"] = json_encode($values);
            }
        }
        file_put_contents($this->resultsPath, json_encode($results));

        return $figures;
    }

    /** @return list<array<string, mixed>> */
    abstract protected function read(string $feed, string $path): array;
}
