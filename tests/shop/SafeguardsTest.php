<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\InputException;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** When supplier stock comes off sale, and how the owner hears of it. */
final class SafeguardsTest extends SuppliedShopTestCase
{
    /**
     * @testWith ["regular_price"]
     *           ["sale_price"]
     */
    public function testAFloorThatPassesTheOwnersPriceStopsSupplierStockUntilConfirmed(string $price): void
    {
        $id = $this->listed();
        $this->engine()->countShelf($id, 2);
        $this->edit('A', [$price => '22.00']);

        $this->supply(['A' => ['cost' => '21.50']]);
        $this->supply();
        $this->assertSells('A', '22.00', 2);
        self::assertCount(1, $this->alerts());

        $this->engine()->confirmPrices([$id]);
        $this->supply();
        $this->assertSells('A', '22.00', 12);

        $this->supply(['A' => ['cost' => '23.00']]);
        $this->assertSells('A', '22.00', 2);
    }

    public function testTheFloorIsTheHighestMapAmongTheOffers(): void
    {
        $this->listed();

        $this->lipseysPublishes(['upc' => Goods::upc('A'), 'cost' => '26.00', 'map' => '33.00', 'quantity' => 0]);
        $this->sync();

        $this->assertSells('A', '33.00', 10);
    }

    /**
     * @testWith ["yes"]
     *           ["notify"]
     */
    public function testBackordersDoNotSellSupplierStockUnderTheFloor(string $backorders): void
    {
        $this->listed();
        $this->edit('A', ['regular_price' => '22.00', 'backorders' => $backorders]);

        $this->supply(['A' => ['cost' => '30.00']]);

        self::assertFalse($this->product('A')->is_in_stock(), 'A shopper can still buy it at a loss.');
    }

    public function testASilentFeedTakesItsStockOffSaleAndEmailsOnce(): void
    {
        $this->engine()->countShelf($this->listed(), 2);

        $this->pass(121);
        $this->runCron();
        $this->pass(30);
        $this->runCron();

        $this->assertShopperSees('A', '25.00', 2);
        self::assertSame(['owner@example.com'], array_column($this->alerts(), 'to'));
        self::assertStringContainsString('quantity feed of rsr', $this->alerts()[0]['message']);

        $this->supply();
        $this->assertShopperSees('A', '25.00', 12);
    }

    public function testAnAlertOutlastsAnHourWithoutMail(): void
    {
        $this->listed();
        add_filter('pre_wp_mail', '__return_false', 99);
        $this->pass(121);
        for ($attempt = 0; $attempt < 6; $attempt++) {
            $this->sync();
            $this->pass(10);
        }
        remove_filter('pre_wp_mail', '__return_false', 99);
        self::$shop->clearLogs();

        $this->sync();

        self::assertCount(1, $this->alerts());
    }

    public function testABadFeedLeavesTheShopAloneAndTellsTheOwnerWhy(): void
    {
        $this->listed();
        $this->pass(20);
        self::rsr()->publish(Rsr::QUANTITIES, "<html>Down for maintenance</html>\n", $this->now - 10);

        $this->runCron();

        $this->assertShopperSees('A', '25.00', 10);
        self::assertStringContainsString('HTML', $this->alerts()[0]['message']);
    }

    public function testAShopInAnotherCurrencyListsNothing(): void
    {
        $this->supply(['A' => []]);
        update_option('woocommerce_currency', 'JPY');

        $this->expectException(InputException::class);
        $this->expectExceptionMessage('currency');
        $this->list();
    }

    public function testAShopThatChangesCurrencyStopsSellingSupplierStockUntilItChangesBack(): void
    {
        $this->listed();

        update_option('woocommerce_currency', 'JPY');
        $this->supply();
        self::assertStringContainsString('currency', implode($this->engine()->status()['problems']));
        $this->assertSells('A', '25.00', 0);

        update_option('woocommerce_currency', 'USD');
        $this->supply();
        $this->assertSells('A', '25.00', 10);
    }
}
