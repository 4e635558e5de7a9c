<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use DOMDocument;
use DOMElement;
use DOMXPath;
use Supplyline\SupplierException;
use Supplyline\Tests\Support\Samples;

use function Supplyline\preview;

final class PromoStandardsSamplesTest extends PreviewTestCase
{
    public function testEveryPartOfAProductAgreesWithAPlainXmlReader(): void
    {
        $sample = 'alphabroder-product2-getProduct.rebuilt';
        $expected = array_map(
            static fn (DOMElement $part) => self::texts($part, 'partId', 'colorName', 'labelSize', 'gtin'),
            self::elements($sample, 'ProductPart'),
        );

        $preview = self::sample('product', $sample);

        self::assertCount(40, $preview['rows']);
        self::assertSame($expected, self::pick($preview, 'sku', 'colour', 'size', 'gtin'));
        self::assertSame(
            ["Ladies' Ideal Eco-Jersey™ T-Shirt - CAMO, XS", '01940E1', 'Alternative', 'T-Shirts', '23.10', false],
            self::pick($preview, 'name', 'style', 'brand', 'category', 'msrp', 'ffl_required')[0],
        );
    }

    /**
     * @testWith ["sanmar-inventory2-levels.guide", ["92032", "Black", "S", 1045]]
     *           ["ss-inventory2-levels.guide", ["B00760033", "Antique Cherry Red", "S", 684]]
     */
    public function testStockByWarehouseAgreesWithAPlainXmlReader(string $sample, array $first): void
    {
        $warehouse = static fn (DOMElement $it) => array_combine(
            ['location', 'quantity'],
            self::texts($it, 'inventoryLocationName', 'value'),
        );
        $part = static fn (DOMElement $it) => [
            ...self::texts($it, 'partId', 'value'),
            array_map($warehouse, self::descendants($it, 'InventoryLocation')),
        ];

        $preview = self::sample('inventory', $sample);

        self::assertSame($first, self::pick($preview, 'sku', 'colour', 'size', 'quantity')[0]);
        self::assertEquals(
            array_map($part, self::elements($sample, 'PartInventory')),
            self::pick($preview, 'sku', 'quantity', 'warehouses'),
        );
    }

    public function testPaddedIdsInTheOldInventoryAreTrimmed(): void
    {
        $preview = self::sample('inventory', 'unknown-inventory1-padded-ids.capture');

        self::assertSame(
            [['10R80100BLK', '10R801', 'Black', 0], ['10R80100BLU', '10R801', 'Blue', 2974]],
            self::pick($preview, 'sku', 'style', 'colour', 'quantity'),
        );
    }

    public function testSanMarsCasePriceIsForOnePiece(): void
    {
        $preview = self::sample('pricing', 'sanmar-ppc-getConfigurationAndPricing.guide');

        self::assertSame([['240831', 'K500', '8.99', 1]], self::pick($preview, 'sku', 'style', 'cost', 'minimum'));
        self::assertArrayNotHasKey('flag', $preview['rows'][0]);
    }

    public function testBreaksAreReadAndDecorationChargesAreNot(): void
    {
        $preview = self::sample('pricing', 'unknown-ppc-price-breaks.rebuilt');

        self::assertSame([['EL225-47-00', '74.09', 4]], self::pick($preview, 'sku', 'cost', 'minimum'));
        self::assertSame(
            [4 => '74.09', 12 => '71.82', 36 => '69.54', 72 => '64.99'],
            array_column($preview['rows'][0]['breaks'], 'cost', 'from'),
        );
    }

    public function testEveryPartOfAKitIsFlagged(): void
    {
        $preview = self::sample('pricing', 'unknown-ppc-kit-part-groups.rebuilt');

        self::assertSame(array_fill(0, 6, [null, 'kit']), self::pick($preview, 'cost', 'flag'));
    }

    /**
     * @testWith ["inventory", "unknown-inventory2-error-160.rebuilt", "160: No Results Found"]
     *           ["pricing", "unknown-ppc-empty-no-error.rebuilt", "it prices no parts"]
     *           ["product", "hit-product1-getProduct-truncated.capture", "Himalayan Tumbler\" has no parts"]
     */
    public function testAReplyWithoutPartsSaysWhy(string $feed, string $sample, string $cause): void
    {
        self::assertRefused(SupplierException::class, $cause, static fn () => self::sample($feed, $sample));
    }

    private static function sample(string $feed, string $sample): array
    {
        return preview("promostandards-{$feed}", Samples::path("promostandards/{$sample}.xml"));
    }

    /** @return list<DOMElement> */
    private static function elements(string $sample, string $name): array
    {
        $document = new DOMDocument();
        $document->load(Samples::path("promostandards/{$sample}.xml"));

        return self::descendants($document->documentElement, $name);
    }

    /** @return list<DOMElement> */
    private static function descendants(DOMElement $element, string $name): array
    {
        return [...(new DOMXPath($element->ownerDocument))->query(".//*[local-name() = '{$name}']", $element)];
    }

    /** The text of the first descendant of each name. */
    private static function texts(DOMElement $element, string ...$names): array
    {
        $text = static fn (string $name) => self::descendants($element, $name)[0]->textContent ?? null;

        return array_map($text, $names);
    }
}
