<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use RuntimeException;

/** Syncs until a supplier that is read a style at a time has no more to give. */
final class Crawl extends PluginWork
{
    public function run(): void
    {
        do {
            $report = $this->engine->sync(['budget' => 60]);
            foreach (array_filter(array_column($report['feeds'], 'message')) as $message) {
                throw new RuntimeException($message);
            }
        } while (!$report['done']);
    }
}
