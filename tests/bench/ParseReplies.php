<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Bench\Baseline\DecodeSoap;
use Supplyline\Tests\Bench\Ours\PreviewReplies;
use Supplyline\Tests\Support\Folder;

/** A large PromoStandards style's product, pricing and inventory replies, from files to a PHP row for each part. */
final class ParseReplies implements Scenario
{
    private const STYLES = 5;

    private string $folder;

    /** @var array<string, string> Each reply's feed, by its path. */
    private array $replies = [];

    public function __construct()
    {
        $this->folder = Folder::scratch('replies');
    }

    public function rounds(): int
    {
        return 11;
    }

    public function conditions(): string
    {
        return sprintf(
            'no transport; %d replies of %d parts, %.1F MB in all',
            count($this->replies),
            LargeStyle::PARTS,
            array_sum(array_map(filesize(...), array_keys($this->replies))) / 1e6,
        );
    }

    public function beginRound(int $round): void
    {
        array_map(unlink(...), glob("{$this->folder}/*"));
        foreach (range(1, self::STYLES) as $number) {
            foreach ((new LargeStyle("ST{$number}", $round))->replies() as $feed => $reply) {
                file_put_contents($path = "{$this->folder}/{$feed}-{$number}.xml", $reply);
                $this->replies[$path] = $feed;
            }
        }
    }

    public function ours(): Work
    {
        return new PreviewReplies($this->replies, "{$this->folder}/ours.json");
    }

    public function baseline(): Work
    {
        return new DecodeSoap($this->replies, "{$this->folder}/baseline.json");
    }

    public function results(): array
    {
        $read = fn (string $side) => json_decode(file_get_contents("{$this->folder}/{$side}.json"), true);

        return [$read('ours'), $read('baseline')];
    }
}
