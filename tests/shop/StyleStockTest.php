<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** How a listed style's stock is kept true. */
final class StyleStockTest extends SuppliedShopTestCase
{
    use Styles;

    protected function setUp(): void
    {
        parent::setUp();
        $this->supplyStyles(PromoStandardsCatalog::style('TEE')->withStyle('CAP')->withStyle('UNLISTED'));
        $this->list(['style' => 'TEE']);
        $this->list(['style' => 'CAP']);
    }

    public function testEveryCheckoutCountsLiveAndAnUnknownQuantityStopsNone(): void
    {
        self::assertSame([], $this->shortages('TEE-RED-M', 5));
        self::promo()->warehouse()->set('TEE-RED-M', 4);
        self::assertSame([4], $this->shortages('TEE-RED-M', 5));

        self::promo()->publish($this->styles->restyled('TEE', ['counted' => false]));
        self::assertSame([], $this->shortages('TEE-RED-M', 5));
    }

    public function testAMuchSmallerListNamesTheListedStylesThatItLacks(): void
    {
        // This one is withdrawn first.
        $this->list(['style' => 'UNLISTED']);
        $styles = PromoStandardsCatalog::style('TEE')->withStyle('CAP');
        $this->supplyStyles(array_reduce(range('A', 'L'), fn ($all, $id) => $all->withStyle($id), $styles));
        self::promo()->publish(PromoStandardsCatalog::style('TEE'));

        [$feed] = $this->engine()->sync(['force' => true, 'feed' => 'product'])['feeds'];

        self::assertStringEndsWith('It lacks 1 that you have listed: CAP', $feed['message']);
    }

    public function testACheckoutBeginsNoCallThatItHasNoTimeFor(): void
    {
        $this->engine()->updateSupplier('promo', ['pace' => '2']);
        $before = count(self::promo()->requests());
        sleep(2);
        $line = fn (string $sku) => ['product_id' => $this->product($sku)->get_id(), 'quantity' => 1];
        self::assertSame([], $this->engine()->checkStock([$line('TEE-RED-M'), $line('CAP-RED-M')]));
        self::assertCount($before + 1, self::promo()->requests());
    }

    public function testListedStylesAreCountedOnScheduleAndOneThatCannotBeGoesOffSale(): void
    {
        self::promo()->warehouse()->set('TEE-RED-M', 7);
        self::promo()->inject(Fault::EmptyReply, only: PromoStandards::about(PromoStandards::INVENTORY, 'CAP'));
        $before = count(self::promo()->requests());
        $this->tickAfter(241);
        self::assertNotContains('UNLISTED', array_column(array_slice(self::promo()->requests(), $before), 'style'));
        $this->assertSells('TEE-RED-M', '6.25', 7);
        $this->assertSells('CAP-RED-M', '6.25', 100);

        $this->tickAfter(21 * 60);
        $this->assertSells('TEE-RED-M', '6.25', 7);
        $this->assertSells('CAP-RED-M', '6.25', 0);
        self::assertStringContainsString('not being sold: CAP', implode(array_column($this->alerts(), 'message')));

        self::promo()->clearFaults();
        $this->tickAfter(6 * 60);
        $this->assertSells('CAP-RED-M', '6.25', 100);
    }

    private function shortages(string $sku, int $quantity): array
    {
        $cart = [['product_id' => $this->product($sku)->get_id(), 'quantity' => $quantity]];

        return array_column($this->engine()->checkStock($cart), 'available');
    }

    private function tickAfter(int $minutes): void
    {
        $this->pass($minutes);
        $this->engine()->sync(['supplier' => 'promo']);
        $this->deliver();
    }
}
