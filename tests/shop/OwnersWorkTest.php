<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** A sync never overwrites what the owner has done. */
final class OwnersWorkTest extends SuppliedShopTestCase
{
    public function testTitleTextImageCategoriesAndSaleSurvive(): void
    {
        $this->listed();
        $work = [
            'name' => 'My title',
            'description' => 'My text',
            'image_id' => wp_insert_attachment(['post_mime_type' => 'image/png'], 'mine.png'),
            'category_ids' => [wp_insert_term('Mine', 'product_cat')['term_id']],
            'sale_price' => '24.00',
        ];
        $this->edit('A', $work);

        $this->supply(['A' => ['name' => 'New', 'description' => 'New', 'department' => 8, 'cost' => '22.00']]);
        $this->list();

        self::assertEquals($work, array_intersect_key($this->product('A')->get_data(), $work));
        self::assertSame('27.50', $this->product('A')->get_regular_price());
        $this->assertSells('A', '24.00', 10);
    }

    public function testARepriceThatWouldEraseASaleWaitsForItToEnd(): void
    {
        $this->listed();
        $this->edit('A', ['sale_price' => '23.00', 'date_on_sale_to' => $this->now + HOUR_IN_SECONDS]);

        $this->supply(['A' => ['cost' => '16.00']]);
        self::assertSame('25.00', $this->product('A')->get_regular_price());
        $this->assertSells('A', '23.00', 10);

        $this->pass(61);
        $this->sync();
        $this->assertSells('A', '20.00', 10);
    }

    public function testARepriceWaitsUntilAnOpenEndedSaleIsRemoved(): void
    {
        $this->listed();
        $this->edit('A', ['sale_price' => '23.00']);
        $this->supply(['A' => ['cost' => '16.00']]);

        $this->edit('A', ['sale_price' => '']);
        $this->publish();

        $this->assertSells('A', '20.00', 10);
    }

    public function testAScheduledSaleIsChargedOnlyBetweenItsDatesAcrossSyncs(): void
    {
        $this->listed();
        $dates = ['date_on_sale_from' => $this->now + 1800, 'date_on_sale_to' => $this->now + 3600];
        $this->edit('A', ['sale_price' => '24.90'] + $dates);

        foreach ([[0, '21.00', '26.25'], [30, '22.00', '24.90'], [30, '23.00', '28.75']] as [$minutes, $cost, $price]) {
            $this->pass($minutes);
            $this->supply(['A' => ['cost' => $cost]]);
            $this->assertSells('A', $price, 10);
        }
    }

    public function testAnEditedPriceIsLockedUntilReleased(): void
    {
        $id = $this->listed();
        $this->edit('A', ['regular_price' => '40.00']);

        $this->supply(['A' => ['cost' => '24.00', 'quantity' => 3]]);
        $this->assertSells('A', '40.00', 3);

        $this->engine()->releasePrices([$id]);
        $this->publish();
        $this->assertSells('A', '30.00', 3);
    }

    public function testAnOldStockFigureSavedByAnotherPluginIsCorrected(): void
    {
        $id = $this->listed();
        $this->supply(['A' => ['quantity' => 3]]);

        $this->edit('A', ['stock_quantity' => 10]);
        $this->publish();

        $this->assertSells('A', '25.00', 3);
        self::assertFalse($this->listing($id)['price_locked']);
    }
}
