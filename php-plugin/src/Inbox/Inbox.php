<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Inbox;

use Supplyline\Plugin\Connection;

/**
 * Tells the engine what happened to products.
 *
 * It writes on WordPress's own connection, so a report commits or rolls back with what it reports.
 */
final class Inbox
{
    /** @var ?list<array{int, array<string, scalar>|null}> */
    private static ?array $deferred = null;

    /** Keeps reports back until `flush()`. Each insert is a commit, and a checkout should wait for few. */
    public static function defer(): void
    {
        self::$deferred ??= [];
    }

    public static function flush(): void
    {
        [$reports, self::$deferred] = [self::$deferred ?? [], null];
        self::report($reports);
    }

    /** @param list<array{int, array<string, scalar>|null}> $reports A product id, and an event if there is one. */
    public static function report(array $reports): void
    {
        if (self::$deferred !== null) {
            array_push(self::$deferred, ...$reports);
            return;
        }
        if ($reports === [] || !Connection::hasTables()) {
            return;
        }
        $wpdb = Connection::wpdb();
        $rows = array_map(
            static fn (array $report): string => (string) $wpdb->prepare(
                "(%d, NULLIF(%s, 'null'), UNIX_TIMESTAMP())",
                $report[0],
                json_encode($report[1]),
            ),
            $reports,
        );
        $values = implode(',', $rows);
        $wpdb->query("INSERT INTO {$wpdb->prefix}supplyline_inbox (product_id, event, at) VALUES {$values}");
    }

    public static function isListed(int $productId): bool
    {
        $wpdb = Connection::wpdb();
        $select = "SELECT 1 FROM {$wpdb->prefix}supplyline_listings WHERE product_id = {$productId}";
        return Connection::hasTables() && $wpdb->get_var($select) !== null;
    }
}
