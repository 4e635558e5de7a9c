<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use PHPUnit\Framework\TestCase;
use Supplyline\Plugin\Cron\Tick;

/** Each test starts with a newly installed shop, both loaded in this process and served by PHP-FPM. */
abstract class ShopTestCase extends TestCase
{
    protected static Shop $shop;
    private static Snapshot $newlyInstalled;
    /** @var array<string, \WP_Hook> */
    private static array $hooks;

    public static function setUpBeforeClass(): void
    {
        if (isset(self::$shop) || !Releases::areAvailable()) {
            return;
        }
        self::$shop = Shop::scratch();
        self::$shop->server->start();
        WordPress::loadWithSwitchableCache(self::$shop->root, self::$shop->url);
        self::$newlyInstalled = new Snapshot(self::$shop->database);
        self::$hooks = self::copyOf($GLOBALS['wp_filter']);
    }

    protected function setUp(): void
    {
        if (!Releases::areAvailable()) {
            self::markTestSkipped(Releases::MISSING . '.');
        }
        $GLOBALS['wpdb']->query('ROLLBACK');
        $GLOBALS['wp_filter'] = self::copyOf(self::$hooks);
        MariaDb::shared()->resetGlobals();
        self::$newlyInstalled->restore();
        self::$shop->clearLogs();
        $this->useObjectCache(getenv('SUPPLYLINE_REDIS') ? RedisServer::shared() : null);
        wp_set_current_user(0);
        // The snapshot's event would look overdue once the run had gone on for a while.
        Tick::unschedule();
        wp_schedule_event(time(), Tick::HOOK, Tick::HOOK);
    }

    /** Switches the persistent object cache for PHP-FPM, WP-CLI and this process alike. */
    protected function useObjectCache(?RedisServer $redis): void
    {
        self::$shop->useObjectCache($redis);
        $GLOBALS['wp_object_cache']->reconnect();
    }

    /** Forgets what this process has read, as a new request would. Redis keeps what it has. */
    protected function startNewRequest(): void
    {
        wp_cache_flush_runtime();
    }

    /** Has PHP-FPM run the plugin's scheduled events now, and no others. */
    protected function runCron(): void
    {
        $this->makeCronDue();
        self::$shop->startCron()->wait();
        $this->startNewRequest();
    }

    /** Makes the plugin's events due, and puts the rest off for a day. */
    protected function makeCronDue(): void
    {
        $this->startNewRequest();
        $now = time();
        $schedule = [$now => [], $now + DAY_IN_SECONDS => []];
        foreach (_get_cron_array() as $hooks) {
            foreach ($hooks as $hook => $events) {
                $time = str_starts_with($hook, 'supplyline') ? $now : $now + DAY_IN_SECONDS;
                $schedule[$time][$hook] = $events + ($schedule[$time][$hook] ?? []);
            }
        }
        _set_cron_array($schedule);
        delete_transient('doing_cron');
    }

    private static function copyOf(array $hooks): array
    {
        return array_map(static fn (object $hook) => clone $hook, $hooks);
    }
}
