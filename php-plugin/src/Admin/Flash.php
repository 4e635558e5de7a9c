<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Plugin\Admin\Ui\Html;

/** An action's last word, kept for the next page that its user sees. */
final class Flash
{
    private const META = '_supplyline_notice';

    public static function keep(Html $notice): void
    {
        update_user_meta(get_current_user_id(), self::META, wp_slash((string) $notice));
    }

    public static function take(): ?Html
    {
        $notice = (string) get_user_meta(get_current_user_id(), self::META, true);
        if ($notice === '') {
            return null;
        }
        delete_user_meta(get_current_user_id(), self::META);
        return Html::trusted(wp_kses_post($notice));
    }
}
