<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Inbox;

use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Sites;

/**
 * Tells the engine what happened to products.
 *
 * It writes on WordPress's own connection, so a report commits or rolls back with what it reports.
 */
final class Inbox
{
    /** @var array<int, list<array{int, array<string, scalar>|null}>> By site. */
    private static array $deferred = [];

    /** Keeps reports back until `flush()`. Each insert is a commit, and a checkout should wait for few. */
    public static function defer(): void
    {
        self::$deferred[get_current_blog_id()] ??= [];
    }

    public static function flush(): void
    {
        [$bySite, self::$deferred] = [self::$deferred, []];
        self::reportBySite($bySite);
    }

    /**
     * For reports that were kept back, since the request may have switched to another site of a network.
     *
     * @param array<int, array<array{int, array<string, scalar>|null}>> $bySite
     */
    public static function reportBySite(array $bySite): void
    {
        foreach ($bySite as $site => $reports) {
            Sites::on($site, static fn () => self::report(array_values($reports)));
        }
    }

    /** @param list<array{int, array<string, scalar>|null}> $reports A product id, and an event if there is one. */
    public static function report(array $reports): void
    {
        $site = get_current_blog_id();
        if (isset(self::$deferred[$site])) {
            array_push(self::$deferred[$site], ...$reports);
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
