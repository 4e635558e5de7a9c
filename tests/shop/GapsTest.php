<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;
use Supplyline\Tests\Support\Folder;
use WC_Product_Variable;
use WC_Product_Variation;

/** The lookup and the sweep, against WooCommerce's own menu. */
final class GapsTest extends SuppliedShopTestCase
{
    use Commands;
    use Uploads;

    private const REASONS = [
        'DRAFT' => 'draft',
        'HIDDEN' => 'hidden',
        'NEW' => 'never_listed',
        'OUT' => 'out_of_stock',
        'PRIVATE' => 'private',
        'TRASHED' => 'removed',
    ];

    public function testEachGapSaysWhyItIsOne(): void
    {
        $this->stockOneOfEachKind();

        self::assertSame([$this->product('SHOWN')->get_id()], $this->engine()->stockGaps('Main')['menu']);
        self::assertSame(self::REASONS, $this->reasons());
        self::assertSame(['HIDDEN' => 'hidden'], $this->reasons(['why' => 'hidden']));
    }

    public function testAPageThatRunsOutOfTimeIsCarriedOnWithNoGapLost(): void
    {
        $rows = array_map(static fn (int $n) => ['Main', "S{$n}", 1], range(1, 1200));
        $this->storesReport(...array_slice($rows, 3));
        $this->list();
        $this->storesReport(...$rows);

        foreach ([['limit' => 5], ['limit' => 5, 'search' => 'S']] as $options) {
            [$skus, $pages, $page] = [[], 0, ['next' => null]];
            do {
                $page = $this->engine()->gaps('Main', ['budget' => 0, 'after' => $page['next']] + $options);
                [$skus, $pages] = [[...$skus, ...array_column($page['rows'], 'sku')], $pages + 1];
            } while ($page['next'] !== null);

            self::assertEqualsCanonicalizing(['S1', 'S2', 'S3'], $skus);
            self::assertSame(3, $pages);
        }
    }

    public function testACallersMenuOfProductIdsTakesThePlaceOfWooCommerces(): void
    {
        $this->stockOneOfEachKind();

        $reasons = $this->reasons(['menu' => [$this->product('HIDDEN')->get_id()]]);

        self::assertEquals(array_diff(self::REASONS, ['hidden']) + ['SHOWN' => 'not_on_menu'], $reasons);
    }

    public function testAProductOfTheOwnersCountsWhetherOrNotItIsLinked(): void
    {
        $this->storesReport(['Main', 'BY-SKU', 1], ['Main', 'BY-UPC', 1]);
        $this->ownProduct(['sku' => 'BY-SKU']);
        $this->ownProduct(['sku' => 'OURS', 'global_unique_id' => Goods::upc('BY-UPC'), 'status' => 'draft']);

        self::assertSame(['BY-UPC' => 'draft'], $this->reasons());
    }

    public function testAVariationIsOnTheMenuOnlyWhileItIsInStockAndItsParentIsShown(): void
    {
        $this->storesReport(['Main', 'SMALL', 1]);
        $parent = new WC_Product_Variable();
        $parent->set_props(['name' => 'Shirt', 'sku' => 'SHIRT']);
        $variation = new WC_Product_Variation();
        $variation->set_props(['parent_id' => $parent->save(), 'sku' => 'SMALL', 'regular_price' => '30.00']);
        $variation->save();
        WC_Product_Variable::sync($parent->get_id());
        self::assertSame([], $this->reasons());

        $large = new WC_Product_Variation();
        $large->set_props(['parent_id' => $parent->get_id(), 'regular_price' => '30.00']);
        $large->save();
        $this->edit('SMALL', ['stock_status' => 'outofstock']);
        self::assertSame(['SMALL' => 'out_of_stock'], $this->reasons());

        $this->edit('SHIRT', ['catalog_visibility' => 'hidden']);

        [$gap] = $this->engine()->stockGaps('Main')['gaps'];
        self::assertSame(['hidden', $parent->get_id()], [$gap['why'], $gap['product_id']]);
    }

    public function testWithoutTheArchiveTheAnswerIsWooCommercesMenu(): void
    {
        $shown = $this->ownProduct(['sku' => 'SHOWN']);

        $answer = $this->engine()->stockGaps('Main');

        self::assertSame([[$shown], []], [$answer['menu'], $answer['gaps']]);
        $this->assertRefused('gaps Main', 'the archive has none yet');
    }

