<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Accounts;

use Supplyline\Tests\Extension\Orders\OrderTestCase;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\Spreadsheet;

use function Supplyline\preview;

/** What the owner's screens ask. */
final class BrowseTest extends OrderTestCase
{
    public function testASearchFindsWordsASkuOrABarcode(): void
    {
        $this->openRsr([], RsrCatalog::of(
            ['sku' => 'ZH-100', 'name' => 'Hip holster, 100% leather', 'brand' => 'Alder'],
            ['sku' => 'ZM-9', 'name' => 'Leather sling', 'brand' => 'Birch'],
        ));
        $found = fn (string $search) => array_column($this->engine->offers(compact('search'))['rows'], 'sku');
        self::assertSame(['ZH-100'], $found('LEATHER alder'));
        self::assertSame([['ZM-9'], ['ZM-9']], [$found('zm-9'), $found(Goods::upc('ZM-9'))]);
        self::assertSame([['ZH-100'], []], [$found('%'), $found("' OR 1")]);
        self::assertSame(2, $this->engine->countItems(['listed' => false]));
        self::assertSame(0, $this->engine->countItems(['listed' => true]));
        self::assertSame(['Alder', 'Birch'], $this->engine->labels()['brands']);
    }

    public function testANameThatChangesOnlyInCaseIsTaken(): void
    {
        $this->openRsr([], RsrCatalog::of(['sku' => 'ZH-100', 'name' => 'HIP HOLSTER']));
        $this->publishRsr(RsrCatalog::of(['sku' => 'ZH-100', 'name' => 'Hip Holster']));
        $this->sync();
        self::assertSame(['ZH-100' => 'Hip Holster'], $this->offers('name'));
    }

    public function testAnOfferShowsItsMarginAndAnOrderItsProfit(): void
    {
        $this->openRsr(['freight' => '4']);
        self::assertFields(['landed' => '24.00', 'price' => '30.00', 'margin' => '16.1'], $this->offers()['A']);
        $this->order(['A' => 2]);
        $profit = ['sold' => '60.00', 'cost' => '48.00', 'card_fee' => '2.04', 'profit' => '9.96'];
        self::assertFields($profit, $this->engine->orderProfit(1));
        $this->order(['A' => 1]);
        self::assertSame('-19.17', $this->engine->orderProfit(1)['profit']);
    }

    public function testAFeedKeepsItsRecentRuns(): void
    {
        $this->openRsr();
        $this->publishFile(Rsr::CATALOG, '<html>');
        $this->sync();
        $runs = $this->engine->status()['feeds'][0]['runs'];
        self::assertSame(['updated' => 3, 'refused' => 0], array_column($runs, 'changed', 'outcome'));
    }

    public function testAnAccountNamesItsSecretsWithoutShowingThem(): void
    {
        $this->openLipseys(['dropship_password' => '']);
        self::assertSame(['password'], $this->engine->suppliers()[0]['secrets']);
    }

    public function testALenientPreviewShowsHeadersThatAreNotUnderstood(): void
    {
        $file = Spreadsheet::save("Prices, June\nRef;Net;Left\nA1;2.50;7\n");
        $preview = preview('file', $file, ['lenient' => true]);
        self::assertFields(['headers' => ['Ref', 'Net', 'Left'], 'sample' => [['A1', '2.50', '7']]], $preview);
        self::assertStringContainsString('no header names a SKU', $preview['error']);

        $preview = preview('file', $file, ['lenient' => true, 'columns' => 'sku=Ref,cost=Net']);
        self::assertEquals(['sku' => 'Ref', 'cost' => 'Net'], $preview['columns']);
        self::assertSame([null, '2.50'], [$preview['error'], $preview['rows'][0]['cost']]);
    }
}
