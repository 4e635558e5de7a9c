<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

/** Deletes a site's data if its owner chose that. Products, pictures and all that orders record are the owner's. */
final class Uninstall
{
    private const CHOICE = 'supplyline_delete_data';

    public static function thisSite(): void
    {
        Cron\Tick::unschedule();
        if (get_option(self::CHOICE) !== 'yes') {
            return;
        }
        // The choice goes last, so an uninstall that is cut off can be run again.
        delete_option('supplyline_has_tables');
        self::dropTables();
        self::deleteProductMeta();
        self::deleteShippingMethods();
        Admin\Flash::forgetAll();
        self::deleteOptions();
        wp_cache_flush();
    }

    /** @return list<string> The current site's. */
    public static function tables(): array
    {
        $wpdb = Connection::wpdb();
        $pattern = $wpdb->esc_like("{$wpdb->prefix}supplyline_") . '%';
        /** @var list<string> $tables */
        $tables = $wpdb->get_col((string) $wpdb->prepare('SHOW TABLES LIKE %s', $pattern));
        // Another WordPress in this database could have a prefix that starts as our tables do.
        $neighbours = preg_filter('/postmeta$/', '', $tables) ?? [];
        foreach ($neighbours as $prefix) {
            $tables = array_filter($tables, static fn (string $table): bool => !str_starts_with($table, $prefix));
        }
        return array_values($tables);
    }

    private static function dropTables(): void
    {
        $wpdb = Connection::wpdb();
        foreach (self::tables() as $table) {
            $wpdb->query((string) $wpdb->prepare('DROP TABLE %i', $table));
        }
    }

    private static function deleteProductMeta(): void
    {
        $wpdb = Connection::wpdb();
        $wpdb->query((string) $wpdb->prepare(
            "DELETE meta FROM {$wpdb->postmeta} AS meta JOIN {$wpdb->posts} AS post ON post.ID = meta.post_id
             WHERE meta.meta_key LIKE %s AND post.post_type IN ('product', 'product_variation', 'attachment')",
            $wpdb->esc_like('_supplyline_') . '%',
        ));
    }

    private static function deleteShippingMethods(): void
    {
        $wpdb = Connection::wpdb();
        $table = "{$wpdb->prefix}woocommerce_shipping_zone_methods";
        if ($wpdb->get_var((string) $wpdb->prepare('SHOW TABLES LIKE %s', $wpdb->esc_like($table))) !== null) {
            $wpdb->delete($table, ['method_id' => 'supplyline']);
        }
    }

    private static function deleteOptions(): void
    {
        $wpdb = Connection::wpdb();
        foreach (['woocommerce_', '_transient_', '_transient_timeout_', ''] as $start) {
            $pattern = $wpdb->esc_like("{$start}supplyline_") . '%';
            $wpdb->query((string) $wpdb->prepare("DELETE FROM {$wpdb->options} WHERE option_name LIKE %s", $pattern));
        }
    }
}
