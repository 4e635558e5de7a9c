<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use mysqli;

/** A database as it once was. Restoring it rewrites only the tables that have changed, and so is quick. */
final class Snapshot
{
    /** Above this many rows, TRUNCATE is quicker than DELETE. */
    private const MANY_ROWS = 5_000;

    private mysqli $root;
    private Database $copy;
    /** @var array<string, string> */
    private array $checksums;

    /** Supplyline's own tables are left out, so that restoring empties them. */
    public function __construct(private readonly Database $database)
    {
        $this->copy = MariaDb::shared()->freshDatabase();
        $this->root = MariaDb::shared()->root($database->name);
        $this->root->query("SET foreign_key_checks = 0, sql_mode = '', lock_wait_timeout = 30");
        $this->checksums = array_filter(
            $this->currentChecksums(),
            static fn (string $table) => !str_starts_with($table, Database::prefix() . 'supplyline_'),
            ARRAY_FILTER_USE_KEY,
        );
        foreach (array_keys($this->checksums) as $table) {
            $this->root->query("CREATE TABLE {$this->copy->name}.{$table} ENGINE = MyISAM SELECT * FROM {$table}");
        }
    }

    public function restore(): void
    {
        $this->root->autocommit(false);
        foreach ($this->currentChecksums() as $table => $checksum) {
            if ($checksum === ($this->checksums[$table] ?? '0')) {
                continue;
            }
            $rows = $this->root->query("SELECT COUNT(*) FROM {$table}")->fetch_column();
            $this->root->query($rows > self::MANY_ROWS ? "TRUNCATE {$table}" : "DELETE FROM {$table}");
            if (isset($this->checksums[$table])) {
                $this->root->query("INSERT INTO {$table} SELECT * FROM {$this->copy->name}.{$table}");
            }
        }
        $this->root->autocommit(true);
    }

    /** @return array<string, string> By table, except the record of migrations, which must stay true. */
    private function currentChecksums(): array
    {
        $tables = array_diff(
            $this->database->column("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'"),
            [Database::prefix() . 'supplyline_schema'],
        );
        $rows = $this->root->query('CHECKSUM TABLE ' . implode(', ', $tables))->fetch_all();

        return array_combine($tables, array_column($rows, 1));
    }
}
