<?php

/** Run by WordPress when the plugin is deleted. Neither the extension nor WooCommerce need be there. */

declare(strict_types=1);

namespace Supplyline\Plugin;

if (!defined('WP_UNINSTALL_PLUGIN')) {
    exit;
}

require_once __DIR__ . '/src/Admin/Flash.php';
require_once __DIR__ . '/src/Connection.php';
require_once __DIR__ . '/src/Cron/Tick.php';
require_once __DIR__ . '/src/Sites.php';
require_once __DIR__ . '/src/Uninstall.php';

Sites::each(Uninstall::thisSite(...));
