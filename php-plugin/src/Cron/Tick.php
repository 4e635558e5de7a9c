<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cron;

use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Images\Images;
use Supplyline\Plugin\Log;
use Supplyline\Plugin\Orders\Dispatch;
use Supplyline\Plugin\Outbox\Outbox;

/** The one scheduled event. The engine decides what is due. */
final class Tick
{
    public const HOOK = 'supplyline_tick';

    /** Seconds. Cron is meant to run each minute, and another plugin's job may hold it up for a few. */
    public const LATE = 600;

    /** Under a minute, so that a system cron which runs each minute always finds it due. */
    private const INTERVAL = 30;

    /** Seconds. A large shop's counts are renewed here, so that no screen waits for them. */
    private const RECOUNT = 300;

    /** Seconds. It ends before the next minute's run begins. */
    private const BUDGET = 50;
    private const DISPATCH_SHARE = 0.6;
    private const SYNC_SHARE = 0.8;

    public static function register(): void
    {
        add_filter('cron_schedules', static fn (array $schedules): array => $schedules + [
            self::HOOK => ['interval' => self::INTERVAL, 'display' => 'Supplyline'],
        ]);
        add_action('init', static function (): void {
            if (wp_next_scheduled(self::HOOK) === false) {
                wp_schedule_event(time(), self::HOOK, self::HOOK);
            }
        });
        add_action(self::HOOK, static fn () => Log::failuresOf('Scheduled sync', self::run(...)));
    }

    public static function unschedule(): void
    {
        wp_clear_scheduled_hook(self::HOOK);
    }

    /** Writes waiting changes as this request ends, so that the person who made them sees the result. */
    public static function publishAtShutdown(): void
    {
        add_action('shutdown', [self::class, 'publish'], 20);
    }

    public static function publish(): void
    {
        if (Connection::fault() === null) {
            Log::failuresOf('Updating edited products', static function (): void {
                $engine = Connection::engine();
                $engine->publish(['budget' => 0.2]);
                Outbox::dropCaches($engine);
            });
        }
    }

    private static function run(): void
    {
        if (Connection::fault() !== null) {
            return;
        }
        $engine = Connection::engine();
        $budget = self::budget();
        $end = microtime(true) + $budget;
        // Orders first: a paid order matters more than a fresh price, and is usually done in a moment.
        Log::failuresOf('Dispatch', static fn () => Dispatch::run($engine, $budget * self::DISPATCH_SHARE));
        Outbox::dropCaches($engine);
        try {
            $engine->sync(['budget' => max(0, $end - microtime(true)) * self::SYNC_SHARE]);
        } finally {
            Outbox::deliver($engine, $end - microtime(true));
        }
        $engine->status(['max_age' => self::RECOUNT]);
        Log::failuresOf('Copying pictures', static fn () => Images::copy($engine, $end - microtime(true)));
    }

    /** The seconds that one request may work for. */
    public static function budget(): float
    {
        /** @var int|float $budget */
        $budget = apply_filters('supplyline_cron_budget', self::BUDGET);
        if ((int) ini_get('max_execution_time') > 0) {
            wc_set_time_limit(max((int) ini_get('max_execution_time'), (int) $budget * 2));
        }
        $limit = (int) ini_get('max_execution_time');
        return (float) ($limit > 0 ? min($budget, $limit * 0.8) : $budget);
    }
}
