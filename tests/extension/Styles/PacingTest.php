<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Styles;

use DateTimeImmutable;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Support\Wait;

final class PacingTest extends StyleTestCase
{
    public function testFourProcessesTakeTurns(): void
    {
        $this->openPromo(PromoStandardsCatalog::grid(4, 1, 1), ['pace' => '0.1']);
        foreach (range(1, 6) as $id) {
            $this->save(['ST0001-NAVY-S' => 1], ['id' => $id], '99.00');
        }
        self::$promo->slowDown(0.05, only: PromoStandards::INVENTORY);
        $work = '$engine->sync(["force" => true]); $engine->dispatch(); $engine->sync(["force" => true]);';
        $workers = array_map(static fn () => self::inAnotherProcess($work), range(1, 4));
        foreach ($workers as $worker) {
            self::assertSame('', $worker->wait()->stderr);
        }
        self::assertCount(6, self::$promo->books()->orders());
        self::assertSame([], self::$promo->violations(0.1));
    }

    public function testCallsAreASecondApartByDefault(): void
    {
        $this->addPromo(null, ['pace' => ''] + PromoStandards::lacking('media', 'pricing'));
        $this->tick();
        self::assertCount(3, self::$promo->requests());
        self::assertSame([], self::$promo->violations(1));
    }

    public function testAnOrderGoesAheadOfACrawl(): void
    {
        $this->openPromo(null, ['pace' => '0.5']);
        self::$promo->publish(PromoStandardsCatalog::grid(40)->withStyle('TEE'));
        $before = count(self::$promo->requests());
        $crawler = self::inAnotherProcess('$engine->sync(["force" => true]);');
        Wait::until(static fn () => count(self::$promo->requests()) > $before + 3, 'the crawl to begin');
        $this->order(['TEE-RED-M' => 1]);
        $crawler->kill();

        $requests = array_reverse(self::$promo->requests());
        $sent = array_search(PromoStandards::SEND_PO, array_column($requests, 'call'), true);
        self::assertFields(['call' => PromoStandards::INVENTORY, 'style' => 'TEE'], $requests[$sent + 1]);
        self::assertSame([], self::$promo->violations(0.5));
    }

    /**
     * @testWith [429, false]
     *           [429, true]
     *           [503, false]
     */
    public function testRetryAfterStopsEveryCall(int $status, bool $isDate): void
    {
        $this->openPromo();
        self::$promo->throttle($isDate ? new DateTimeImmutable('+10 minutes') : 600, 1, status: $status);
        self::assertCount(1, self::callsDuring($this->sync(...)));
        $this->sleep(9);
        self::assertSame([], self::callsDuring(function (): void {
            $this->sync();
            $this->order(['TEE-RED-M' => 1]);
        }));
        $this->assertStates('queued');
        $this->wait(4, 2);
        $this->assertStates('placed');
    }

    public function testAFailedReadIsTriedAgainAfterTwoSeconds(): void
    {
        $this->addPromo();
        self::$promo->inject(Fault::ServerError, 1, PromoStandards::PRODUCT);
        self::assertOutcomes(['updated'], $this->tick());
        [$first, $second] = self::$promo->requests(PromoStandards::PRODUCT);
        self::assertGreaterThanOrEqual(2, $second['start'] - $first['end']);
    }

    public function testADailyLimitPausesItsServiceAndKeepsATenthForOrders(): void
    {
        $this->openPromo(PromoStandardsCatalog::grid(12, 1, 1), ['daily_limits' => 'inventory=10']);
        self::assertCount(9, self::$promo->requests(PromoStandards::INVENTORY));
        self::assertCount(12, array_filter($this->offers('cost')));
        $this->order(['ST0001-NAVY-S' => 1], price: '99.00');
        $this->order(['ST0001-NAVY-S' => 1], ['id' => 2], '99.00');
        $this->assertStates('placed', 'placed');
        self::assertCount(10, self::$promo->requests(PromoStandards::INVENTORY));

        $this->sleep(23 * 60);
        self::assertSame([], self::callsDuring($this->tick(...)));
        $this->sleep(2 * 60);
        $this->tick();
        self::assertCount(12, array_filter($this->offers('quantity')));
    }

    public function testATotalLimitCountsEveryService(): void
    {
        $this->addPromo(PromoStandardsCatalog::grid(12, 1, 1), ['daily_limits' => 'total=20']);
        $this->tick();
        self::assertCount(18, self::$promo->requests());
    }
}
