<?php

/**
 * Plugin Name: Supplyline
 * Description: Keeps prices and stock in step with your distributors.
 * Version: 0.1.0
 * Requires at least: 6.7
 * Requires PHP: 8.2
 * Requires Plugins: woocommerce
 * WC requires at least: 9.9
 * WC tested up to: 10.9
 * Text Domain: supplyline
 */

declare(strict_types=1);

namespace Supplyline\Plugin;

if (!defined('ABSPATH')) {
    exit;
}

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, __NAMESPACE__ . '\\')) {
        $file = __DIR__ . '/src' . strtr(substr($class, strlen(__NAMESPACE__)), '\\', '/') . '.php';
        if (is_file($file)) {
            require $file;
        }
    }
});

Plugin::register(__FILE__);
