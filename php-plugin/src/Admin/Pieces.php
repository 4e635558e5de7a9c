<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\TempFolder;

/**
 * A file comes ahead of its form in small pieces: by default PHP and nginx refuse a request the size of ATF's list.
 *
 * They wait as transients, because each may reach another web server.
 */
final class Pieces
{
    public const ACTION = 'upload-piece';
    public const BYTES = 384 * KB_IN_BYTES;

    private const MAX_FILE_BYTES = 256 * MB_IN_BYTES;
    private const KEPT_SECONDS = 6 * 3600;

    public static function register(): void
    {
        Actions::add([self::ACTION => self::keep(...)]);
    }

    /** The path of the whole file, which lasts until the request ends. */
    public static function join(Input $file): string
    {
        $size = self::size($file);
        // The engine dates ATF's list by its name.
        $name = substr(sanitize_file_name((string) $file->text('name')), 0, 100);
        $path = TempFolder::untilShutdown() . "/{$name}.tmp";
        touch($path);
        $written = 0;
        for ($start = 0; $start < $size; $start += self::BYTES) {
            $piece = base64_decode((string) get_transient(self::key($file, $start)), true);
            delete_transient(self::key($file, $start));
            $written += (int) file_put_contents($path, $piece, FILE_APPEND);
        }
        return $written === $size ? $path : throw self::broken();
    }

    private static function keep(Engine $engine, Input $piece): Reply
    {
        $start = $piece->requiredWhole('start');
        $bytes = (string) $piece->text('base64');
        if ($start >= self::size($piece) || strlen($bytes) > 2 * self::BYTES) {
            throw self::broken();
        }
        set_transient(self::key($piece, $start), $bytes, self::KEPT_SECONDS);
        return Reply::done(null);
    }

    private static function size(Input $file): int
    {
        $size = $file->requiredWhole('size');
        return $size <= self::MAX_FILE_BYTES ? $size : throw new Refusal(sprintf(
            /* translators: %s: a size, such as 256 MB */
            __('A file may have up to %s. Zip it, or use WP-CLI.', 'supplyline'),
            (string) size_format(self::MAX_FILE_BYTES),
        ));
    }

    private static function key(Input $file, int $start): string
    {
        return sprintf('supplyline_piece_%d_%d_%d', get_current_user_id(), $file->requiredWhole('id'), $start);
    }

    private static function broken(): Refusal
    {
        return new Refusal(__('The file did not arrive whole. Try again.', 'supplyline'));
    }
}
