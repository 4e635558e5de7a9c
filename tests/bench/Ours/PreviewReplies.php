<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Ours;

use Supplyline\Tests\Bench\ReplyWork;

use function Supplyline\preview;

/** The crawl's readers. Unlike a crawl, this also pays for making PHP arrays. */
final class PreviewReplies extends ReplyWork
{
    protected function read(string $feed, string $path): array
    {
        return preview("promostandards-{$feed}", $path)['rows'];
    }
}
