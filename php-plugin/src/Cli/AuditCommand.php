<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use WP_CLI;

/**
 * Shows every call that was made to a supplier.
 */
final class AuditCommand extends Command
{
    /**
     * Lists calls, newest first.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Only this supplier's calls.
     *
     * [--operation=<name>]
     * : Only this operation, such as place-order.
     *
     * [--outcome=<outcome>]
     * : ok, refused, failed or unfinished.
     *
     * [--order=<id>]
     * : Only calls about this order.
     *
     * [--since=<time>]
     * : From this time, such as 2027-01-31 or "-2 hours", in the site's zone.
     *
     * [--until=<time>]
     * : Before this time.
     *
     * [--slower-than=<milliseconds>]
     * : Only calls that took longer.
     *
     * [--contains=<text>]
     * : Only calls whose request or response holds this.
     *
     * [--limit=<rows>]
     * : How many to show. 50 unless given.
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
        [$limit] = self::numbers([(string) ($flags['limit'] ?? 50)]);
        $filter = self::options(array_diff_key($flags, ['limit' => 0]));
        /** @var list<array{at: int}> $calls */
        $calls = self::pages(static fn (Engine $engine, array $page) => $engine->auditLog($page), $filter, $limit);
        $rows = array_map(static fn (array $call): array => $call + ['time' => self::localTime($call['at'])], $calls);
        self::show($rows, $flags, 'id,time,supplier,operation,outcome,duration_ms,order_id');
    }

    /**
     * Shows one call's request and response.
     *
     * ## OPTIONS
     *
     * <id>
     * : The call's id.
     *
     * [--format=<format>]
     * : table, json or yaml.
     *
     * @subcommand show
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function get(array $args, array $flags): void
    {
        self::showCalls([self::ask(static fn (Engine $engine) => $engine->auditCall(self::numbers($args)[0]))], $flags);
    }

    /**
     * Makes a stock check, an order lookup or a shipment report again, and shows the new answer.
     *
     * ## OPTIONS
     *
     * <id>
     * : The call's id.
     *
     * [--format=<format>]
     * : table, json or yaml.
     *
     * @param list<string> $args
     * @param array<string, string|bool> $flags
     */
    public function replay(array $args, array $flags): void
    {
        self::showCalls(self::ask(static fn (Engine $engine) => $engine->replayCall(self::numbers($args)[0])), $flags);
    }

    /**
     * Shows calls, success rate and latency by service, and the staff time that status lookups saved.
     *
     * ## OPTIONS
     *
     * [--supplier=<name>]
     * : Only this supplier's calls.
     *
     * [--operation=<name>]
     * : Only this operation, such as place-order.
     *
     * [--outcome=<outcome>]
     * : ok, refused, failed or unfinished.
     *
     * [--order=<id>]
     * : Only calls about this order.
     *
     * [--since=<time>]
     * : From this time, such as 2027-01-31 or "-2 hours", in the site's zone.
     *
     * [--until=<time>]
     * : Before this time.
     *
     * [--slower-than=<milliseconds>]
     * : Only calls that took longer.
     *
     * [--contains=<text>]
     * : Only calls whose request or response holds this.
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
    public function report(array $args, array $flags): void
    {
        /** @var array{services: list<array<string, mixed>>, status_lookups: int, minutes_saved: int, money_saved: string} $report */
        $report = self::ask(static fn (Engine $engine) => $engine->auditReport(self::options($flags)));
        if (in_array($flags['format'] ?? null, ['json', 'yaml'], true)) {
            self::show([$report], $flags, implode(',', array_keys($report)));
            return;
        }
        self::show($report['services'], $flags, 'supplier,operation,calls,success_percent,median_ms,p95_ms');
        self::succeed(
            $flags,
            "Status lookups: {$report['status_lookups']}. "
                . "Staff time saved: {$report['minutes_saved']} minutes, worth \${$report['money_saved']}.",
        );
    }

    /**
     * @param array<array-key, mixed> $calls
     * @param array<string, string|bool> $flags
     */
    private static function showCalls(array $calls, array $flags): void
    {
        if (($flags['format'] ?? 'table') !== 'table') {
            self::show($calls, $flags, 'id,at,supplier,operation,outcome,duration_ms,order_id,request,response');
            return;
        }
        /** @var array{id: int, at: int, supplier: string, outcome: string, duration_ms: int, request: string, response: string} $call */
        foreach ($calls as $call) {
            $text = "Call {$call['id']} to {$call['supplier']}, " . self::localTime($call['at'])
                . ": {$call['outcome']} in {$call['duration_ms']} ms\n\n{$call['request']}\n\n{$call['response']}\n";
            // A reply could otherwise send commands to the terminal.
            WP_CLI::log((string) preg_replace('/[^\P{Cc}\n\t]/u', '', $text));
        }
    }
}
