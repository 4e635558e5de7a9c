<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

/**
 * Says what may be shipped where.
 */
final class ShippingCommand extends Command
{
    /**
     * Adds a rule. Without states or ZIP codes it holds everywhere, which is how goods are marked.
     *
     * ## OPTIONS
     *
     * <effect>
     * : block, dealer, document or age. Or, to mark goods: nfa, no-dealer, ammunition or magazines.
     *
     * [--category=<category>]
     * : Condition: this WooCommerce category and those under it, or a supplier's category.
     *
     * [--brand=<brand>]
     * : Condition: this brand.
     *
     * [--product=<id>]
     * : Condition: this product and its variations.
     *
     * [--goods=<goods>]
     * : Condition: firearms, ammunition or magazines.
     *
     * [--states=<states>]
     * : Where it holds: states, with commas between.
     *
     * [--zips=<zips>]
     * : Where it holds: ZIP codes or their first digits, with commas between.
     *
     * [--age=<years>]
     * : The age that the buyer must attest.
     *
     * [--note=<text>]
     * : What the buyer is told of a block, or which document is needed.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function add(array $args, array $flags): void
    {
        $rule = ['effect' => strtr($args[0], '-', '_')] + self::options($flags);
        $id = self::ask(static fn (Engine $engine) => $engine->addShippingRule($rule));
        WP_CLI::success("Added shipping rule {$id}.");
    }

    /**
     * Shows the rules and marks.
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
        $rules = self::ask(static fn (Engine $engine) => $engine->shippingRules());
        self::show($rules, $flags, 'id,effect,category,brand,product,goods,states,zips,age,note');
    }

    /**
     * Removes a rule or a mark.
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
        self::ask(static fn (Engine $engine) => $engine->removeShippingRule(self::numbers($args)[0]));
        WP_CLI::success("Removed shipping rule {$args[0]}.");
    }

    /**
     * Judges a cart as a checkout would. Exits with 1 if it could not be bought.
     *
     * ## OPTIONS
     *
     * <product>...
     * : Product or variation ids.
     *
     * [--state=<state>]
     * : The buyer's state.
     *
     * [--zip=<zip>]
     * : The buyer's ZIP code.
     *
     * [--city=<city>]
     * : The buyer's city.
     *
     * [--country=<code>]
     * : The buyer's country, if not US.
     *
     * [--dealer=<licence>]
     * : The chosen dealer's licence number, or `store`.
     *
     * [--age=<years>]
     * : The age that the buyer attests.
     *
     * [--pickup]
     * : The buyer collects from your store.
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
    public function check(array $args, array $flags): void
    {
        $options = self::options($flags);
        $address = array_intersect_key($options, array_flip(['state', 'zip', 'city', 'country']));
        $lines = array_map(static fn (int $id): array => ['id' => $id, 'product_id' => $id], self::products($args));
        $cart = ['lines' => $lines, 'address' => $address] + array_diff_key($options, $address);
        /** @var array{allowed: bool, lines: list<array{needs_dealer: ?bool, blocks: list<array{text: string}>, problems: list<array{text: string}>, holds: list<array{text: string}>}>} $verdict */
        $verdict = self::ask(static fn (Engine $engine) => $engine->checkCart($cart));
        $rows = array_map(static fn (array $line): array => $line + [
            'dealer' => $line['needs_dealer'] ?? 'unknown',
            'refused' => implode(' ', array_column([...$line['blocks'], ...$line['problems']], 'text')),
            'held' => implode(' ', array_column($line['holds'], 'text')),
        ], $verdict['lines']);
        self::show($rows, $flags, 'id,dealer,destination,drop_ships,refused,held');
        if (!$verdict['allowed']) {
            WP_CLI::error('This cart could not be bought.');
        }
        self::succeed($flags, 'This cart could be bought.');
    }

    /**
     * Shows or changes where you ship regulated goods, and your own store's licence and address.
     *
     * ## OPTIONS
     *
     * [--firearms-states=<states>]
     * : Where you ship firearms that no supplier gives restrictions for: states with commas between, all or none.
     *
     * [--ammunition-states=<states>]
     * : The same for ammunition.
     *
     * [--magazines-states=<states>]
     * : The same for magazines.
     *
     * [--store-licence=<licence>]
     * : Your licence number, which lets buyers choose your store. --no-store-licence removes it.
     *
     * [--store-name=<name>]
     * : Your store's name.
     *
     * [--store-street=<street>]
     * : The street address of your licensed premises.
     *
     * [--store-city=<city>]
     * : Their city.
     *
     * [--store-state=<state>]
     * : Their state.
     *
     * [--store-zip=<zip>]
     * : Their ZIP code.
     *
     * [--store-phone=<phone>]
     * : Your store's phone number.
     *
     * [--list-days=<days>]
     * : The age at which ATF's list is reported as old.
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
    public function settings(array $args, array $flags): void
    {
        // A null restores the default.
        $changes = array_map(static fn (mixed $value) => $value === false ? null : $value, self::options($flags));
        $settings = self::ask(static fn (Engine $engine) => $changes === []
            ? $engine->shippingSettings()
            : $engine->updateShippingSettings($changes));
        self::show([$settings], $flags, implode(',', array_keys($settings)));
    }
}
