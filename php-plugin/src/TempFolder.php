<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

use RuntimeException;

/**
 * A private folder for files that hold costs, addresses or pictures while one request works on them.
 *
 * A killed process cannot tidy up, but it does let go of its lock. That is how the next one knows what to clear.
 */
final class TempFolder
{
    private const PREFIX = 'supplyline-work-';

    /** Seconds. A folder is made a moment before it is locked. */
    private const GRACE = 5;

    /** @param resource $lock */
    private function __construct(private readonly string $path, private readonly mixed $lock)
    {
    }

    /**
     * @template T
     * @param callable(string): T $work Is given the folder's path.
     * @return T
     */
    public static function with(callable $work): mixed
    {
        $folder = self::make();
        try {
            return $work($folder->path);
        } finally {
            $folder->remove();
        }
    }

    /** Returns the path of one that lasts as long as the request. */
    public static function untilShutdown(): string
    {
        $folder = self::make();
        register_shutdown_function($folder->remove(...));
        return $folder->path;
    }

    private static function make(): self
    {
        $path = get_temp_dir() . self::PREFIX . bin2hex(random_bytes(8));
        $lock = mkdir($path, 0o700) ? fopen($path, 're') : false;
        if ($lock === false) {
            /* translators: %s: a folder's path */
            throw new RuntimeException(sprintf(__('%s cannot be written to.', 'supplyline'), get_temp_dir()));
        }
        flock($lock, LOCK_EX);
        self::clearAbandoned((int) fileowner($path));
        return new self($path, $lock);
    }

    /** Other users share the temp folder, so only real folders of our own are touched. */
    private static function clearAbandoned(int $user): void
    {
        // Another process may be clearing the same ones, so any of these calls may find nothing there.
        foreach (preg_grep('/^' . self::PREFIX . '[0-9a-f]{16}$/', @scandir(get_temp_dir()) ?: []) ?: [] as $name) {
            $path = get_temp_dir() . $name;
            $facts = @lstat($path);
            if ($facts === false || $facts['uid'] !== $user || $facts['mtime'] > time() - self::GRACE) {
                continue;
            }
            $lock = @filetype($path) === 'dir' ? @fopen($path, 're') : false;
            if ($lock !== false && flock($lock, LOCK_EX | LOCK_NB)) {
                (new self($path, $lock))->remove();
            }
        }
    }

    private function remove(): void
    {
        foreach (array_diff(@scandir($this->path) ?: [], ['.', '..']) as $name) {
            unlink("{$this->path}/{$name}");
        }
        @rmdir($this->path);
        fclose($this->lock);
    }
}
