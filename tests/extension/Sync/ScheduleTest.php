<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class ScheduleTest extends EngineTestCase
{
    private const TICKS_A_DAY = 1440;

    public function testOverADayRsrQuantitiesAreUnder45SecondsBehindOnHalfTheLogins(): void
    {
        $this->loadRsr($catalog = RsrCatalog::of(['sku' => 'A', 'quantity' => 0]));
        self::$rsr->clearLog();
        $dice = new Dice('a day at RSR');
        $periods = [Rsr::QUANTITIES => 300, Rsr::CATALOG => 7200, Rsr::DELETED => 7200];
        $due = array_map(fn (int $period) => $this->now + $dice->between(1, $period), $periods);
        $editions = $delays = [];

        for ($tick = 1; $tick <= self::TICKS_A_DAY; $tick++) {
            $this->advance(self::MINUTE);
            foreach (array_filter($due, fn (int $time) => $time <= $this->now) as $file => $time) {
                // Each quantity file gives its own number as the quantity.
                self::$rsr->publish($file, match ($file) {
                    Rsr::QUANTITIES => sprintf("A,%07d\n", array_push($editions, $time)),
                    Rsr::CATALOG => $catalog->catalogFile(),
                    Rsr::DELETED => '',
                }, $time);
                $due[$file] += $periods[$file] + $dice->between(-45, 45);
            }
            $archived = $this->tick() === [] ? 0 : $this->offers('quantity')['A'];
            while (count($delays) < $archived) {
                $delays[] = $this->now - $editions[count($delays)];
            }
        }

        $behind = array_sum($delays) / count($delays);
        $figures = sprintf('%.1F s behind, %d logins', $behind, self::$rsr->logins());
        self::assertGreaterThanOrEqual(count($editions) - 1, count($delays));
        self::assertLessThan(45, $behind, $figures);
        self::assertLessThanOrEqual(self::TICKS_A_DAY / 2, self::$rsr->logins(), $figures);
        self::assertEqualsWithDelta(12, self::$rsr->downloads(Rsr::CATALOG), 1);
        self::assertSame([], $this->alerts());
    }

    public function testLipseysQuantitiesAreFetchedJustAfterNextUpdate(): void
    {
        $this->loadLipseys($catalog = LipseysCatalog::generate(2));
        foreach ([30, 47, 60] as $minutes) {
            self::$lipseys->publishAll($catalog, $this->now + $minutes * self::MINUTE);
            $this->sync();

            $this->advance(($minutes - 1) * self::MINUTE);
            self::assertSame([], $this->tick());
            $this->advance(3 * self::MINUTE);
            self::assertSame(['quantity'], array_keys($this->tick()));
        }
    }

    public function testLipseysCatalogIsFetchedEveryFourHours(): void
    {
        $this->loadLipseys(LipseysCatalog::generate(2));
        foreach ([1, 2] as $round) {
            $this->advance(4 * self::HOUR - self::MINUTE);
            self::assertArrayNotHasKey('catalog', $this->tick());
            $this->advance(2 * self::MINUTE);
            self::assertSame('updated', $this->tick()['catalog']['outcome']);
        }
    }

    public function testANextUpdateInThePastIsNotChasedOnEveryTick(): void
    {
        $this->addLipseys($catalog = LipseysCatalog::generate(2));
        self::$lipseys->publishAll($catalog, $this->now - self::HOUR);
        self::assertOutcomes(['updated'], $this->tick());

        $this->advance(5 * self::MINUTE);
        self::assertSame([], $this->tick());
    }

    public function testAfterARefusedLoginNoOtherFeedTriesThePasswordAgainSoon(): void
    {
        $this->loadLipseys(LipseysCatalog::generate(2));
        $this->advance(4 * self::HOUR - self::MINUTE);
        self::$lipseys->expireTokens();
        self::$lipseys->inject(Fault::LoginRefused);
        self::$lipseys->clearLog();

        foreach (range(1, 10) as $minute) {
            $this->tick();
            $this->advance(self::MINUTE);
        }

        self::assertSame(1, self::$lipseys->logins());
    }

    public function testANewPasswordIsTriedAtOnce(): void
    {
        $this->addRsr(RsrCatalog::generate(2), ['password' => 'mistyped']);
        $this->tick();

        $this->engine->updateSupplier('rsr', ['password' => Rsr::PASSWORD]);

        self::assertOutcomes(['updated'], $this->tick());
    }
}
