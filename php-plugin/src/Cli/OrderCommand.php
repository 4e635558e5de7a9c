<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use RuntimeException;
use Supplyline\Engine;
use Supplyline\Plugin\Orders\Dispatch;
use Supplyline\Plugin\Orders\Transfer;
use WC_Order;
use WP_CLI;

/**
 * Follows and steers purchase orders.
 */
final class OrderCommand extends Command
{
    private const FIELDS = 'number,order_id,supplier,lane,state,contents,cost,needs';

    /**
     * Shows the purchase orders that are open or need you.
     *
     * ## OPTIONS
     *
     * [--order=<id>]
     * : Only this order's, in any state.
     *
     * [--supplier=<name>]
     * : Only this supplier's.
     *
     * [--state=<state>]
     * : Only those in this state.
     *
     * [--needs-owner]
     * : Only those that need you.
     *
     * [--all]
     * : Finished ones too.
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
        self::show(self::find(self::options($flags)), $flags, self::FIELDS);
    }

    /**
     * Shows one purchase order, with its invoices, its history and what can be done with it.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * [--format=<format>]
     * : table, json or yaml.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function get(array $args, array $flags): void
    {
        $purchases = self::find(['number' => $args[0]]) ?: WP_CLI::error("There is no purchase order {$args[0]}.");
        if (($flags['format'] ?? 'table') !== 'table') {
            self::show($purchases, $flags, implode(',', array_keys($purchases[0])));
            return;
        }
        self::show($purchases, $flags, self::FIELDS . ',reference,actions');
        $tables = [
            'parcels' => 'carrier,tracking,serials',
            'invoices' => 'number,date,due_date,is_credit,goods,shipping,tax,total',
        ];
        foreach ($tables as $name => $fields) {
            /** @var list<array<string, mixed>> $rows */
            $rows = $purchases[0][$name];
            if ($rows !== []) {
                self::show($rows, [], $fields);
            }
        }
        /** @var list<array{int, string}> $history */
        $history = $purchases[0]['history'];
        foreach ($history as [$time, $event]) {
            WP_CLI::log(self::localTime($time) . "  {$event}");
        }
    }

    /**
     * Does now what WP-Cron would: routes paid orders, sends what is due, and asks after the rest.
     *
     */
    public function dispatch(): void
    {
        self::run();
        WP_CLI::success('Dispatched.');
    }

    /**
     * Buys it, now.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * @param list<string> $args
     */
    public function approve(array $args): void
    {
        self::act($args[0], 'approve', []);
    }

    /**
     * Sends it again under the same number. Where no supplier could fill it, asks them all again.
     *
     * If its outcome is unknown, ask the supplier first: they may take it as a second order.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * @param list<string> $args
     */
    public function retry(array $args): void
    {
        self::act($args[0], 'retry', []);
    }

    /**
     * Records that the supplier has it, because you ordered it yourself or they have told you so.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * [--reference=<number>]
     * : The supplier's own order number.
     *
     * @subcommand mark-placed
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function markPlaced(array $args, array $flags): void
    {
        self::act($args[0], 'mark_placed', self::options($flags));
    }

    /**
     * Buys its goods from the next supplier instead.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * [--supplier=<name>]
     * : This supplier, whatever its figures say.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function reroute(array $args, array $flags): void
    {
        self::act($args[0], 'reroute', self::options($flags));
    }

    /**
     * Stops an unsent purchase order. Its goods are then yours to see to.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * @param list<string> $args
     */
    public function cancel(array $args): void
    {
        self::act($args[0], 'cancel', []);
    }

    /**
     * Records goods arriving at your store, or taken off your shelf. Without options, all of them.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * [--sku=<sku>]
     * : Which line: the supplier's SKU, or the product id.
     *
     * [--quantity=<units>]
     * : How many.
     *
     * [--serials=<numbers>]
     * : One for each unit, with commas between.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function receive(array $args, array $flags): void
    {
        $serials = array_filter(array_map(trim(...), explode(',', (string) ($flags['serials'] ?? ''))));
        self::act($args[0], 'receive', ['serials' => array_values($serials)] + self::options($flags));
    }

    /**
     * Records that it is on its way to the buyer or their dealer, and tells the buyer.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * --tracking=<number>
     * : The parcel's tracking number.
     *
     * [--carrier=<name>]
     * : Who carries it.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function ship(array $args, array $flags): void
    {
        self::act($args[0], 'ship', self::options($flags));
    }

    /**
     * Records that the buyer has collected it from your store.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * @param list<string> $args
     */
    public function collected(array $args): void
    {
        self::act($args[0], 'collected', []);
    }

    /**
     * Records that you have dealt with what you were told about it.
     *
     * ## OPTIONS
     *
     * <number>
     * : The purchase order's number.
     *
     * @param list<string> $args
     */
    public function dismiss(array $args): void
    {
        self::act($args[0], 'dismiss', []);
    }

    /**
     * Records the licensed dealer who receives an order's firearms, until they have been sent.
     *
     * ## OPTIONS
     *
     * <order>
     * : The order's id.
     *
     * <licence>
     * : The dealer's licence number, or `store` for your own store.
     *
     * @param list<string> $args
     */
    public function dealer(array $args): void
    {
        $order = wc_get_order(self::numbers([$args[0]])[0]);
        if (!$order instanceof WC_Order) {
            WP_CLI::error("There is no order {$args[0]}.");
        }
        try {
            $dealer = self::ask(static fn () => Transfer::change($order, $args[1]));
        } catch (RuntimeException $refusal) {
            WP_CLI::error($refusal->getMessage());
        }
        self::run();
        WP_CLI::success("Order {$args[0]} goes to {$dealer}.");
    }

    /**
     * Says that this is the live site, after its address or environment has changed.
     *
     * ## OPTIONS
     *
     * [--yes]
     * : Do not ask first.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function resume(array $args, array $flags): void
    {
        WP_CLI::confirm('Is this the live site, and has every other copy of it stopped ordering?', $flags);
        self::ask(static fn (Engine $engine) => $engine->resumeOrdering());
        WP_CLI::success('Ordering is on. Purchase orders for earlier orders are checked or shown to you first.');
    }

    /** @param array<string, mixed> $details */
    private static function act(string $number, string $action, array $details): void
    {
        $order = self::ask(static fn (Engine $engine) => $engine->actOnPurchaseOrder($number, $action, $details));
        self::run();
        self::show(self::find(['order' => $order]), [], self::FIELDS);
    }

    private static function run(): void
    {
        if (!self::ask(Dispatch::toTheEnd(...))) {
            WP_CLI::error('This site is taken for a copy. If it is the live one: wp supplyline order resume');
        }
    }

    /**
     * @param array<string, mixed> $selection
     * @return list<array<string, mixed>>
     */
    private static function find(array $selection): array
    {
        return self::pages(static fn (Engine $engine, array $page) => $engine->purchaseOrders($page), $selection);
    }
}
