<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** The copies of WordPress, WooCommerce and WP-CLI that ./dev downloaded. They are only ever read. */
final class Releases
{
    public const MISSING = 'WordPress, WooCommerce and WP-CLI are not all in the download cache';

    public static function areAvailable(): bool
    {
        return is_dir(self::path('wordpress'))
            && is_dir(self::path('woocommerce'))
            && is_file(self::path('wp-cli.phar'));
    }

    public static function path(string $name): string
    {
        return (getenv('SUPPLYLINE_CACHE') ?: getenv('HOME') . '/.cache/supplyline') . "/{$name}";
    }
}
