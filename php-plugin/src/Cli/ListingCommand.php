<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use Supplyline\Plugin\Outbox\Outbox;
use WP_CLI;

use function WP_CLI\Utils\make_progress_bar;

/**
 * Puts suppliers' items in the shop.
 */
final class ListingCommand extends Command
{
    /**
     * Makes a product for each item that passes the filter.
     *
     * The colours and sizes of a style become the variations of one product.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Only items that this supplier offers.
     *
     * [--brand=<brand>]
     * : Only this brand, as a supplier names it.
     *
     * [--category=<category>]
     * : Only this category, as a supplier names it.
     *
     * [--style=<style>]
     * : Only the colours and sizes of this style, by the supplier's product id.
     *
     * [--sku=<sku>]
     * : Only this supplier SKU.
     *
     * [--gtin=<gtin>]
     * : Only this UPC or EAN.
     *
     * [--min-price=<amount>]
     * : Only items that would sell for at least this.
     *
     * [--max-price=<amount>]
     * : Only items that would sell for at most this.
     *
     * [--in-stock]
     * : Only items that are in stock.
     *
     * [--all]
     * : Every item that can be bought. Needed when there is no filter.
     *
     * [--draft]
     * : Make drafts.
     *
     * [--standing]
     * : Also list, from now on, each item that comes to pass the filter.
     *
     * [--include-removed]
     * : Also list items whose product you deleted or unlisted.
     *
     * [--dry-run]
     * : Show the products, and make none.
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
    public function add(array $args, array $flags): void
    {
        $flags = self::given($flags);
        $options = self::options(array_diff_key($flags, ['all' => 0, 'standing' => 0]));
        $filter = array_diff_key($options, ['draft' => 0, 'include_removed' => 0, 'dry_run' => 0]);
        if ($filter === [] && !isset($flags['all'])) {
            WP_CLI::error('Give a filter, or --all.');
        }
        ['listed' => $listed, 'skipped' => $skipped, 'rows' => $rows] = self::listAll($filter, $options);
        foreach ($skipped as $reason => $count) {
            WP_CLI::warning("Passed over {$count}: {$reason}.");
        }
        if ($listed === 0 && $skipped === []) {
            WP_CLI::warning('No item that is not yet listed passes that filter.');
        }
        if (isset($flags['dry-run'])) {
            $parts = array_filter(array_column($rows, 'style')) === [] ? '' : 'style,colour,size,';
            self::show($rows, $flags, "sku,gtin,name,brand,category,{$parts}price,stock");
            self::succeed($flags, "Products that would be made: {$listed}.");
            return;
        }
        if (isset($flags['standing'])) {
            $rule = $filter + array_intersect_key($options, ['draft' => 0]);
            $id = self::ask(static fn (Engine $engine) => $engine->addStandingRule($rule));
            self::succeed($flags, "Added standing rule {$id}.");
        }
        if (($flags['format'] ?? 'table') !== 'table') {
            self::show([['listed' => $listed, 'skipped' => array_sum($skipped)]], $flags, 'listed,skipped');
        }
        self::succeed($flags, "Products made: {$listed}.");
    }

    /**
     * Links the shop's own products to offers, by GTIN or SKU.
     *
     * Each keeps its price, locked, and its stock becomes your own shelf count.
     *
     * ## OPTIONS
     *
     * [<product>...]
     * : Only these product ids, or their variations.
     *
     * [--dry-run]
     * : Show the matches, and link none.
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
    public function link(array $args, array $flags): void
    {
        $options = self::options($flags) + ['products' => self::products($args), 'budget' => 600];
        /** @var list<array{skipped: ?string}> $links */
        $links = self::ask(static fn (Engine $engine) => $engine->linkProducts($options));
        $linked = count(array_keys(array_column($links, 'skipped'), null, true));
        self::show($links, $flags, 'product_id,sku,gtin,shelf,skipped');
        if (($options['dry_run'] ?? false) === true) {
            self::succeed($flags, "Products that would be linked: {$linked}.");
            return;
        }
        self::publish();
        self::succeed($flags, "Products linked: {$linked}.");
    }

    /**
     * Shows listings, each with its best offer.
     *
     * ## OPTIONS
     *
     * [<product>...]
     * : Only these product ids, or their variations.
     *
     * [--locked]
     * : Only those whose price is locked.
     *
     * [--under-floor]
     * : Only those whose price keeps supplier stock off sale.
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
        $selection = self::options($flags) + ['products' => self::numbers($args)];
        $rows = self::pages(static fn (Engine $engine, array $page) => $engine->listings($page), $selection);
        $fields = 'product_id,supplier,sku,landed_cost,price,stock,shelf,held,price_locked,unmet_floor';
        self::show($rows, $flags, $fields);
    }

    /**
     * Keeps these products at their present prices.
     *
     * ## OPTIONS
     *
     * <product>...
     * : Product ids. A variable product stands for all its variations.
     *
     * @param list<string> $args
     */
    public function lock(array $args): void
    {
        self::ask(static fn (Engine $engine) => $engine->lockPrices(self::numbers($args)));
        self::publish();
        WP_CLI::success('Locked.');
    }

    /**
     * Lets the rules set these products' prices again.
     *
     * ## OPTIONS
     *
     * <product>...
     * : Product ids. A variable product stands for all its variations.
     *
     * @param list<string> $args
     */
    public function release(array $args): void
    {
        self::ask(static fn (Engine $engine) => $engine->releasePrices(self::numbers($args)));
        self::publish();
        WP_CLI::success('Released.');
    }

    /**
     * Sells supplier stock at these products' present prices, although they are under the floor.
     *
     * ## OPTIONS
     *
     * <product>...
     * : Product ids. A variable product stands for all its variations.
     *
     * @param list<string> $args
     */
    public function confirm(array $args): void
    {
        self::ask(static fn (Engine $engine) => $engine->confirmPrices(self::numbers($args)));
        self::publish();
        WP_CLI::success('Confirmed, until the floor rises or the price falls.');
    }

    /**
     * Sets how many unsold units of a product you have yourself.
     *
     * ## OPTIONS
     *
     * <product>
     * : The product id.
     *
     * <units>
     * : The count.
     *
     * @param list<string> $args
     */
    public function shelf(array $args): void
    {
        [$product, $units] = self::numbers($args);
        self::ask(static fn (Engine $engine) => $engine->countShelf($product, $units));
        self::publish();
        WP_CLI::success("Product {$product} has {$units} on your shelf.");
    }

    /**
     * Stops keeping these products in step. They stay in the shop, with only your own stock.
     *
     * ## OPTIONS
     *
     * <product>...
     * : Product ids. A variable product stands for all its variations.
     *
     * @param list<string> $args
     */
    public function remove(array $args): void
    {
        self::ask(static fn (Engine $engine) => $engine->unlist(self::numbers($args)));
        self::publish();
        WP_CLI::success('Unlisted.');
    }

    /**
     * @param array<string, scalar> $filter
     * @param array<string, scalar> $options
     * @return array{listed: int, skipped: array<string, int>, rows: list<array<string, mixed>>}
     */
    private static function listAll(array $filter, array $options): array
    {
        $all = ['listed' => 0, 'skipped' => [], 'rows' => []];
        $items = self::ask(static fn (Engine $engine) => $engine->countItems($filter));
        $progress = make_progress_bar('Listing', $items);
        $after = null;
        do {
            /** @var array{listed: int, skipped: array<string, int>, rows: list<array<string, mixed>>, examined: int, next: ?string} $slice */
            $slice = self::ask(static fn (Engine $engine) => $engine->listProducts(
                $options + ['after' => $after, 'budget' => self::SLICE],
            ));
            self::ask(Outbox::dropCaches(...));
            $progress->tick($slice['examined']);
            $all['listed'] += $slice['listed'];
            array_push($all['rows'], ...$slice['rows']);
            foreach ($slice['skipped'] as $reason => $count) {
                $all['skipped'][$reason] = ($all['skipped'][$reason] ?? 0) + $count;
            }
            $after = $slice['next'];
        } while ($after !== null);
        $progress->finish();
        return $all;
    }
}
