<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use Supplyline\Engine;
use Supplyline\Exception;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Csv;
use Supplyline\Plugin\Outbox\Outbox;
use WP_CLI;

use function WP_CLI\Utils\format_items;

/** What the commands share. An engine error ends a command with its message and exit code 1. */
abstract class Command
{
    /** Seconds of work between two updates of a progress bar. */
    protected const SLICE = 5;

    private const WHOLE_NUMBERS = [
        'limit', 'buffer', 'order', 'quantity', 'stale_after', 'catalog_stale_after', 'hold_margin',
        'order_delay', 'lookup_wait', 'live_check_below', 'live_check_age', 'audit_days', 'lookup_minutes',
        'slower_than', 'sales_days', 'cover_days', 'wait', 'age', 'list_days',
    ];

    private const TIMES = ['since', 'until', 'as_of'];

    public static function register(): void
    {
        WP_CLI::add_command('supplyline', SyncCommand::class);
        WP_CLI::add_command('supplyline supplier', SupplierCommand::class);
        WP_CLI::add_command('supplyline listing', ListingCommand::class);
        WP_CLI::add_command('supplyline listing standing', StandingCommand::class);
        WP_CLI::add_command('supplyline rule', RuleCommand::class);
        WP_CLI::add_command('supplyline quarantine', QuarantineCommand::class);
        WP_CLI::add_command('supplyline order', OrderCommand::class);
        WP_CLI::add_command('supplyline audit', AuditCommand::class);
        WP_CLI::add_command('supplyline gaps', GapsCommand::class);
        WP_CLI::add_command('supplyline sweep', SweepCommand::class);
        WP_CLI::add_command('supplyline dealers', DealersCommand::class);
        WP_CLI::add_command('supplyline shipping', ShippingCommand::class);
    }

    /**
     * @template T
     * @param callable(Engine): T $work
     * @return T
     */
    protected static function ask(callable $work): mixed
    {
        $fault = Connection::fault();
        try {
            return $fault === null ? $work(Connection::engine()) : WP_CLI::error($fault);
        } catch (Exception $failure) {
            WP_CLI::error($failure->getMessage());
        }
    }

    /** Writes whatever a command has changed to the shop. Hooks are left to WP-Cron. */
    protected static function publish(): void
    {
        self::ask(static function (Engine $engine): void {
            do {
                $done = $engine->publish(['budget' => self::SLICE])['done'] === true;
                Outbox::dropCaches($engine);
            } while (!$done);
        });
    }

    /**
     * Without the flags that were negated, as in --no-all.
     *
     * @param array<string, string|bool> $flags
     * @return array<string, string|bool>
     */
    protected static function given(array $flags): array
    {
        return array_filter($flags, static fn (string|bool $value): bool => $value !== false);
    }

    /**
     * Flags as the engine names them, less those that only shape the output.
     *
     * @param array<string, string|bool> $flags
     * @return array<string, scalar>
     */
    protected static function options(array $flags): array
    {
        $options = [];
        foreach (array_diff_key($flags, ['format' => 0, 'fields' => 0, 'yes' => 0]) as $flag => $value) {
            $name = strtr($flag, '-', '_');
            $isNumber = in_array($name, self::WHOLE_NUMBERS, true) && is_string($value);
            $options[$name] = match (true) {
                $name === 'product' => self::products([(string) $value])[0],
                $isNumber => self::numbers([(string) $value])[0],
                in_array($name, self::TIMES, true) => self::time((string) $value),
                default => $value,
            };
        }
        return $options;
    }

    /**
     * @param list<string> $args
     * @return list<int>
     */
    protected static function numbers(array $args): array
    {
        return array_map(
            static fn (string $arg): int => ctype_digit($arg)
                ? (int) $arg
                : WP_CLI::error("\"{$arg}\" is not a whole number."),
            $args,
        );
    }

    /**
     * @param list<string> $args
     * @return list<int>
     */
    protected static function products(array $args): array
    {
        $exists = static fn (int $id): int => wc_get_product($id) ? $id : WP_CLI::error("There is no product {$id}.");
        return array_map($exists, self::numbers($args));
    }

    /**
     * Follows a paged list to its end, or to `$limit` rows.
     *
     * @param callable(Engine, array<string, mixed>): array<array-key, mixed> $page
     * @param array<string, mixed> $options
     * @return list<array<string, mixed>>
     */
    protected static function pages(callable $page, array $options, int $limit = PHP_INT_MAX): array
    {
        $rows = [];
        do {
            /** @var array{rows: list<array<string, mixed>>, next: string|int|null} $result */
            $result = self::ask(static fn (Engine $engine): array => $page($engine, $options));
            array_push($rows, ...$result['rows']);
            $options['after'] = $result['next'];
        } while ($result['next'] !== null && count($rows) < $limit);
        return array_slice($rows, 0, $limit);
    }

    /**
     * @param array<array-key, mixed> $rows
     * @param array<string, string|bool> $flags
     */
    protected static function show(array $rows, array $flags, string $fields): void
    {
        $format = (string) ($flags['format'] ?? 'table');
        if ($format === 'table' || $format === 'csv') {
            $cell = static fn (mixed $value): string => self::cell($value, $format);
            /** @var list<array<string, mixed>> $rows */
            $rows = array_map(static fn (array $row): array => array_map($cell, $row), $rows);
        }
        format_items($format, $rows, (string) ($flags['fields'] ?? $fields));
    }

    /**
     * Output in any format but a table is for a program, and gets no closing line.
     *
     * @param array<string, string|bool> $flags
     */
    protected static function succeed(array $flags, string $message): void
    {
        if (($flags['format'] ?? 'table') === 'table') {
            WP_CLI::success($message);
        }
    }

    protected static function localTime(int $time): string
    {
        return (string) wp_date('Y-m-d H:i:s', $time);
    }

    private static function time(string $text): int
    {
        $time = date_create_immutable($text, wp_timezone()) ?: WP_CLI::error("\"{$text}\" is not a time.");
        return $time->getTimestamp();
    }

    private static function cell(mixed $value, string $format): string
    {
        $text = match (true) {
            is_bool($value) => $value ? 'yes' : 'no',
            is_array($value) => implode(',', array_map(static fn (mixed $part) => self::cell($part, 'table'), $value)),
            default => (string) $value,
        };
        return $format === 'csv' ? Csv::cell($text) : $text;
    }
}