    public function testAnArchiveOfALaterReleaseLeavesWooCommercesMenu(): void
    {
        $shown = $this->ownProduct(['sku' => 'SHOWN']);
        $this->storesReport(['Main', 'NEW', 1]);
        self::$shop->database->query('INSERT INTO wp_supplyline_schema VALUES (99)');

        try {
            $answer = $this->engine()->stockGaps('Main');
        } finally {
            self::$shop->database->query('DELETE FROM wp_supplyline_schema WHERE version = 99');
        }

        self::assertSame([[$shown], []], [$answer['menu'], $answer['gaps']]);
        self::assertStringContainsString('format 99', $answer['reason']);
    }

    public function testOneCommandListsOrPublishesTheChosenGaps(): void
    {
        $this->stockOneOfEachKind();

        $this->succeeds('gaps Main --list --publish --dry-run');
        self::assertSame(self::REASONS, $this->reasons());

        self::assertStringContainsString('made: 0. Published: 1.', $this->succeeds('gaps Main --publish --sku=DRAFT'));
        self::assertStringContainsString('made: 1. Published: 2.', $this->succeeds('gaps Main --list --publish'));

        self::assertSame(['OUT' => 'out_of_stock', 'TRASHED' => 'removed'], $this->reasons());
        $this->assertShopperSees('NEW', '22.50', 3);
    }

    public function testAHiddenProductThatHasJustSoldOutIsStillSwept(): void
    {
        $this->listed('A');
        $this->edit('A', ['catalog_visibility' => 'hidden']);
        $this->storesReport(['Main', 'A', 9]);
        $this->storesReport(['Main', 'A', 0]);

        self::assertSame(
            [['sku' => 'A', 'suggested' => 5, 'supplier' => 'rsr', 'cost' => '20.00', 'off_menu' => 'hidden']],
            $this->rows('sweep --fields=sku,suggested,supplier,cost,off_menu'),
        );
    }

    public function testNoCommandWritesACellThatASpreadsheetWouldRun(): void
    {
        $file = Spreadsheet::save("SKU,Name,Qty,Sold\nA,=1+1,1,30\n");
        $this->succeeds('supplier add till --kind=stores');
        $this->succeeds("sync till --file={$file}");
        $this->rsrPublishes(['A' => ['name' => '=1+1']]);
        $list = Folder::scratch('list') . '/rsr.csv';

        self::assertSame("name\n'=1+1\n", $this->succeeds('gaps till --fields=name --format=csv'));
        self::assertSame("name\n'=1+1\n", $this->succeeds('sweep --fields=name --format=csv'));
        self::assertStringContainsString('Rows written: 1.', $this->succeeds("full-list rsr {$list} --wait=5"));
        self::assertStringContainsString(",'=1+1,", file_get_contents($list));
    }

    private function stockOneOfEachKind(): void
    {
        $row = static fn (string $sku) => ['Main', $sku, $sku === 'OUT' ? 0 : 3, 2];
        $skus = ['SHOWN', ...array_keys(self::REASONS)];
        $this->storesReport(...array_map($row, array_diff($skus, ['NEW'])));
        $this->list();
        $this->storesReport(...array_map($row, $skus));
        $this->edit('DRAFT', ['status' => 'draft']);
        $this->edit('PRIVATE', ['status' => 'private']);
        $this->edit('HIDDEN', ['catalog_visibility' => 'hidden']);
        $this->product('TRASHED')->delete();
        $this->publish();
    }

    /** @return array<string, string> By SKU. */
    private function reasons(array $options = []): array
    {
        $answer = $this->engine()->stockGaps('Main', $options);
        self::assertNull($answer['reason']);
        if (!isset($options['menu'])) {
            $paged = $this->engine()->gaps('Main', $options)['rows'];
            self::assertSame(array_column($answer['gaps'], 'why', 'sku'), array_column($paged, 'why', 'sku'));
        }
        $reasons = array_column($answer['gaps'], 'why', 'sku');
        ksort($reasons);

        return $reasons;
    }
}
