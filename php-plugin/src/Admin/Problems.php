<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Ui\Text;

/** Picks from the engine's list of problems those that one screen can mend. */
final class Problems
{
    public const PAUSED = 'pause';
    public const ATF_LIST = 'dealer_list';

    /** @param self::PAUSED|self::ATF_LIST $subject */
    public static function about(Engine $engine, string $subject): ?string
    {
        /** @var array{problems: list<string>, about: list<string>} $status */
        $status = $engine->status();
        return Text::sentence(array_combine($status['about'], $status['problems'])[$subject] ?? null);
    }
}
