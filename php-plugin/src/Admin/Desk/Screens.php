<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Desk;

use Supplyline\Plugin\Admin\Screen;

final class Screens
{
    /** @return list<Screen> In the order of their tabs. */
    public static function all(): array
    {
        return [];
    }

    /** Runs on `plugins_loaded`, in wp-admin: too early to translate. Panels give their actions to `Actions::add()`. */
    public static function register(): void
    {
    }
}
