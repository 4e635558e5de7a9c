<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Fallback;

use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Outbox\Mail;

/** Emails the owner, once a day, while a shop that has used the extension is without it. */
final class Alarm
{
    private const SENT_AT = 'supplyline_alarm_sent_at';

    public static function register(): void
    {
        add_action(Tick::HOOK, self::sound(...));
    }

    /** For WP-Cron, and for a checkout, since the two may run different PHPs. */
    public static function sound(): void
    {
        $fault = Connection::fault();
        if ($fault === null || !Connection::hasTables() || time() - (int) get_option(self::SENT_AT) < DAY_IN_SECONDS) {
            return;
        }
        $effects = [
            __('Until then, prices and stock are not updated, and nothing is ordered from suppliers.', 'supplyline'),
            __('Regulated and restricted products cannot be bought, nor stock that has gone stale.', 'supplyline'),
        ];
        if (Mail::toOwner(__('The extension is missing', 'supplyline'), "{$fault}\n\n" . implode(' ', $effects))) {
            update_option(self::SENT_AT, time(), false);
        }
    }
}
