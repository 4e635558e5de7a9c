<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

/**
 * Shows and removes the rules that `listing add --standing` made.
 */
final class StandingCommand extends Command
{
    /**
     * Shows the standing rules.
     *
     * ## OPTIONS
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
        $rules = self::ask(static fn (Engine $engine) => $engine->standingRules());
        self::show($rules, $flags, 'id,supplier,brand,category,style,sku,gtin,min_price,max_price,in_stock,draft');
    }

    /**
     * Removes a rule.
     *
     * ## OPTIONS
     *
     * <id>
     * : The rule's id.
     *
     * @param list<string> $args
     */
    public function remove(array $args): void
    {
        self::ask(static fn (Engine $engine) => $engine->removeStandingRule(self::numbers($args)[0]));
        self::publish();
        WP_CLI::success("Removed rule {$args[0]}.");
    }
}
