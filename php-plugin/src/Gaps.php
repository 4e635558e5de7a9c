<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

use Supplyline\Engine;
use Supplyline\Plugin\Outbox\Outbox;
use WC_Product;

/**
 * Puts gaps on the menu.
 *
 * @phpstan-type Gap array{item: string, product_id: ?int, why: string, ...}
 */
final class Gaps
{
    public const UNPUBLISHED = ['draft', 'private', 'hidden'];

    /**
     * Makes products of these items.
     *
     * @param list<string> $items
     * @return array{listed: int, skipped: array<string, int>}
     */
    public static function list(Engine $engine, array $items, bool $includeRemoved = false): array
    {
        /** @var array{listed: int, skipped: array<string, int>} $report */
        $report = $engine->listProducts(['items' => $items, 'include_removed' => $includeRemoved]);
        Outbox::dropCaches($engine);
        return $report;
    }

    /**
     * Publishes and shows those that are draft, private or hidden, and returns how many products that was.
     *
     * @param list<Gap> $gaps
     */
    public static function reveal(array $gaps): int
    {
        $published = 0;
        $unpublished = array_filter($gaps, static fn (array $gap) => in_array($gap['why'], self::UNPUBLISHED, true));
        // The variations of one product share its id.
        foreach (array_unique(array_column($unpublished, 'product_id')) as $id) {
            $product = wc_get_product($id);
            if ($product instanceof WC_Product) {
                $product->set_status('publish');
                $product->set_catalog_visibility('visible');
                $product->save();
                ++$published;
            }
        }
        return $published;
    }
}
