<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Outbox;

use Supplyline\Engine;
use Supplyline\Plugin\Log;
use Supplyline\Plugin\Messages;
use Supplyline\Plugin\Orders\Updates;

/** Does what the engine has left for PHP. A message is finished only once it is done, so a crash loses none. */
final class Outbox
{
    private const BATCH = 200;
    private const ORDER_BATCH = 20;

    /** Orders get this much time even when none is left for hooks. */
    private const ORDER_SECONDS = 3;

    /** After this, shoppers see all that the engine has written. */
    public static function dropCaches(Engine $engine): void
    {
        do {
            /** @var list<array{id: int, payload: array{products: list<int>, parents?: list<int>, terms: array<string, list<int>>}}> $messages */
            $messages = $engine->claimMessages('caches', self::BATCH);
            if ($messages !== []) {
                Caches::drop(array_column($messages, 'payload'));
                $engine->finishMessages(array_column($messages, 'id'), []);
            }
        } while (count($messages) === self::BATCH);
    }

    /** Drops caches, updates orders, sends alerts, and fires hooks for about `$seconds`. Returns whether no hook is left. */
    public static function deliver(Engine $engine, float $seconds): bool
    {
        $end = microtime(true) + $seconds;
        self::dropCaches($engine);
        self::updateOrders($engine, max($end, microtime(true) + self::ORDER_SECONDS));
        self::sendAlerts($engine);
        $wasDeferred = wp_defer_term_counting();
        wp_defer_term_counting(true);
        try {
            while (microtime(true) < $end) {
                if (!self::fireHooks($engine, $end)) {
                    return true;
                }
            }
            return false;
        } finally {
            wp_defer_term_counting($wasDeferred);
        }
    }

    private static function fireHooks(Engine $engine, float $end): bool
    {
        /** @var list<array{id: int, payload: array{product_id: int, created: bool, props: list<string>}}> $messages */
        $messages = $engine->claimMessages('hooks', self::BATCH);
        if ($messages === []) {
            return false;
        }
        $fired = Hooks::fire(array_column($messages, 'payload'), $end);
        $ids = array_column($messages, 'id');
        $engine->finishMessages(array_slice($ids, 0, $fired), array_slice($ids, $fired));
        return true;
    }

    /** An update that fails is left claimed, and so is offered again later. */
    private static function updateOrders(Engine $engine, float $end): void
    {
        do {
            /** @var list<array{id: int, payload: array{order_id: int}}> $messages */
            $messages = $engine->claimMessages('orders', self::ORDER_BATCH);
            $done = [];
            foreach ($messages as ['id' => $id, 'payload' => $update]) {
                Log::failuresOf("Updating order {$update['order_id']}", static function () use ($id, $update, &$done) {
                    Updates::apply($update);
                    $done[] = $id;
                });
            }
            if ($messages !== []) {
                $engine->finishMessages($done, []);
            }
        } while ($messages !== [] && microtime(true) < $end);
    }

    /** All that is waiting goes in one email. If it cannot be sent, it is offered again. */
    private static function sendAlerts(Engine $engine): void
    {
        /** @var list<array{id: int, payload: array{subject: string, body: string}}> $messages */
        $messages = $engine->claimMessages('alert', self::BATCH);
        if ($messages === []) {
            return;
        }
        $alerts = array_column($messages, 'payload');
        $sent = Mail::toOwner(
            Messages::translate(implode('; ', array_unique(array_column($alerts, 'subject')))),
            Messages::translate(implode("\n\n", array_column($alerts, 'body'))),
        );
        $ids = array_column($messages, 'id');
        $engine->finishMessages($sent ? $ids : [], $sent ? [] : $ids);
    }
}
