<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Orders;

use Supplyline\Engine;
use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Plugin\TempFolder;

/** Runs the engine's dispatch, and sends the purchase orders that go by email. */
final class Dispatch
{
    /** @return array{done: bool, paused: bool} */
    public static function run(Engine $engine, float $seconds): array
    {
        $end = microtime(true) + $seconds;
        /** @var array{done: bool, paused: bool} $report */
        $report = $engine->dispatch(['budget' => $seconds]);
        while (self::sendNextEmail($engine)) {
            if (microtime(true) >= $end) {
                return ['done' => false] + $report;
            }
        }
        return $report;
    }

    /** Returns false on a copy of the site, where nothing is done. */
    public static function toTheEnd(Engine $engine): bool
    {
        do {
            $report = self::run($engine, 80);
            Outbox::deliver($engine, 0);
        } while (!$report['done']);
        return !$report['paused'];
    }

    private static function sendNextEmail(Engine $engine): bool
    {
        /** @var ?array{number: string, to: string, subject: string, body: string, file_name: string, csv: string} $email */
        $email = $engine->claimOrderEmail();
        if ($email === null) {
            return false;
        }
        // A real file, because mail plugins that replace wp_mail() take attachments in no other form.
        $sent = TempFolder::with(static function (string $folder) use ($email): bool {
            $path = "{$folder}/{$email['file_name']}";
            return file_put_contents($path, $email['csv']) !== false && wp_mail(
                $email['to'],
                "{$email['subject']} from " . wp_specialchars_decode(get_bloginfo('name'), ENT_QUOTES),
                $email['body'],
                ['Reply-To: ' . sanitize_email((string) get_option('admin_email'))],
                [$path],
            );
        });
        $engine->finishOrderEmail($email['number'], $sent);
        return true;
    }
}
