<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Plugin\Plugin;

final class Assets
{
    /** Of both the script and the styles. */
    public const HANDLE = 'supplyline-admin';

    /** Any page that shows a `Ui` part needs this. */
    public static function enqueue(): void
    {
        wp_enqueue_style(self::HANDLE, self::url('admin.css'), [], Plugin::VERSION);
        wp_enqueue_script(self::HANDLE, self::url('admin.js'), [], Plugin::VERSION, true);
        wp_localize_script(self::HANDLE, 'supplylineWords', [
            'working' => __('Working…', 'supplyline'),
            'uploading' => __('Uploading…', 'supplyline'),
            'noAnswer' => __('The server did not answer. Reload the page to see how far it got.', 'supplyline'),
        ]);
        wp_localize_script(self::HANDLE, 'supplylinePieces', [
            'url' => Actions::url(Pieces::ACTION),
            'bytes' => Pieces::BYTES,
        ]);
    }

    public static function url(string $file): string
    {
        return plugins_url("assets/{$file}", dirname(__DIR__));
    }
}
