<?php

/** The must-use plugin of test and demo shops. */

declare(strict_types=1);

add_filter('pre_wp_mail', static function (?bool $handled, array $mail): bool {
    $line = json_encode($mail, JSON_INVALID_UTF8_SUBSTITUTE) . "\n";

    return (bool) file_put_contents(WP_CONTENT_DIR . '/mail.jsonl', $line, FILE_APPEND | LOCK_EX);
}, accepted_args: 2);

// Update checks cannot get out, and would fill the error log with saying so.
remove_action('init', 'wp_schedule_update_checks');
foreach (['core', 'plugins', 'themes'] as $subject) {
    remove_action('admin_init', "_maybe_update_{$subject}");
}

// The owner's first visit to wp-admin would otherwise end up in WooCommerce's set-up wizard.
add_filter('woocommerce_prevent_automatic_wizard_redirect', '__return_true');

// Background requests to the site itself would race with the reset between tests.
add_filter('action_scheduler_allow_async_request_runner', '__return_false');

// The other half of CronRun. The global keeps the file open, and so locked, until the request has ended.
if (wp_doing_cron() && ctype_xdigit($_GET['run'] ?? '')) {
    $GLOBALS['cron_run_lock'] = fopen(WP_CONTENT_DIR . "/cron-runs/{$_GET['run']}", 'w');
    flock($GLOBALS['cron_run_lock'], LOCK_EX);
    fwrite($GLOBALS['cron_run_lock'], (string) getmypid());
}

// The other half of Shop::startTick(). The schedule is left as it is.
if (wp_doing_cron() && isset($_GET['only'])) {
    add_filter('pre_transient_doing_cron', '__return_zero');
    $event = ['schedule' => false, 'args' => []];
    add_filter('pre_get_ready_cron_jobs', static fn () => [1 => [$_GET['only'] => [$event]]]);
    add_filter('pre_unschedule_event', '__return_true');
}
