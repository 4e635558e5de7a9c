<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Plugin\Admin\Ui\Html;

/** An action's last word, kept for the next page that its user sees. */
final class Flash
{
    public static function keep(Html $notice): void
    {
        update_user_meta(get_current_user_id(), self::key(), wp_slash((string) $notice));
    }

    public static function take(): ?Html
    {
        $notice = (string) get_user_meta(get_current_user_id(), self::key(), true);
        if ($notice === '') {
            return null;
        }
        delete_user_meta(get_current_user_id(), self::key());
        return Html::trusted(wp_kses_post($notice));
    }

    public static function forgetAll(): void
    {
        delete_metadata('user', 0, self::key(), '', true);
    }

    /** The sites of a network share their users. */
    private static function key(): string
    {
        return '_supplyline_notice_' . get_current_blog_id();
    }
}
