<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\State;

/** Answers that a test has dictated, used in the order given. */
final class Script
{
    public static function add(State $state, array $answer, ?int $times, ?string $only): void
    {
        // Apart from the settings, which every request reads, since it may be large.
        file_put_contents($file = tempnam($state->feed(''), 'answer'), serialize($answer));
        $entry = ['times' => $times ?? INF, 'only' => $only, 'file' => $file];
        $state->change(static fn (array &$settings) => $settings['script'][] = $entry);
    }

    /** @param list<?string> $targets */
    public static function take(State $state, array $targets): ?array
    {
        return $state->change(static function (array &$settings) use ($targets): ?array {
            foreach ($settings['script'] ?? [] as $index => $entry) {
                if ($entry['times'] > 0 && in_array($entry['only'], $targets, true)) {
                    $settings['script'][$index]['times']--;

                    return unserialize(file_get_contents($entry['file']));
                }
            }

            return null;
        });
    }

    public static function clear(State $state): void
    {
        $state->set('script', []);
    }
}
