<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

/**
 * Sets prices, stock buffers and the choice of supplier.
 */
final class RuleCommand extends Command
{
    /**
     * Adds a rule, and reprices the shop. A rule without conditions applies to everything.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Condition: this supplier's offers.
     *
     * [--brand=<brand>]
     * : Condition: this brand.
     *
     * [--category=<category>]
     * : Condition: this category, as a supplier names it.
     *
     * [--product=<id>]
     * : Condition: this product.
     *
     * [--min-cost=<amount>]
     * : Condition: a cost of at least this.
     *
     * [--max-cost=<amount>]
     * : Condition: a cost under this.
     *
     * [--markup=<percent>]
     * : Add this much to the landed cost.
     *
     * [--profit=<amount>]
     * : Keep this much after landed cost and card fee. With --markup, at least this much.
     *
     * [--ending=<cents>]
     * : Round up to this ending, such as .99.
     *
     * [--buffer=<units>]
     * : Never sell a supplier's last units.
     *
     * [--cart-price]
     * : With --brand: advertise at MAP, and charge the rules' lower price in the cart.
     *
     * [--sourcing=<choice>]
     * : prefer or exclude the supplier.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function add(array $args, array $flags): void
    {
        $rule = self::options($flags);
        $id = self::ask(static fn (Engine $engine) => $engine->addRule($rule));
        $labels = array_intersect_key($rule, ['brand' => 0, 'category' => 0]);
        if ($labels !== [] && self::ask(static fn (Engine $engine) => $engine->countItems($labels)) === 0) {
            WP_CLI::warning('No supplier has an offer of that brand or category now. Check the spelling.');
        }
        self::publish();
        WP_CLI::success("Added rule {$id}.");
    }

    /**
     * Shows the rules in the order that they are tried.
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
        $rules = self::ask(static fn (Engine $engine) => $engine->rules());
        $fields = 'id,supplier,brand,category,product,min_cost,max_cost,markup,profit,ending,buffer,sourcing';
        self::show($rules, $flags, "{$fields},cart_price");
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
        self::ask(static fn (Engine $engine) => $engine->removeRule(self::numbers($args)[0]));
        self::publish();
        WP_CLI::success("Removed rule {$args[0]}.");
    }
}
