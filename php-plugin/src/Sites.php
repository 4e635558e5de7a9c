<?php

declare(strict_types=1);

namespace Supplyline\Plugin;

/** The sites of a network, or the only one. Each has tables, options and events of its own. */
final class Sites
{
    public static function each(callable $work): void
    {
        /** @var list<int> $sites */
        $sites = is_multisite() ? get_sites(['fields' => 'ids', 'number' => 0]) : [get_current_blog_id()];
        foreach ($sites as $site) {
            self::on($site, $work);
        }
    }

    public static function on(int $site, callable $work): void
    {
        if ($site === get_current_blog_id()) {
            $work();
            return;
        }
        switch_to_blog($site);
        try {
            $work();
        } finally {
            restore_current_blog();
        }
    }
}
