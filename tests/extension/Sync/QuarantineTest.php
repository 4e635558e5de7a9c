<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class QuarantineTest extends EngineTestCase
{
    /**
     * @testWith ["0.00"]
     *           ["2.00"]
     *           ["200.00"]
     */
    public function testAZeroOrWildCostIsHeldForThatOfferAloneUntilItIsCorrected(string $cost): void
    {
        $this->loadRsr(self::costing('20.00', '20.00'));

        $this->syncCosts($cost, '22.00');
        $this->syncCosts($cost, '23.00');
        self::assertSame(['A' => '20.00', 'B' => '23.00'], $this->offers('cost'));
        self::assertSame(['A' => $cost], array_column($this->engine->quarantined(), 'new_cost', 'sku'));
        $this->assertAlertedOnce('quarantine');

        $this->syncCosts('21.00', '23.00');
        self::assertSame('21.00', $this->offers('cost')['A']);
        self::assertSame([], $this->engine->quarantined());
    }

    public function testAnAcceptedCostIsUsedAndIsWhatTheNextIsComparedWith(): void
    {
        $this->loadRsr(self::costing('20.00', '20.00'));
        $this->syncCosts('200.00', '300.00');

        self::assertSame(1, $this->engine->acceptQuarantined(['sku' => 'A']));
        self::assertSame(['A' => '200.00', 'B' => '20.00'], $this->offers('cost'));

        $this->syncCosts('210.00', '300.00');
        self::assertSame(['A' => '210.00', 'B' => '20.00'], $this->offers('cost'));
    }

    public function testAnOfferThatArrivesAtNoCostIsNeverSold(): void
    {
        $this->loadRsr(self::costing('0.00', '20.00'));

        self::assertSame(0, $this->engine->acceptQuarantined());
        self::assertFields(['price' => null, 'stock' => 0], $this->offers()['A']);
    }

    public function testTheQuantityOfAnOfferInQuarantineStillFollowsItsFeed(): void
    {
        $this->loadLipseys($catalog = LipseysCatalog::of(['sku' => 'A']));

        $this->publishLipseys($catalog->with('A', ['cost' => '2.00', 'quantity' => 4]));
        $this->sync();

        self::assertFields(['cost' => '20.00', 'quantity' => 4], $this->offers()['A']);
    }

    private function syncCosts(string $a, string $b): void
    {
        $this->publishRsr(self::costing($a, $b));
        $this->sync();
    }

    private static function costing(string $a, string $b): RsrCatalog
    {
        return RsrCatalog::of(['sku' => 'A', 'cost' => $a], ['sku' => 'B', 'cost' => $b]);
    }
}
