<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use Supplyline\Plugin\Outbox\Outbox;
use WP_CLI;

use function Supplyline\preview;

/**
 * Keeps prices and stock in step with suppliers.
 *
 * @phpstan-type FeedReport array{
 *     supplier: string, feed: string, outcome: string, message: ?string, left: ?int,
 *     first_rejections: list<array{line: int, reason: string}>
 * }
 * @phpstan-type Report array{feeds: list<FeedReport>, written: int, listed: int}
 */
final class SyncCommand extends Command
{
    /** Seconds. Long enough for the largest feed on a slow line. */
    private const DOWNLOAD_BUDGET = 1800;

    /**
     * Fetches the feeds that are due, and updates the listed products.
     *
     * Exits with 1 if a feed failed or was refused. A crawl can be interrupted, and the next sync carries it on.
     *
     * ## OPTIONS
     *
     * [<supplier>]
     * : Only this supplier.
     *
     * [--feed=<feed>]
     * : Only this feed: catalog, quantity or deleted; for PromoStandards, product, pricing or inventory.
     *
     * [--force]
     * : Look for new editions now, whatever the schedule says.
     *
     * [--accept-smaller]
     * : Take a feed although it is much smaller than the last. Implies --force.
     *
     * [--file=<path>]
     * : Read this file instead of fetching the supplier's.
     *
     * [--as-of=<time>]
     * : When that file was made, if not at its own modification time.
     *
     * [--skip-hooks]
     * : Leave WooCommerce's product hooks to WP-Cron.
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
    public function sync(array $args, array $flags): void
    {
        $flags = self::given($flags);
        $options = self::options(array_diff_key($flags, ['skip-hooks' => 0]));
        $options += ['supplier' => $args[0] ?? null, 'force' => isset($flags['accept-smaller'])];
        $options['budget'] = self::DOWNLOAD_BUDGET;
        $report = self::syncToTheEnd($options, isset($flags['skip-hooks']) ? 0 : INF);

        self::show($report['feeds'], $flags, 'supplier,feed,outcome,rows,changed,removed,rejected,quarantined');
        $failures = [];
        foreach ($report['feeds'] as $feed) {
            self::warnOfRejections("{$feed['supplier']} {$feed['feed']}", $feed['first_rejections']);
            if ($feed['message'] !== null) {
                $failures[] = "{$feed['supplier']} {$feed['feed']}: {$feed['message']}";
            }
        }
        if ($failures !== []) {
            WP_CLI::error(implode("\n", $failures));
        }
        self::succeed($flags, $report['feeds'] === [] && $report['written'] + $report['listed'] === 0
            ? 'Nothing is due. Use --force to look now.'
            : "Products updated: {$report['written']}. Newly listed: {$report['listed']}.");
    }

    /**
     * Shows how each feed stands. Exits with 1 if anything needs you.
     *
     * ## OPTIONS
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
    public function status(array $args, array $flags): void
    {
        /** @var array{now: int, feeds: list<array{published_at: ?int, next_check_at: int}>, listings: int, dirty: int, outbox: int, problems: list<string>} $status */
        $status = self::ask(static fn (Engine $engine) => $engine->status(['max_age' => 0]));
        $now = $status['now'];
        $rows = array_map(static fn (array $feed): array => $feed + [
            'age' => $feed['published_at'] === null ? null : human_time_diff($feed['published_at'], $now),
            'next' => $feed['next_check_at'] <= $now ? 'due' : 'in ' . human_time_diff($now, $feed['next_check_at']),
        ], $status['feeds']);
        self::show($rows, $flags, 'supplier,feed,state,age,next,rows,changed,rejected,left');
        if ($status['problems'] !== []) {
            WP_CLI::error(implode("\n", $status['problems']));
        }
        self::succeed(
            $flags,
            "Listed: {$status['listings']}. Waiting to be written: {$status['dirty']}. "
                . "Waiting for hooks: {$status['outbox']}.",
        );
    }

    /**
     * Shows suppliers' offers, and what each would sell for.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Only items that this supplier offers.
     *
     * [--search=<words>]
     * : Only items with these words in a name, brand or SKU, or with this UPC.
     *
     * [--style=<style>]
     * : Only the parts of this style.
     *
     * [--brand=<brand>]
     * : Only this brand, as a supplier names it.
     *
     * [--category=<category>]
     * : Only this category, as a supplier names it.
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
     * [--limit=<rows>]
     * : How many rows to show. 100 unless given.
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
    public function offers(array $args, array $flags): void
    {
        [$limit] = self::numbers([(string) ($flags['limit'] ?? 100)]);
        $filter = self::options(array_diff_key($flags, ['limit' => 0]));
        $rows = self::pages(static fn (Engine $engine, array $page) => $engine->offers($page), $filter, $limit);
        self::show($rows, $flags, 'supplier,sku,name,brand,category,cost,map,quantity,price,product_id,unbuyable');
    }

    /**
     * Reads a saved feed as a sync would, and stores nothing.
     *
     * ## OPTIONS
     *
     * <kind>
     * : file, rsr-catalog, rsr-quantity, rsr-deleted, lipseys-catalog or lipseys-quantity.
     *
     * <file>
     * : The saved feed.
     *
     * [--limit=<rows>]
     * : How many rows to show. 20 unless given. The whole file is checked.
     *
     * [--columns=<pairs>]
     * : A file's headers that are not usual ones, such as "sku=Item,cost=Net".
     *
     * [--decimal=<mark>]
     * : point or comma, where a file's numbers do not show it.
     *
     * [--encoding=<name>]
     * : A file's encoding, such as windows-1252, where it is not UTF-8 or UTF-16.
     *
     * [--ffl-required=<answer>]
     * : yes or no, for a file's rows that do not say whether they need a licensed dealer.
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
    public function preview(array $args, array $flags): void
    {
        /** @var array{rows: list<array<string, mixed>>, rejected: list<array{line: int, reason: string}>} $preview */
        $preview = self::ask(static fn () => preview($args[0], $args[1], self::options($flags) + ['limit' => 20]));
        self::show($preview['rows'], $flags, 'sku,gtin,name,cost,map,msrp,quantity,ffl_required');
        self::warnOfRejections($args[1], $preview['rejected']);
    }

    /**
     * Writes a supplier's whole catalog to a CSV file, fresh from the supplier.
     *
     * Only one is read at a time, on all servers together; later callers wait their turn.
     *
     * ## OPTIONS
     *
     * <supplier>
     * : The supplier.
     *
     * <file>
     * : The file to write.
     *
     * [--wait=<seconds>]
     * : How long to wait for a turn. 900 unless given.
     *
     * @subcommand full-list
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function fullList(array $args, array $flags): void
    {
        $options = self::options($flags) + ['budget' => self::DOWNLOAD_BUDGET];
        /** @var array{rows: int, rejected: int} $list */
        $list = self::ask(static fn (Engine $engine) => $engine->fullList($args[0], $args[1], $options));
        WP_CLI::success("Rows written: {$list['rows']}. Malformed, and left out: {$list['rejected']}.");
    }

    /**
     * Shows the shop-wide settings, after changing any that are given.
     *
     * ## OPTIONS
     *
     * [--card-fee-percent=<percent>]
     * : What your card processor takes of each sale.
     *
     * [--card-fee-fixed=<amount>]
     * : What it takes besides.
     *
     * [--hold-margin=<minutes>]
     * : How long a supplier may take to get an order into its figures.
     *
     * [--live-check-below=<units>]
     * : A checkout asks the supplier when it would leave fewer units than this.
     *
     * [--live-check-age=<minutes>]
     * : It also asks when the figure may be older than this.
     *
     * [--sales-days=<days>]
     * : The period that your stock report's units sold cover.
     *
     * [--cover-days=<days>]
     * : How long a store's stock should last.
     *
     * [--audit-days=<days>]
     * : How long calls stay in the audit log.
     *
     * [--lookup-minutes=<minutes>]
     * : What it takes a person to look an order up.
     *
     * [--staff-rate=<amount>]
     * : What an hour of their time costs.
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
        $changes = self::options($flags);
        $settings = self::ask(
            static fn (Engine $engine) => $changes === [] ? $engine->settings() : $engine->updateSettings($changes),
        );
        self::publish();
        self::show([$settings], $flags, implode(',', array_keys($settings)));
    }

    /**
     * A crawl comes back after each spell, so that its progress shows and its products reach the shop.
     *
     * @param array<string, mixed> $options
     * @return Report With each feed's last word.
     */
    private static function syncToTheEnd(array $options, float $hooksBudget): array
    {
        [$feeds, $written, $listed, $bar] = [[], 0, 0, new CrawlBar()];
        do {
            /** @var Report $spell */
            $spell = self::ask(static fn (Engine $engine) => $engine->sync($options + ['one_spell' => true]));
            self::ask(static fn (Engine $engine) => Outbox::deliver($engine, $hooksBudget));
            foreach ($spell['feeds'] as $feed) {
                $key = "{$feed['supplier']} {$feed['feed']}";
                $feeds[$key] = $feed['outcome'] === 'unchanged' && ($feeds[$key]['outcome'] ?? '') === 'updated'
                    ? $feeds[$key]
                    : $feed;
            }
            [$written, $listed] = [$written + $spell['written'], $listed + $spell['listed']];
            $isCrawling = in_array('crawling', array_column($spell['feeds'], 'outcome'), true);
            $isCrawling ? $bar->show($spell['feeds']) : $bar->finish();
            $options['force'] = false;
        } while ($isCrawling);
        return ['feeds' => array_values($feeds), 'written' => $written, 'listed' => $listed];
    }

    /** @param list<array{line: int, reason: string}> $rejections */
    private static function warnOfRejections(string $source, array $rejections): void
    {
        foreach ($rejections as ['line' => $line, 'reason' => $reason]) {
            WP_CLI::warning($line === 0 ? "{$source}, {$reason}" : "{$source}, line {$line}: {$reason}");
        }
    }
}
