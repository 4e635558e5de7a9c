<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension;

use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\Spreadsheet;

/** Adds a supplier's web server, and uploads. */
abstract class FileTestCase extends EngineTestCase
{
    protected const DAY = 24 * self::HOUR;

    protected static FileHost $host;

    protected function setUp(): void
    {
        parent::setUp();
        (self::$host ??= (new FileHost())->start())->reset();
    }

    /** @return array The report on a file that is dated a second after whatever came before. */
    protected function upload(string $supplier, string $contents, array $options = []): array
    {
        $this->advance(1);
        $options += ['supplier' => $supplier, 'file' => Spreadsheet::save($contents), 'as_of' => $this->now];

        return $this->tick($options)['catalog'];
    }

    /** Uploads a file that must be taken. The account is added if it is not there. */
    protected function load(string $supplier, string $contents, array $settings = []): void
    {
        if (!in_array($supplier, array_column($this->engine->suppliers(), 'name'), true)) {
            $this->engine->addSupplier($supplier, $settings + ['kind' => 'file', 'ffl_required' => 'no']);
        }
        self::assertOutcomes(['updated'], [$this->upload($supplier, $contents)]);
    }

    /** @param array ...$rows As `Spreadsheet::stockReport()` takes them. */
    protected function storesReport(array ...$rows): void
    {
        $this->load('stores', Spreadsheet::stockReport(...$rows), ['kind' => 'stores']);
    }

    /** Runs `$work` while one of the archive's tables is gone. */
    protected static function withoutTable(string $table, callable $work): mixed
    {
        self::$database->query("RENAME TABLE wp_supplyline_{$table} TO mislaid");
        try {
            return $work();
        } finally {
            self::$database->query("RENAME TABLE mislaid TO wp_supplyline_{$table}");
        }
    }
}
