<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Database;

use Supplyline\DatabaseException;
use Supplyline\Engine;
use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;

final class TablesTest extends EngineTestCase
{
    private Database $own;

    protected function setUp(): void
    {
        parent::setUp();
        $this->own = MariaDb::shared()->freshDatabase();
        $this->engine = new Engine($this->own->settings(['prefix' => 'Shop2_']));
    }

    public function testEveryTableHasTheSitesPrefix(): void
    {
        $this->loadRsr($catalog = RsrCatalog::generate(3));

        $this->assertArchiveHolds($catalog);
        self::assertSame([], preg_grep('/^Shop2_supplyline_/', $this->own->column('SHOW TABLES'), PREG_GREP_INVERT));
    }

    public function testAMigrationThatWasCutOffIsFinishedAndLosesNothing(): void
    {
        $this->engine->addRule(['markup' => 10]);
        $tables = $this->own->column('SHOW TABLES');
        $this->own->query('DROP TABLE Shop2_supplyline_inbox, Shop2_supplyline_outbox');
        $this->own->query('DELETE FROM Shop2_supplyline_schema');

        self::assertCount(1, $this->engine->rules());
        self::assertSame($tables, $this->own->column('SHOW TABLES'));
    }

    public function testSeveralProcessesCanBeTheFirst(): void
    {
        $start = fn () => self::inAnotherProcess('$engine->addRule(["markup" => 1]);', [
            'config' => $this->own->settings(['prefix' => 'Shop2_']),
        ]);

        foreach ([$start(), $start(), $start()] as $process) {
            $process->wait()->orFail();
        }

        self::assertCount(3, $this->engine->rules());
    }

    public function testTablesOfANewerFormatAreRefused(): void
    {
        $this->engine->status();
        $this->own->query('INSERT INTO Shop2_supplyline_schema VALUES (999)');

        self::assertRefused(DatabaseException::class, 'upgrade', $this->engine->status(...));
    }
}
