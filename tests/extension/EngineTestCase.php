<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension;

use PHPUnit\Framework\TestCase;
use Supplyline\Engine;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Wait;

/** An engine on empty tables, both simulators, and a clock that moves only when told to. */
abstract class EngineTestCase extends TestCase
{
    use Refusals;

    protected const MINUTE = 60;
    protected const HOUR = 3600;

    protected static Database $database;
    protected static Rsr $rsr;
    protected static Lipseys $lipseys;

    protected Engine $engine;
    protected int $now = 1_750_000_000;

    public static function setUpBeforeClass(): void
    {
        self::$database ??= MariaDb::shared()->freshDatabase();
        self::$rsr ??= (new Rsr())->start();
        self::$lipseys ??= (new Lipseys())->start();
    }

    protected function setUp(): void
    {
        // Emptying the tables is much faster than creating them again.
        $connection = self::$database->connect();
        $connection->begin_transaction();
        $kept = [Database::prefixed('wp_supplyline_schema')];
        foreach (array_diff(self::$database->column('SHOW TABLES'), $kept) as $table) {
            $connection->query("DELETE FROM {$table}");
        }
        $connection->commit();
        self::$rsr->reset();
        self::$lipseys->reset();
        $this->advance(0);
        $this->engine = new Engine(self::$database->settings());
    }

    protected function tearDown(): void
    {
        MariaDb::shared()->resetGlobals();
    }

    protected function advance(int $seconds): void
    {
        MariaDb::shared()->setClock($this->now += $seconds);
    }

    /** Puts out a new edition of one of RSR's files, a second after whatever came before. */
    protected function publishFile(string $file, string|iterable $contents): void
    {
        $this->advance(1);
        self::$rsr->publish($file, $contents, $this->now);
    }

    protected function publishRsr(RsrCatalog $catalog): void
    {
        $this->publishFile(Rsr::CATALOG, $catalog->catalogFile());
        $this->publishFile(Rsr::QUANTITIES, $catalog->quantityFile());
    }

    protected function publishLipseys(LipseysCatalog $catalog): void
    {
        $this->advance(1);
        self::$lipseys->publishAll($catalog, $this->now + self::HOUR);
    }

    /** Publishes the feeds and adds the account, without a sync. */
    protected function addRsr(RsrCatalog $catalog, array $settings = []): void
    {
        $this->publishRsr($catalog);
        $this->publishFile(Rsr::DELETED, '');
        $this->engine->addSupplier('rsr', self::$rsr->settings($settings));
    }

    protected function addLipseys(LipseysCatalog $catalog, array $settings = []): void
    {
        $this->publishLipseys($catalog);
        $this->engine->addSupplier('lipseys', self::$lipseys->settings($settings));
    }

    protected function loadRsr(RsrCatalog $catalog, array $settings = []): void
    {
        $this->addRsr($catalog, $settings);
        self::assertOutcomes(['updated'], $this->sync(['supplier' => 'rsr']));
    }

    protected function loadLipseys(LipseysCatalog $catalog, array $settings = []): void
    {
        $this->addLipseys($catalog, $settings);
        self::assertOutcomes(['updated'], $this->sync(['supplier' => 'lipseys']));
    }

    /** @return array<string, array> The reports of a sync that ignores the schedule, by feed. */
    protected function sync(array $options = []): array
    {
        return $this->tick($options + ['force' => true]);
    }

    /** @return array<string, array> The reports of the feeds that were due, by feed. */
    protected function tick(array $options = []): array
    {
        return array_column($this->engine->sync($options)['feeds'], null, 'feed');
    }

    /** @return array<string, mixed> The offers, or one field of each, in SKU order. */
    protected function offers(?string $field = null): array
    {
        $offers = array_column($this->engine->offers(['limit' => 10_000])['rows'], $field, 'sku');
        ksort($offers, SORT_STRING);

        return $offers;
    }

    /** @return list<string> What the owner has been told since the last look. */
    protected function alerts(): array
    {
        $messages = $this->engine->claimMessages('alert', 100);
        $this->engine->finishMessages(array_column($messages, 'id'), []);

        return array_map(static fn (array $message) => implode(': ', $message['payload']), $messages);
    }

    protected function assertAlertedOnce(string $cause): void
    {
        $alerts = $this->alerts();
        self::assertCount(1, $alerts, implode("\n", $alerts));
        self::assertStringContainsString($cause, $alerts[0]);
    }

    /** Asserts that the archive has this catalog's SKUs, costs and quantities. */
    protected function assertArchiveHolds(RsrCatalog|LipseysCatalog $catalog): void
    {
        $figures = static fn (array $item) => "{$item['quantity']} at {$item['cost']}";
        $expected = array_map($figures, $catalog->items);
        ksort($expected, SORT_STRING);
        self::assertSame($expected, array_map($figures, $this->offers()));
    }

    /** @param list<string> $outcomes Each that occurs, once, in order. */
    protected static function assertOutcomes(array $outcomes, array $reports): void
    {
        $found = array_values(array_unique(array_column($reports, 'outcome')));
        self::assertSame($outcomes, $found, implode("\n", array_column($reports, 'message')));
    }

    /** Asserts the named fields and ignores the rest. */
    protected static function assertFields(array $expected, array $actual): void
    {
        self::assertSame($expected, array_replace($expected, array_intersect_key($actual, $expected)));
        self::assertSame([], array_diff_key($expected, $actual));
    }

    /** Runs code in another process, which has `$engine` and `$input`. */
    protected static function inAnotherProcess(string $code, array $input = []): Process
    {
        $prelude = '$engine = new Supplyline\Engine($input["config"]);';

        return Php::start($prelude . $code, $input + ['config' => self::$database->settings()]);
    }

    /** The server notices a closed socket a moment after the client has gone. */
    protected static function connectionsEnd(): bool
    {
        $root = MariaDb::shared()->root();
        $select = sprintf("SELECT 1 FROM information_schema.PROCESSLIST WHERE DB = '%s'", self::$database->name);

        return Wait::atMost(20, static fn () => $root->query($select)->num_rows === 0);
    }
}
