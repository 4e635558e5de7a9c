<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Gaps;

use SplFileObject;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Csv;
use Supplyline\Plugin\TempFolder;

/** A CSV file that is sent only once it is whole. */
final class Download
{
    /** Seconds. */
    public const BUDGET = 120;

    /** @param callable(string): mixed $write Fills the file at this path. */
    public static function of(string $name, callable $write): Reply
    {
        wc_set_time_limit(self::BUDGET * 2);
        $path = TempFolder::untilShutdown() . '/download.csv';
        $write($path);
        return Reply::file($path, $name);
    }

    /** @param iterable<array<string, string|int|null>> $rows The first one's keys are the headings. */
    public static function writeRows(string $path, iterable $rows): void
    {
        $file = new SplFileObject($path, 'w');
        foreach ($rows as $row) {
            if ($file->ftell() === 0) {
                $file->fputcsv(array_keys($row), escape: '');
            }
            $file->fputcsv(array_map(Csv::cell(...), $row), escape: '');
        }
    }
}
