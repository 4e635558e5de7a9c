<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Desk;

use Supplyline\Engine;

/** Picks from the engine's list of problems those that one screen can mend. */
final class Problems
{
    public const PAUSED = 'Ordering is paused';
    public const ATF_LIST = "ATF's list";

    /** @param self::PAUSED|self::ATF_LIST $subject */
    public static function about(Engine $engine, string $subject): ?string
    {
        /** @var list<string> $problems */
        $problems = $engine->status()['problems'];
        return current(array_filter($problems, static fn (string $it) => str_starts_with($it, $subject))) ?: null;
    }
}
