<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use RuntimeException;
use Supplyline\Engine;
use Supplyline\Tests\Bench\Feed;
use Supplyline\Tests\Bench\Work;
use Supplyline\Tests\Support\Database;

/** One feed into the archive, from plain PHP. */
final class Sync extends Work
{
    private Engine $engine;

    public function __construct(private readonly Database $database, private readonly Feed $feed)
    {
    }

    public static function toCompletion(Engine $engine, Feed $feed): void
    {
        $report = $engine->sync($feed->syncOptions());
        if (!$report['done'] || array_column($report['feeds'], 'outcome') !== ['updated']) {
            throw new RuntimeException('The sync did not update its one feed: ' . json_encode($report));
        }
    }

    public function prepare(): void
    {
        $this->engine = new Engine($this->database->settings());
    }

    public function run(): void
    {
        self::toCompletion($this->engine, $this->feed);
    }
}
