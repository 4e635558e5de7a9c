<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\Spreadsheet;

/** The owner has confirmed no states, so ammunition sells only while RSR's restrictions speak for it. */
final class RestrictionsTest extends EngineTestCase
{
    private const FEED = ['supplier' => 'rsr', 'feed' => 'restrictions'];
    private const NOT_TO_TEXAS = "CASE;\"ALL\";TX;S;Y\n";

    private RsrCatalog $catalog;

    protected function setUp(): void
    {
        parent::setUp();
        $this->catalog = RsrCatalog::of(
            ['sku' => 'CASE'],
            ['sku' => 'AMMO', 'department' => 18, 'restricted_states' => ['CA']],
        );
        $this->loadRsr($this->catalog);
    }

    public function testOnlyWhatChangedIsMergedInWhateverOrderItComes(): void
    {
        $lines = [self::NOT_TO_TEXAS, "AMMO;\"ALL\";TX;S;A\n", "CASE;\"ALL\";NY;S;Y\n", "GONE;\"ALL\";TX;S;Y\n"];
        self::assertFields(['rows' => 4, 'changed' => 3], $this->load(implode($lines)));
        self::assertSame(['restricted', 'permit'], [$this->reasons('CASE'), $this->reasons('AMMO')]);

        self::assertFields(['changed' => 0, 'removed' => 0], $this->load(implode(array_reverse($lines))));

        self::assertFields(['changed' => 1, 'removed' => 1], $this->load($lines[2] . $lines[3]));
        self::assertSame(['', ''], [$this->reasons('CASE'), $this->reasons('AMMO')]);
    }

    public function testWithoutTheFileOrdinaryGoodsSellAndNoOthersAreSpokenFor(): void
    {
        self::assertSame(['', 'unconfirmed'], [$this->reasons('CASE'), $this->reasons('AMMO')]);
        self::assertSame('the supplier has no such file', $this->sync(self::FEED)['restrictions']['message']);
        self::assertSame([], $this->alerts());

        $this->passDays(4);
        $this->assertAlertedOnce('The restrictions feed of rsr has had nothing new');
    }

    public function testStaleRestrictionsStillBindButSpeakForNothing(): void
    {
        $this->load(self::NOT_TO_TEXAS);
        $this->passDays(2);
        self::assertSame('', $this->reasons('AMMO'));

        $this->passDays(2);
        self::assertSame(['restricted', 'unconfirmed'], [$this->reasons('CASE'), $this->reasons('AMMO')]);
        self::assertStringContainsString('states that you have confirmed', $this->engine->status()['problems'][0]);
        self::assertSame([null, null], array_values($this->offers('unbuyable')));
    }

    public function testAFileThatLostLinesButNoSkuIsRefused(): void
    {
        $rounds = [...RsrCatalog::restrictionsStream(20)];
        $this->load(implode($rounds) . self::NOT_TO_TEXAS);

        self::assertSame('refused', $this->load(implode(array_slice($rounds, 0, 12)))['outcome']);
        $this->assertAlertedOnce('much smaller');
        self::assertSame('restricted', $this->reasons('CASE'));
    }

    public function testAFileThatGoesMissingFailsAndChangesNothing(): void
    {
        $this->load(self::NOT_TO_TEXAS);
        self::$rsr->inject(Fault::Missing, only: Rsr::RESTRICTIONS);

        self::assertOutcomes(['unchanged', 'failed'], $this->sync());
        self::assertSame('restricted', $this->reasons('CASE'));
    }

    public function testAHalfMergedFirstEditionSpeaksForNothing(): void
    {
        $others = array_map(static fn (int $number) => "S{$number};\"ALL\";NY;S;Y\n", range(1, 10_001));
        $this->publishFile(Rsr::RESTRICTIONS, [...$others, "AMMO;\"ALL\";TX;S;Y\n"]);
        self::$database->query("
            CREATE TRIGGER last_slice BEFORE INSERT ON wp_supplyline_restrictions FOR EACH ROW
            IF NEW.sku = 'AMMO' THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'disk full'; END IF");
        try {
            self::assertOutcomes(['failed'], $this->sync(self::FEED));
        } finally {
            self::$database->query('DROP TRIGGER last_slice');
        }
        self::assertGreaterThan(0, self::$database->value('SELECT COUNT(*) FROM wp_supplyline_restrictions'));
        self::assertSame('unconfirmed', $this->reasons('AMMO'));

        self::assertOutcomes(['updated'], $this->sync(self::FEED));
        self::assertSame('restricted', $this->reasons('AMMO'));
    }

    public function testOneSkuMayHaveThousands(): void
    {
        $towns = array_map(static fn (int $number) => "CASE;\"TOWN {$number}\";NY;C;Y\n", range(1, 5000));

        self::assertFields(['outcome' => 'updated', 'rows' => 5001], $this->load(implode($towns) . self::NOT_TO_TEXAS));
        self::assertSame('restricted', $this->reasons('CASE'));
    }

    public function testAnAccountFromBeforeTheFeedGainsIt(): void
    {
        self::$database->query("DELETE FROM wp_supplyline_feeds WHERE name = 'restrictions'");
        $this->publishFile(Rsr::RESTRICTIONS, self::NOT_TO_TEXAS);

        self::assertSame('updated', $this->tick()['restrictions']['outcome']);
        self::assertSame('restricted', $this->reasons('CASE'));
    }

    public function testASavedFileStandsInForADownload(): void
    {
        $file = ['file' => Spreadsheet::save(self::NOT_TO_TEXAS), 'as_of' => $this->now];

        self::assertOutcomes(['updated'], $this->sync(self::FEED + $file));
        self::assertSame('restricted', $this->reasons('CASE'));
    }

    private function load(string $contents): array
    {
        $this->publishFile(Rsr::RESTRICTIONS, $contents);

        return $this->sync(self::FEED)['restrictions'];
    }

    /** The catalog and quantities stay fresh. */
    private function passDays(int $days): void
    {
        $this->advance($days * 24 * self::HOUR);
        $this->publishRsr($this->catalog);
        $this->sync();
    }

    /** What stands between a SKU and a buyer in Austin. */
    private function reasons(string $sku): string
    {
        [$line] = $this->engine->checkCart([
            'lines' => [['supplier' => 'rsr', 'sku' => $sku]],
            'address' => ['city' => 'Austin', 'state' => 'TX', 'zip' => '78701'],
        ])['lines'];

        return implode(' ', array_column([...$line['problems'], ...$line['blocks'], ...$line['holds']], 'code'));
    }
}
