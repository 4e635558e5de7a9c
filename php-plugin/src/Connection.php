<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

use RuntimeException;
use Supplyline\Engine;
use wpdb;

/** Gives the engine what wp-config.php gives WordPress. */
final class Connection
{
    private const HAS_TABLES = 'supplyline_has_tables';

    /** Why the engine cannot be used in this PHP, if it cannot. */
    public static function fault(): ?string
    {
        $version = phpversion('supplyline');
        return match ($version) {
            Plugin::VERSION => null,
            false => sprintf(
                /* translators: 1: PHP version, 2: PHP interface, such as cli */
                __('The Supplyline extension is not loaded in PHP %1$s (%2$s). Install and enable it.', 'supplyline'),
                PHP_VERSION,
                PHP_SAPI,
            ),
            default => sprintf(
                /* translators: 1: extension version, 2: plugin version */
                __('The Supplyline extension is version %1$s and the plugin %2$s. They must match.', 'supplyline'),
                $version,
                Plugin::VERSION,
            ),
        };
    }

    public static function engine(): Engine
    {
        $fault = self::fault();
        if ($fault !== null) {
            throw new RuntimeException($fault);
        }
        $engine = new Engine([
            'host' => self::setting('DB_HOST'),
            'database' => self::setting('DB_NAME'),
            'user' => self::setting('DB_USER'),
            'password' => self::setting('DB_PASSWORD'),
            'prefix' => self::wpdb()->prefix,
            'default_socket' => (string) ini_get('mysqli.default_socket'),
            'tls' => ((int) self::setting('MYSQL_CLIENT_FLAGS') & MYSQLI_CLIENT_SSL) !== 0,
            'tls_ca' => self::setting('MYSQL_SSL_CA'),
            'key' => self::setting('SUPPLYLINE_KEY') ?? wp_salt('secure_auth'),
            'credentials' => self::credentials() ?: null,
            'site' => [
                'address' => get_option('home'),
                'environment' => wp_get_environment_type(),
                'paid_statuses' => array_values(wc_get_is_paid_statuses()),
                'store' => self::storeAddress(),
            ],
        ]);
        if (!self::hasTables()) {
            // Any call makes them, and this one also records the site as the original.
            $engine->status();
            update_option(self::HAS_TABLES, 'yes', true);
        }
        return $engine;
    }

    public static function hasTables(): bool
    {
        return get_option(self::HAS_TABLES) === 'yes';
    }

    public static function wpdb(): wpdb
    {
        /** @var wpdb */
        return $GLOBALS['wpdb'];
    }

    /** A network shares wp-config.php, but no site may buy on another's account or learn its password. */
    private static function credentials(): mixed
    {
        $site = is_multisite() ? get_current_blog_id() : 1;
        return self::setting($site === 1 ? 'SUPPLYLINE_CREDENTIALS' : "SUPPLYLINE_CREDENTIALS_{$site}");
    }

    /** @return array<string, string> */
    private static function storeAddress(): array
    {
        $text = static fn (string $option): string => wp_specialchars_decode((string) get_option($option), ENT_QUOTES);
        /** @var array{country: string, state: string} $place */
        $place = wc_get_base_location();
        return $place + array_map($text, [
            'company' => 'blogname',
            'line1' => 'woocommerce_store_address',
            'line2' => 'woocommerce_store_address_2',
            'city' => 'woocommerce_store_city',
            'zip' => 'woocommerce_store_postcode',
        ]);
    }

    private static function setting(string $constant): mixed
    {
        return defined($constant) ? constant($constant) : null;
    }
}
