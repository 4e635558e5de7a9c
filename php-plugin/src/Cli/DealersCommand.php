<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

use function Supplyline\preview;

/**
 * Keeps ATF's list of licensees, and your own records of them.
 */
final class DealersCommand extends Command
{
    private const FIELDS = 'licence,name,street,city,state,zip,phone,expires';
    private const RECORD_FIELDS = self::FIELDS . ',preferred,copy_on_file';

    /** Seconds. */
    private const IMPORT_BUDGET = 600;

    /**
     * Replaces the list with ATF's national file. A bad file changes nothing.
     *
     * ## OPTIONS
     *
     * <file>
     * : The list, as txt, CSV or xlsx.
     *
     * [--accept-smaller]
     * : Take a list although it is much smaller than the last.
     *
     * [--as-of=<time>]
     * : When ATF made it, if not in the month that the file's name gives, or else now.
     *
     * [--dry-run]
     * : Count what would change, and change nothing.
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
    public function import(array $args, array $flags): void
    {
        $flags = self::given($flags);
        $options = self::options($flags) + ['budget' => self::IMPORT_BUDGET];
        /** @var array{rows: int, first_rejections: list<array{line: int, reason: string}>} $report */
        $report = self::ask(static fn (Engine $engine) => $engine->importDealers($args[0], $options));
        self::show([$report], $flags, 'rows,changed,removed,rejected');
        self::warnOfLines($args[0], $report['first_rejections']);
        self::succeed($flags, isset($flags['dry-run']) ? 'Nothing was changed.' : "Licensees: {$report['rows']}.");
    }

    /**
     * Reads the list as an import would, and stores nothing.
     *
     * ## OPTIONS
     *
     * <file>
     * : The list, as txt, CSV or xlsx.
     *
     * [--limit=<rows>]
     * : How many rows to show. 20 unless given. The whole file is checked.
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
        $preview = self::ask(static fn () => preview('atf-list', $args[0], self::options($flags) + ['limit' => 20]));
        self::show($preview['rows'], $flags, self::FIELDS);
        self::warnOfLines($args[0], $preview['rejected']);
    }

    /**
     * Shows the dealers that a buyer could choose.
     *
     * ## OPTIONS
     *
     * <state>
     * : The buyer's state.
     *
     * [<search>...]
     * : A ZIP code, city, name or licence number.
     *
     * [--limit=<rows>]
     * : How many rows to show. 20 unless given.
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
    public function search(array $args, array $flags): void
    {
        $options = ['state' => $args[0], 'search' => implode(' ', array_slice($args, 1))] + self::options($flags);
        $dealers = self::ask(static fn (Engine $engine) => $engine->searchDealers($options));
        self::show($dealers, $flags, self::RECORD_FIELDS);
    }

    /**
     * Shows one dealer. Exits with 1 if a buyer could not choose them.
     *
     * ## OPTIONS
     *
     * <licence>
     * : The licence number, or `store` for your own store.
     *
     * [--state=<state>]
     * : The buyer's state.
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
        $state = isset($flags['state']) ? (string) $flags['state'] : null;
        $dealer = self::ask(static fn (Engine $engine) => $engine->dealer($args[0], $state));
        self::show([$dealer], $flags, self::RECORD_FIELDS);
    }

    /**
     * Records what you know of a dealer. It outlasts imports and renewals.
     *
     * ## OPTIONS
     *
     * <licence>
     * : The licence number. For a copy, give the number that is printed on it.
     *
     * [--preferred]
     * : Show this dealer first. --no-preferred stops that.
     *
     * [--copy-on-file]
     * : You hold a copy of the licence. --no-copy-on-file forgets it.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function record(array $args, array $flags): void
    {
        self::ask(static fn (Engine $engine) => $engine->recordDealer($args[0], self::options($flags)));
        WP_CLI::success("Recorded {$args[0]}.");
    }

    /**
     * Shows the dealers that you prefer, or whose licence you have had a copy of.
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
        $dealers = self::ask(static fn (Engine $engine) => $engine->recordedDealers());
        self::show($dealers, $flags, self::RECORD_FIELDS . ',copy');
    }

    /** @param list<array{line: int, reason: string}> $rejections */
    private static function warnOfLines(string $file, array $rejections): void
    {
        foreach ($rejections as ['line' => $line, 'reason' => $reason]) {
            WP_CLI::warning("{$file}, line {$line}: {$reason}");
        }
    }
}
