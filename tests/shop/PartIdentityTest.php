<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** A variation goes on selling its own colour and size, whatever the supplier does to its numbers. */
final class PartIdentityTest extends SuppliedShopTestCase
{
    use Styles;

    public static function barcodes(): array
    {
        return [
            'swapped' => [Goods::upc('TEE-RED-L'), Goods::upc('TEE-RED-M')],
            'changed and dropped' => [Goods::upc('another'), null],
            'shared' => [Goods::upc('TEE-RED-L'), Goods::upc('TEE-RED-L')],
        ];
    }

    /** @dataProvider barcodes */
    public function testAVariationFollowsItsPartToAnotherBarcode(?string $medium, ?string $large): void
    {
        $this->listedStyle();

        $this->supplyStyles([
            'TEE-RED-M' => ['upc' => $medium, 'quantity' => 11],
            'TEE-RED-L' => ['upc' => $large, 'quantity' => 22],
        ]);

        $this->assertSells('TEE-RED-M', '6.25', 11);
        $this->assertSells('TEE-RED-L', '6.25', 22);
        self::assertSame([4, []], [count($this->variationSkus('TEE')), $this->alerts()]);
    }

    public function testARenumberedPartIsTheSameVariation(): void
    {
        $this->listedStyle(['upc' => null]);
        $renumbered = ['sku' => 'NEW-1', 'quantity' => 11] + $this->styles->items['TEE-RED-M'];

        $this->supplyStyles($this->styles->without('TEE-RED-M')->with('NEW-1', $renumbered));

        $this->assertSells('TEE-RED-M', '6.25', 11);
        self::assertCount(4, $this->variationSkus('TEE'));
    }

    /**
     * @testWith ["TEE"]
     *           ["CAP"]
     */
    public function testAWithdrawnPartsBarcodeOnOtherGoodsDoesNotFillItsVariation(string $style): void
    {
        $this->listedStyle();
        $this->supplyStyles($this->styles->without('TEE-RED-M'));

        $this->supplyStyles($this->styles->withStyle($style, ['Gold'], ['XL'], ['upc' => Goods::upc('TEE-RED-M')]));

        $this->assertSells('TEE-RED-M', '6.25', 0);
    }

    public function testARenumberedStyleGoesOnSellingByItsBarcodes(): void
    {
        $this->listedStyle();

        $this->supplyStyles($this->styles->restyled('TEE', ['style' => 'TEE2', 'quantity' => 11]));

        $this->assertSells('TEE-RED-M', '6.25', 11);
    }

    public function testTheOwnerIsToldOfAListedPartsNewSize(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE')->withStyle('POLO'));
        $this->list(['style' => 'TEE']);

        $this->supplyStyles(['TEE-RED-L' => ['size' => 'XL'], 'POLO-RED-L' => ['size' => 'XL']]);

        [$alert] = $this->alerts();
        $change = "these: product {$this->product('TEE-RED-L')->get_id()} was Red L and is Red XL.";
        self::assertStringContainsString($change, $alert['message']);
        self::assertSame(1, substr_count($alert['message'], 'Red XL'));
    }
}
