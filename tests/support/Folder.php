<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

final class Folder
{
    private static ?string $scratch = null;

    /** A new private folder that is removed at exit. */
    public static function scratch(string $purpose): string
    {
        if (self::$scratch === null) {
            self::$scratch = self::make(sys_get_temp_dir() . '/supplyline-' . bin2hex(random_bytes(4)), 0700);
            Cleanup::atExit(static fn () => self::remove(self::$scratch));
        }

        return self::make(self::$scratch . "/{$purpose}-" . bin2hex(random_bytes(4)));
    }

    public static function make(string $path, int $mode = 0755): string
    {
        if (!is_dir($path)) {
            mkdir($path, $mode, recursive: true);
        }

        return $path;
    }

    /** Symbolic links are removed, never followed. */
    public static function remove(string $path): void
    {
        exec('rm -rf -- ' . escapeshellarg($path));
        clearstatcache(true);
    }

    public static function checkout(): string
    {
        return dirname(__DIR__, 2);
    }
}
