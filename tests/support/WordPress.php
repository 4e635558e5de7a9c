<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** WordPress inside this very process, which can happen only once. */
final class WordPress
{
    public static function load(string $root, string $url): void
    {
        $_SERVER['HTTP_HOST'] = substr($url, strlen('http://'));
        $_SERVER['SERVER_NAME'] = $_SERVER['REMOTE_ADDR'] = '127.0.0.1';
        $_SERVER['REQUEST_METHOD'] = 'GET';
        $_SERVER['REQUEST_URI'] = '/';
        require "{$root}/wp-load.php";
    }

    /** Loads the object-cache drop-in first, since it could not be put in later. Without Redis it acts as core's. */
    public static function loadWithSwitchableCache(string $root, string $url): void
    {
        require __DIR__ . '/wordpress/object-cache.php';
        $GLOBALS['_wp_using_ext_object_cache'] = true;
        self::load($root, $url);
    }
}
