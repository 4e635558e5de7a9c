<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class FreshnessTest extends EngineTestCase
{
    public function testACatalogFetchedLaterDoesNotOverwriteNewerQuantities(): void
    {
        $this->loadRsr($catalog = RsrCatalog::of(['sku' => 'A', 'quantity' => 3]));

        $this->advance(self::HOUR);
        $this->publishFile(Rsr::CATALOG, $catalog->with('A', ['quantity' => 9, 'cost' => '21.00'])->catalogFile());
        $this->sync();

        self::assertFields(['quantity' => 3, 'cost' => '21.00'], $this->offers()['A']);
    }

    public function testACatalogWinsOverOlderQuantitiesUntilTheyAreRepeated(): void
    {
        $this->loadRsr($catalog = RsrCatalog::of(['sku' => 'A', 'quantity' => 3]), ['stale_after' => 600]);

        $this->advance(3 * self::HOUR);
        $this->publishFile(Rsr::CATALOG, $catalog->with('A', ['quantity' => 9])->catalogFile());
        $this->sync();
        self::assertSame(['A' => 9], $this->offers('quantity'));

        $this->publishFile(Rsr::QUANTITIES, $catalog->quantityFile());
        $this->sync();
        self::assertSame(['A' => 3], $this->offers('quantity'));
    }

    public function testLipseysCatalogDoesNotOverwriteANewerPrice(): void
    {
        $this->loadLipseys($catalog = LipseysCatalog::of(['sku' => 'A', 'cost' => '20.00']));

        $this->advance(self::HOUR);
        self::$lipseys->publishCatalog($catalog->with('A', ['cost' => '25.00', 'name' => 'NEW'])->catalogItems());
        $this->sync(['feed' => 'catalog']);

        self::assertFields(['cost' => '20.00', 'name' => 'NEW'], $this->offers()['A']);
    }

    public function testASilentFeedStopsSalesAndTellsTheOwnerOnceUntilItSpeaks(): void
    {
        $this->loadRsr($catalog = RsrCatalog::of(['sku' => 'A']), ['stale_after' => 30]);
        $this->advance(29 * self::MINUTE);
        $this->sync();
        self::assertSame(['A' => 10], $this->offers('stock'));

        $this->advance(2 * self::MINUTE);
        $this->sync();
        $this->sync();
        self::assertSame(['A' => 0], $this->offers('stock'));
        $this->assertAlertedOnce('stale');

        $this->publishRsr($catalog);
        $this->sync();
        self::assertSame(['A' => 10], $this->offers('stock'));
        self::assertSame([], $this->engine->status()['problems']);
    }

    public function testAnOldEditionThatLipseysKeepsServingGoesStale(): void
    {
        $this->loadLipseys(LipseysCatalog::of(['sku' => 'A']));

        foreach (range(1, 6) as $hour) {
            $this->advance(self::HOUR + self::MINUTE);
            $this->sync();
        }

        self::assertSame(['A' => 0], $this->offers('stock'));
        $this->assertAlertedOnce('stale');
    }
}
