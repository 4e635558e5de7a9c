<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Clock;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Sandbox\Records;
use Supplyline\Tests\Sandbox\Refusal;
use Supplyline\Tests\Sandbox\State;
use Supplyline\Tests\Sandbox\Warehouse;

/** The published catalog. A style is its first part's fields, with `parts`, `modified` and `media_modified`. */
final class Styles
{
    public const WAREHOUSES = [
        '1' => ['city' => 'Reno', 'state' => 'NV', 'zip' => '89502'],
        '2' => ['city' => 'Dayton', 'state' => 'OH', 'zip' => '45402'],
        '3' => ['city' => 'Macon', 'state' => 'GA', 'zip' => '31201'],
    ];

    private const FIRST_AGE = 30 * 86400;
    private const LABEL_SIZE = '/^(OSFA|[2-6]?X[SL]|[SML])$/';
    /** The standard has no way to ask what changed among these. */
    private const UNDATED = ['cost', 'msrp', 'minimum', 'breaks', 'expires', 'quantity', 'counted', 'warehouses'];

    private readonly Records $styles;
    private readonly Records $index;

    public function __construct(private readonly State $state)
    {
        $this->styles = $state->records('styles');
        $this->index = $state->records('index');
    }

    public static function labelSize(array $part): ?string
    {
        return $part['size'] === null || preg_match(self::LABEL_SIZE, $part['size']) ? $part['size'] : 'CUSTOM';
    }

    public function publish(PromoStandardsCatalog $catalog): void
    {
        $now = (new Clock($this->state))->now() - ($this->index->get('all') === null ? self::FIRST_AGE : 0);
        $gone = array_column($this->summaries(), 'style', 'style');
        $summaries = [];
        foreach ($catalog->styles() as $id => $parts) {
            unset($gone[$id]);
            $summaries[] = $this->save($parts, $now);
        }
        $this->index->put('all', $summaries);
        foreach ($gone as $id) {
            $this->styles->put($id, null);
        }
    }

    /** @return list<array> `style`, `modified`, `media_modified`, and `parts`: whether each is sellable, by SKU. */
    public function summaries(): array
    {
        return $this->index->get('all') ?? [];
    }

    /** The style, or a refusal with this code. */
    public function require(string $id, int $code): array
    {
        return $this->styles->get($id) ?? throw new Refusal('Product Id not found', $code);
    }

    private function save(array $parts, int $now): array
    {
        $old = $this->styles->get($parts[0]['style']) ?? ['parts' => []];
        $differs = static fn (callable $view) => array_map($view, $parts) != array_map($view, $old['parts']);
        $dated = static fn (array $part) => array_diff_key($part, array_flip([...self::UNDATED, 'image']));
        $pictured = static fn (array $part) => json_encode([$part['sku'], $part['image']]);
        $times = [
            'modified' => max(array_column($parts, 'modified')) ?? ($differs($dated) ? $now : $old['modified']),
            'media_modified' => $differs($pictured) ? $now : $old['media_modified'],
        ];
        $warehouse = new Warehouse($this->state);
        $quantities = array_column($old['parts'], 'quantity', 'sku');
        foreach ($parts as $part) {
            if ($part['quantity'] !== ($quantities[$part['sku']] ?? null)) {
                $warehouse->set($part['sku'], $part['quantity'], $part);
            }
        }
        $this->styles->put($parts[0]['style'], $times + ['parts' => $parts] + $parts[0]);

        return $times + ['style' => $parts[0]['style'], 'parts' => array_column($parts, 'sellable', 'sku')];
    }
}
