<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Supplyline\Tests\Support\Folder;

/** A file for each key, so that a write costs the same however many there are. A key holds a value or a list. */
final class Records
{
    public function __construct(private readonly string $folder)
    {
    }

    public function get(string $key): mixed
    {
        return $this->list($key)[0] ?? null;
    }

    /** In one step, so that readers need no lock. */
    public function put(string $key, mixed $value): void
    {
        $draft = Folder::make($this->folder) . '/.draft' . getmypid();
        file_put_contents($draft, self::line($value));
        rename($draft, $this->path($key));
    }

    public function append(string $key, mixed $value): void
    {
        Folder::make($this->folder);
        file_put_contents($this->path($key), self::line($value), FILE_APPEND | LOCK_EX);
    }

    public function list(string $key): array
    {
        return self::read($this->path($key));
    }

    public function all(): array
    {
        return array_merge(...array_map(self::read(...), glob("{$this->folder}/*")));
    }

    public function clear(): void
    {
        array_map(unlink(...), glob("{$this->folder}/*"));
    }

    private function path(string $key): string
    {
        return "{$this->folder}/" . md5($key);
    }

    private static function line(mixed $value): string
    {
        return json_encode($value, JSON_INVALID_UTF8_SUBSTITUTE) . "\n";
    }

    private static function read(string $path): array
    {
        // What follows the last line end is still being appended.
        $lines = explode("\n", (string) @file_get_contents($path), -1);

        return array_map(static fn (string $line) => json_decode($line, true), $lines);
    }
}
