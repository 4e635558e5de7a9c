<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use Supplyline\Plugin\Orders\Dispatch;
use WP_CLI;

/**
 * Shows what your stores are low on, with the best supplier for each.
 */
final class SweepCommand extends Command
{
    private const FIELDS = 'location,sku,name,quantity,sold,reorder_point,on_order,suggested,supplier,cost,off_menu';

    /**
     * Shows what your stores are low on, with the best supplier for each.
     *
     * ## OPTIONS
     *
     * [<location>]
     * : Only this store.
     *
     * [--supplier=<name>]
     * : Only what this supplier is the best source of.
     *
     * [--skus=<skus>]
     * : Only these of your own SKUs, with commas between.
     *
     * [--order]
     * : Buy what is shown, as purchase orders to the store.
     *
     * [--yes]
     * : Do not ask first.
     *
     * [--fields=<fields>]
     * : Columns to show, with commas between.
     *
     * [--format=<format>]
     * : table, csv, json, yaml or count.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function __invoke(array $args, array $flags): void
    {
        $selection = [
            'location' => $args[0] ?? null,
            'supplier' => $flags['supplier'] ?? null,
            'skus' => isset($flags['skus']) ? array_map(trim(...), explode(',', (string) $flags['skus'])) : [],
        ];
        $rows = self::pages(self::page(...), $selection);
        self::show($rows, $flags, self::FIELDS);
        if (($flags['order'] ?? false) !== true || $rows === []) {
            return;
        }
        WP_CLI::confirm('Buy these from their suppliers?', $flags);
        $orders = self::ask(static fn (Engine $engine) => $engine->reorder($selection));
        self::ask(Dispatch::toTheEnd(...));
        self::succeed($flags, 'Orders made: ' . count($orders) . '. To follow them: wp supplyline order list');
    }

    /**
     * @param array<string, mixed> $options
     * @return array<array-key, mixed>
     */
    private static function page(Engine $engine, array $options): array
    {
        /** @var array{reason: ?string} $page */
        $page = $engine->sweep($options);
        return $page['reason'] === null ? $page : WP_CLI::error("The archive cannot be read: {$page['reason']}.");
    }
}
