<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

/**
 * Reviews the prices that looked too wild to use.
 */
final class QuarantineCommand extends Command
{
    /**
     * Shows the prices in quarantine, beside those in use.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Only this supplier's.
     *
     * [--sku=<sku>]
     * : Only this SKU's.
     *
     * [--limit=<rows>]
     * : How many rows to show. 1000 unless given.
     *
     * [--fields=<fields>]
     * : Columns to show, with commas between.
     *
     * [--format=<format>]
     * : table, csv, json, yaml or count.
     *
     * @subcommand list
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function index(array $args, array $flags): void
    {
        $rows = self::ask(static fn (Engine $engine) => $engine->quarantined(self::options($flags)));
        self::show($rows, $flags, 'supplier,feed,sku,cost,new_cost,map,new_map');
    }

    /**
     * Takes prices in quarantine as true. A zero cost is never taken.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Only this supplier's.
     *
     * [--sku=<sku>]
     * : Only this SKU's.
     *
     * [--all]
     * : Every supplier's. Needed when there is no filter.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function accept(array $args, array $flags): void
    {
        $flags = self::given($flags);
        $selection = self::options(array_diff_key($flags, ['all' => 0]));
        if ($selection === [] && !isset($flags['all'])) {
            WP_CLI::error('Give --sku, --supplier or --all.');
        }
        $accepted = self::ask(static fn (Engine $engine) => $engine->acceptQuarantined($selection));
        self::publish();
        WP_CLI::success("Prices accepted: {$accepted}.");
    }
}
