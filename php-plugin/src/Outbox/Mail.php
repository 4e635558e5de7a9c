<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Outbox;

final class Mail
{
    public static function toOwner(string $subject, string $body): bool
    {
        return wp_mail(
            (string) apply_filters('supplyline_alert_recipient', get_option('admin_email')),
            sprintf('[%s] Supplyline: %s', wp_specialchars_decode(get_bloginfo('name'), ENT_QUOTES), $subject),
            // Some mail plugins turn every message into HTML, and a body may quote a supplier.
            strtr($body, ['<' => '‹', '>' => '›']),
        );
    }
}
