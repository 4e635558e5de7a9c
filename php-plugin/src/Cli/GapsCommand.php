<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use Supplyline\Plugin\Gaps;
use WP_CLI;

/**
 * Shows what a location has and the online menu leaves out.
 */
final class GapsCommand extends Command
{
    private const FIELDS = 'sku,gtin,name,brand,quantity,sold,price,product_id,why,age';

    /**
     * Shows what a location has and the online menu leaves out. Without a location, shows the locations.
     *
     * ## OPTIONS
     *
     * [<location>]
     * : A supplier's name, or one of your stores.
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
     * [--why=<reason>]
     * : Only never_listed, draft, private, hidden, out_of_stock or removed.
     *
     * [--limit=<rows>]
     * : How many. All unless given.
     *
     * [--list]
     * : Make products for those that were never listed.
     *
     * [--publish]
     * : Publish and show those that are draft, private or hidden.
     *
     * [--dry-run]
     * : With --list or --publish, only show what would be done.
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
        if ($args === []) {
            self::show(self::ask(static fn (Engine $engine) => $engine->locations()), $flags, 'name,is_own');
            return;
        }
        $flags = self::given($flags);
        [$limit] = self::numbers([(string) ($flags['limit'] ?? PHP_INT_MAX)]);
        $filter = self::options(array_diff_key($flags, ['limit' => 0, 'list' => 0, 'publish' => 0, 'dry-run' => 0]));
        $find = static fn (Engine $engine, array $page): array => $engine->gaps($args[0], $page);
        /** @var list<array{item: string, product_id: ?int, why: string}> $gaps */
        $gaps = self::pages($find, $filter + ['limit' => max(1, min($limit, 2000))], $limit);
        [$lists, $publishes] = [isset($flags['list']), isset($flags['publish'])];
        $isChosen = static fn (array $gap): bool => ($lists && $gap['why'] === 'never_listed')
            || ($publishes && in_array($gap['why'], Gaps::UNPUBLISHED, true));
        $gaps = $lists || $publishes ? array_values(array_filter($gaps, $isChosen)) : $gaps;
        self::show($gaps, $flags, self::FIELDS);
        if (($lists || $publishes) && !isset($flags['dry-run'])) {
            self::succeed($flags, 'Products made: ' . self::list($gaps) . '. Published: ' . Gaps::reveal($gaps) . '.');
        }
    }

    /** @param list<array{item: string, product_id: ?int, why: string}> $gaps */
    private static function list(array $gaps): int
    {
        $unlisted = array_filter($gaps, static fn (array $gap): bool => $gap['why'] === 'never_listed');
        $listed = 0;
        foreach (array_chunk(array_column($unlisted, 'item'), 500) as $items) {
            $report = self::ask(static fn (Engine $engine) => Gaps::list($engine, $items));
            $listed += $report['listed'];
            foreach ($report['skipped'] as $reason => $count) {
                WP_CLI::warning("Passed over {$count}: {$reason}.");
            }
        }
        return $listed;
    }
}
