<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\Outbox\Outbox;

/** Writes what an action has changed to the shop, before saying that it is done. Hooks are left to WP-Cron. */
final class Publishing
{
    private const ACTION = 'publish';

    public static function register(): void
    {
        Actions::add([self::ACTION => static function (Engine $engine, Input $input): Reply {
            $carried = $input->carried();
            $most = $carried->whole('most') ?? 1;
            return self::then($engine, $carried->text('message'), $carried->address('url'), $most);
        }]);
    }

    /** @param int $most The most products that have been seen waiting. */
    public static function then(Engine $engine, ?string $message, ?string $url = null, int $most = 1): Reply
    {
        $isDone = $engine->publish(['budget' => Actions::SLICE])['done'] === true;
        Outbox::dropCaches($engine);
        if ($isDone) {
            return Reply::done($message, $url);
        }
        $left = (int) $engine->status()['dirty'];
        $most = max($most, $left);
        $carry = ['message' => $message, 'url' => $url, 'most' => $most];
        return Reply::progress(__('Updating your products…', 'supplyline'), 1 - $left / $most, $carry, self::ACTION);
    }
}
