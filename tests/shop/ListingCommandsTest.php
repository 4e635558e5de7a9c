<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** `wp supplyline listing` and `rule`. */
final class ListingCommandsTest extends SuppliedShopTestCase
{
    use Commands;

    public function testAddNeedsAFilterAndItsDryRunMakesNothing(): void
    {
        $this->supply(['A' => [], 'B' => ['quantity' => 0]]);

        $this->assertRefused('listing add', '--all');
        $planned = $this->rows('listing add --in-stock --standing --dry-run');
        self::assertSame(['A' => '25.00'], array_column($planned, 'price', 'sku'));
        self::assertSame([[], []], [$this->skus(), $this->engine()->standingRules()]);

        $this->succeeds('listing add --in-stock --standing');
        self::assertSame(['A'], $this->skus());
        [$rule] = $this->rows('listing standing list');
        $this->succeeds("listing standing remove {$rule['id']}");
        self::assertSame([], $this->engine()->standingRules());
    }

    public function testAddPrintsOnlyTheFormatAskedFor(): void
    {
        $this->supply(['A' => []]);

        self::assertJson($this->succeeds('listing add --all --format=json'));
    }

    public function testANegatedFlagDoesNotListEverything(): void
    {
        $this->supply(['A' => []]);

        $this->command('listing add --no-in-stock');

        self::assertSame([], $this->skus());
    }

    public function testAProductIsLinkedReleasedLockedCountedAndRemoved(): void
    {
        $id = $this->ownProduct(['sku' => 'A', 'regular_price' => '15.00']);
        $this->supply(['A' => []]);

        self::assertSame([$id], array_column($this->rows('listing link'), 'product_id'));
        self::assertSame([['unmet_floor' => '20.91']], $this->rows('listing list --under-floor --fields=unmet_floor'));
        $steps = [
            "confirm {$id}" => ['15.00', 10],
            "release {$id}" => ['25.00', 10],
            "shelf {$id} 2" => ['25.00', 12],
        ];
        foreach ($steps as $words => [$price, $stock]) {
            $this->succeeds("listing {$words}");
            $this->assertSells('A', $price, $stock, $words);
        }
        $this->succeeds("listing lock {$id}");
        self::assertTrue($this->listing($id)['price_locked']);
        $this->succeeds("listing remove {$id}");
        $this->assertSells('A', '25.00', 2);
        $this->assertRefused("listing lock {$id}", 'not listed');
        $this->assertRefused('listing lock first', 'whole number');
    }

    public function testARuleRepricesTheShopUntilItIsRemoved(): void
    {
        $this->listed();

        $this->succeeds('rule add --supplier=rsr --markup=50 --ending=.99 --buffer=2');
        $this->assertSells('A', '30.99', 8);

        $this->succeeds('rule remove ' . $this->rows('rule list')[0]['id']);
        $this->assertSells('A', '25.00', 10);
        $this->assertRefused('rule add --supplier=rsr', 'needs an effect');
    }

    public function testASlipIsNamed(): void
    {
        $this->listed();

        $this->assertRefused('rule add --markup=10 --category=', 'cannot be blank');
        $this->assertRefused('order list --order=None', '"None" is not a whole number');
        foreach (['rule add --markup=10 --product=99999', 'listing link 99999', 'shipping check 99999'] as $words) {
            $this->assertRefused($words, 'There is no product 99999');
        }
        self::assertStringContainsString('spelling', $this->command('rule add --markup=10 --brand=Nope')->stderr);
        self::assertStringContainsString('No item', $this->command('listing add --sku=nope')->stderr);
    }
}
