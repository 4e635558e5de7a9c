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

    public function records(string $name): Records
    {
        return new Records("{$this->folder}/records/{$name}");
    }

    /** Runs a change to the stock or the books while no other process makes one. */
    public function exclusively(callable $work): mixed
    {
        $lock = fopen("{$this->folder}/lock", 'c');
        flock($lock, LOCK_EX);
        try {
            return $work();
        } finally {
            fclose($lock);
        }
    }

    public function slowSeconds(): float
    {
        return $this->get('slow_seconds') ?? 2;
    }

    public function addFault(Injection $injection): void
    {
        $this->change(static fn (array &$settings) => $settings['faults'][] = $injection);
    }

    /** The first of these faults that is in force for a feed or call, which is thereby used once. */
    public function takeFault(?string $target, Fault ...$candidates): ?Fault
    {
        return $this->take([$target, null], $candidates);
    }

    /** Likewise, among the faults that are restricted to this call. */
    public function takeFaultAimedAt(string $call, Fault ...$candidates): ?Fault
    {
        return $this->take([$call], $candidates);
    }

    /** @param list<?string> $targets Each name that the request goes by, and null to include unrestricted faults. */
    public function takeFaultAmong(array $targets, Fault ...$candidates): ?Fault
    {
        return $this->take($targets, $candidates);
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
        $this->records('requests')->clear();
    }

    public function clear(): void
    {
        $this->change(static fn (array &$settings) => $settings = []);
        array_map(unlink(...), [...glob($this->feed('*')), ...glob("{$this->folder}/records/*/*")]);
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

    private function take(array $targets, array $candidates): ?Fault
    {
        $fault = $this->change(static function (array &$settings) use ($targets, $candidates): ?Fault {
            foreach ($settings['faults'] ?? [] as $index => $injection) {
                if (in_array($injection->fault, $candidates, true) && in_array($injection->only, $targets, true)) {
                    // A copy, or `change()` would see no difference to save.
                    $settings['faults'][$index] = $injection = clone $injection;
                    if ($injection->strikes()) {
                        return $injection->fault;
                    }
                }
            }

            return null;
        });
        if ($fault !== null) {
            $this->records('strikes')->append($fault->name, $targets[0]);
        }

        return $fault;
    }
}
