<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;

/** What is done differently past a size. The listings are rows alone, since making their products would take a minute. */
final class LargeShopTest extends SuppliedShopTestCase
{
    use Desk;
    use Uploads;

    public function testCountsAreKeptForAWhileAndALongSearchIsCarriedOn(): void
    {
        $this->upload('alder', implode([...Spreadsheet::longPriceList(50_010, 10)]), ['ffl_required' => 'no']);
        $database = self::$shop->database;
        $last = $database->query('SELECT item, sku FROM wp_supplyline_offers ORDER BY item DESC LIMIT 1')[0];
        $database->query(<<<SQL
            INSERT INTO wp_supplyline_listings (product_id, item, listed_at, last_stock)
            SELECT 1e6 + ROW_NUMBER() OVER (), item, 0, 0 FROM wp_supplyline_offers WHERE item <> '{$last['item']}'
            SQL);

        $first = $this->engine()->offers(['listed' => false]);
        $second = $this->engine()->offers(['listed' => false, 'after' => $first['next']]);
        self::assertSame([], $first['rows']);
        self::assertSame([[$last['sku']], null], [array_column($second['rows'], 'sku'), $second['next']]);

        self::assertSame([], $this->engine()->status()['about']);
        $database->query('UPDATE wp_supplyline_offers SET ffl_required = 1 LIMIT 2');
        self::assertSame([], $this->engine()->status()['about']);
        self::assertSame(['dealer_list', 'states'], $this->engine()->status(['max_age' => 0])['about']);
        self::assertStringContainsString('Upload the list', self::words($this->screen('overview')));
    }
}
