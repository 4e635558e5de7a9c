<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Gaps;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Purchases\PurchaseActions;
use Supplyline\Plugin\Admin\Purchases\PurchasesScreen;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Messages;

/**
 * Reads the reorder list, and buys from it.
 *
 * @phpstan-type Suggestion array{
 *     location: string, sku: string, name: string, quantity: int, sold: int, reorder_point: ?int, on_order: int,
 *     suggested: int, supplier: ?string, cost: ?string, supplier_stock: int, product_id: ?int, off_menu: ?string
 * }
 */
final class Reorders
{
    public const FILTERS = ['location', 'supplier'];

    /**
     * A page of the sweep, with its cursor as text that a link can carry.
     *
     * @param array<string, mixed> $options
     * @return array{rows: list<Suggestion>, next: ?string}
     */
    public static function find(Engine $engine, array $options): array
    {
        /** @var array{rows: list<Suggestion>, next: ?list<int|string>, reason: ?string} $page */
        $page = $engine->sweep(['after' => json_decode((string) ($options['after'] ?? ''), true)] + $options);
        if ($page['reason'] !== null) {
            /* translators: %s: the reason */
            $pattern = __('Your stores’ stock cannot be read: %s.', 'supplyline');
            throw new Refusal(sprintf($pattern, Messages::translate($page['reason'])));
        }
        return ['rows' => $page['rows'], 'next' => $page['next'] === null ? null : (string) json_encode($page['next'])];
    }

    /** @param Suggestion $row */
    public static function key(array $row): string
    {
        return http_build_query(['location' => $row['location'], 'sku' => $row['sku']], '', '&');
    }

    public static function order(Engine $engine, Input $input): Reply
    {
        $orders = 0;
        foreach ($input->flag('all') ? [[]] : self::ticked($input) as $selection) {
            $orders += count($engine->reorder($selection + $input->options(self::FILTERS)));
        }
        if ($orders === 0) {
            throw new Refusal(__('Nothing was ordered: it is on order already, or no supplier has it.', 'supplyline'));
        }
        PurchaseActions::followUp($engine);
        $url = Menu::url(PurchasesScreen::SLUG, ['view' => 'open']);
        return Reply::done(__('The purchase orders have been made. Follow them here.', 'supplyline'), $url);
    }

    public static function download(Engine $engine, Input $input): Reply
    {
        $rows = self::everyRow($engine, $input->options(self::FILTERS));
        return Download::of('reorders.csv', static fn (string $path) => Download::writeRows($path, $rows));
    }

    /**
     * @param array<string, mixed> $options
     * @return iterable<Suggestion>
     */
    private static function everyRow(Engine $engine, array $options): iterable
    {
        do {
            $page = self::find($engine, $options);
            yield from $page['rows'];
            $options['after'] = $page['next'];
        } while ($page['next'] !== null);
    }

    /** @return list<array{location: string, skus: list<string>}> Never with no SKUs, which would mean all. */
    private static function ticked(Input $input): array
    {
        $selections = [];
        foreach ($input->texts('rows') ?: throw new Refusal(__('Tick some items first.', 'supplyline')) as $key) {
            $row = new Input(wp_parse_args($key));
            $location = $row->required('location');
            $skus = [...$selections[$location]['skus'] ?? [], $row->required('sku')];
            $selections[$location] = ['location' => $location, 'skus' => $skus];
        }
        return array_values($selections);
    }
}
