<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Supplyline\Tests\Support\Folder;

/** What a simulator's processes share with whoever steers them: a folder of feeds, settings, faults and a log. */
final class State
{
    public function __construct(public readonly string $folder)
    {
        Folder::make("{$folder}/feeds");
    }

    public function feed(string $name): string
    {
        return "{$this->folder}/feeds/{$name}";
    }

    public function get(string $setting): mixed
    {
        return $this->change(static fn (array &$settings) => $settings[$setting] ?? null);
    }

    public function set(string $setting, mixed $value): void
    {
        $this->change(static fn (array &$settings) => $settings[$setting] = $value);
    }

    public function addFault(Fault $fault, ?int $times, ?string $only): void
    {
        $this->change(static fn (array &$settings) => $settings['faults'][] = [$fault, $times ?? INF, $only]);
    }

    /** The first of these faults that is in force for a feed, which is thereby used once. */
    public function takeFault(?string $feed, Fault ...$candidates): ?Fault
    {
        return $this->change(static function (array &$settings) use ($feed, $candidates): ?Fault {
            foreach ($settings['faults'] ?? [] as $index => [$fault, $times, $only]) {
                if ($times > 0 && in_array($fault, $candidates, true) && ($only ?? $feed) === $feed) {
                    $settings['faults'][$index] = [$fault, $times - 1, $only];

                    return $fault;
                }
            }

            return null;
        });
    }

    public function record(string $event): void
    {
        file_put_contents("{$this->folder}/log", "{$event}\n", FILE_APPEND);
    }

    /** @return list<string> */
    public function log(): array
    {
        return is_file("{$this->folder}/log") ? file("{$this->folder}/log", FILE_IGNORE_NEW_LINES) : [];
    }

    public function clearLog(): void
    {
        file_put_contents("{$this->folder}/log", '');
    }

    public function clear(): void
    {
        $this->change(static fn (array &$settings) => $settings = []);
        array_map(unlink(...), glob($this->feed('*')));
        $this->clearLog();
    }

    /** Hands the settings to a function under a lock, and saves what it did to them. */
    public function change(callable $edit): mixed
    {
        $file = fopen("{$this->folder}/settings", 'c+');
        flock($file, LOCK_EX);
        $settings = $before = unserialize(stream_get_contents($file) ?: serialize([]));
        $result = $edit($settings);
        if ($settings !== $before) {
            rewind($file);
            ftruncate($file, fwrite($file, serialize($settings)));
        }
        fclose($file);

        return $result;
    }
}
