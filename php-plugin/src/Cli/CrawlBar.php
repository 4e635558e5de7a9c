<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Cli;

use function WP_CLI\Utils\make_progress_bar;

/** A progress bar over the styles that the longest crawl has left. */
final class CrawlBar
{
    /** @var ?\WP_CLI\Utils\ProgressBar */
    private ?object $bar = null;
    private int $most = 1;
    private int $percent = 0;

    /** @param list<array{left: ?int, ...}> $feeds */
    public function show(array $feeds): void
    {
        $left = max([0, ...array_map(static fn (array $feed): int => $feed['left'] ?? 0, $feeds)]);
        $this->most = max($this->most, $left);
        $percent = max($this->percent, 100 - (int) ceil(100 * $left / $this->most));
        $this->bar ??= make_progress_bar("Reading {$left} styles", 100);
        $this->bar->tick($percent - $this->percent);
        $this->percent = $percent;
    }

    public function finish(): void
    {
        $this->bar?->finish();
    }
}
