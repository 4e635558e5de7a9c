<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Catalog;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * A row for each item, with a column for each supplier that offers any of them.
 *
 * @phpstan-type Offer array{
 *     item: string, supplier: string, sku: string, gtin: ?string, name: string, brand: string, category: string,
 *     style: ?string, colour: ?string, size: ?string, cost: ?string, map: ?string, quantity: ?int, price: ?string,
 *     margin: ?string, best: bool, unbuyable: ?string, product_id: ?int
 * }
 */
final class Items
{
    /** @param list<Offer> $offers */
    public static function table(Engine $engine, array $offers, string $empty): Html
    {
        [$items, $suppliers] = [[], []];
        foreach ($offers as $offer) {
            $items[$offer['item']][] = $offer;
            $suppliers["from-{$offer['supplier']}"] = $offer['supplier'];
        }
        ksort($suppliers);
        $products = array_values(array_filter(array_column($offers, 'product_id')));
        _prime_post_caches($products, false, false);
        $locked = self::lockedPrices($engine, $products);
        $columns = [Table::CHECKBOXES => '', 'item' => __('Item', 'supplyline')] + $suppliers + [
            'price' => __('Our price', 'supplyline'),
            'margin' => __('Margin', 'supplyline'),
            'listed' => __('In your shop', 'supplyline'),
        ];
        $rows = [];
        foreach ($items as $item) {
            $rows[] = self::row($item, $locked);
        }
        return Table::of($columns, $rows, $empty, [...array_keys($suppliers), 'price', 'margin']);
    }

    /**
     * @param list<int> $products
     * @return array<int, ?string> By product.
     */
    private static function lockedPrices(Engine $engine, array $products): array
    {
        /** @var list<array{product_id: int, price: ?string}> $listings */
        $listings = $products === [] ? [] : $engine->listings(['products' => $products, 'locked' => true])['rows'];
        return array_column($listings, 'price', 'product_id');
    }

    /**
     * @param non-empty-list<Offer> $offers
     * @param array<int, ?string> $locked
     * @return array<string, Html|string>
     */
    private static function row(array $offers, array $locked): array
    {
        [$best, $cells] = [$offers[0], []];
        foreach ($offers as $offer) {
            $best = $offer['best'] ? $offer : $best;
            $column = "from-{$offer['supplier']}";
            $cells[$column] = Html::join($cells[$column] ?? null, self::terms($offer));
        }
        $name = $best['name'] === '' ? $best['sku'] : $best['name'];
        $product = $best['product_id'];
        $lockedAt = $locked[$product ?? 0] ?? null;
        return $cells + [
            Table::CHECKBOXES => Table::checkbox('items', $best['item'], $name),
            'item' => Html::join(
                Html::tag('strong', [], $name),
                Text::detail($best['style'], $best['colour'], $best['size']),
                Text::detail($best['brand'], $best['category'], self::upc($best)),
            ),
            'price' => Html::join(Text::money($best['price']), Text::detail(match (true) {
                /* translators: %s: a price */
                $lockedAt !== null => sprintf(__('Locked at %s', 'supplyline'), Text::money($lockedAt)),
                /* translators: %s: a minimum advertised price */
                $best['map'] !== null => sprintf(__('MAP %s', 'supplyline'), Text::money($best['map'])),
                default => null,
            })),
            'margin' => $best['margin'] === null ? Text::NOTHING : wc_format_localized_decimal($best['margin']) . '%',
            'listed' => $product === null ? Text::NOTHING : Links::product($product, __('Listed', 'supplyline')),
        ];
    }

    /** @param Offer $offer */
    private static function terms(array $offer): Html
    {
        return Html::join(
            Html::tag($offer['best'] ? 'strong' : 'span', [], Text::money($offer['cost'])),
            Text::detail($offer['quantity'] === null
                ? __('Stock not known', 'supplyline')
                /* translators: %s: a number */
                : sprintf(__('%s in stock', 'supplyline'), Text::number($offer['quantity']))),
            Text::detail($offer['sku']),
            Text::fault($offer['unbuyable']),
        );
    }

    /**
     * As it is printed on the box.
     *
     * @param Offer $offer
     */
    private static function upc(array $offer): ?string
    {
        return $offer['gtin'] === null ? null : preg_replace('/^00?/', '', $offer['gtin']);
    }
}
