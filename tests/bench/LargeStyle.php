<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\Goods;

/** The replies about a T-shirt that comes in every colour, with the fields that a large supplier fills. */
final class LargeStyle
{
    public const PARTS = 640;

    private const SIZES = ['XS', 'S', 'M', 'L', 'XL', '2XL', '3XL', '4XL'];
    private const WAREHOUSES = ['Akron', 'Boise', 'Camden', 'Dover', 'El Paso', 'Fargo', 'Gary', 'Helena'];
    private const BREAKS = [1, 12, 72, 288];

    private Dice $dice;

    public function __construct(private readonly string $style, int $seed)
    {
        $this->dice = new Dice("{$style} {$seed}");
    }

    /** @return array<string, string> By feed. */
    public function replies(): array
    {
        return [
            'product' => self::envelope('ProductDataService/2.0.0', 'GetProduct', <<<XML
                <p:Product>
                <productId>{$this->style}</productId><productName>Alder Core Tee {$this->style}</productName>
                <description>Ring-spun cotton, with taped neck &amp; shoulders.</description>
                <productBrand>Alder</productBrand><p:export>true</p:export>
                <p:ProductCategoryArray><ProductCategory><category>T-Shirts</category></ProductCategory>
                </p:ProductCategoryArray>
                <p:ProductPriceGroupArray><ProductPriceGroup><ProductPriceArray><ProductPrice>
                <quantityMin>1</quantityMin><price>12.50</price>
                </ProductPrice></ProductPriceArray><groupName>Retail</groupName><currency>USD</currency>
                </ProductPriceGroup></p:ProductPriceGroupArray>
                <p:ProductPartArray>{$this->parts($this->described(...))}</p:ProductPartArray>
                </p:Product>
                XML),
            'pricing' => self::envelope('PricingAndConfiguration/1.0.0', 'GetConfigurationAndPricing', <<<XML
                <p:Configuration>
                <p:PartArray>{$this->parts($this->priced(...))}</p:PartArray>
                <productId>{$this->style}</productId><currency>USD</currency>
                <FobArray><Fob><fobId>1</fobId></Fob></FobArray><priceType>Net</priceType>
                </p:Configuration>
                XML),
            'inventory' => self::envelope('Inventory/2.0.0', 'GetInventoryLevels', <<<XML
                <Inventory>
                <productId>{$this->style}</productId>
                <PartInventoryArray>{$this->parts($this->counted(...))}</PartInventoryArray>
                </Inventory>
                XML),
        ];
    }

    /** Without white space between elements, as servers write it. */
    private static function envelope(string $service, string $operation, string $content): string
    {
        $namespace = "http://www.promostandards.org/WSDL/{$service}/";

        return str_replace(">\n", '>', <<<XML
            <?xml version="1.0" encoding="UTF-8"?>
            <S:Envelope xmlns:S="http://schemas.xmlsoap.org/soap/envelope/">
            <S:Body xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
            <p:{$operation}Response xmlns:p="{$namespace}" xmlns="{$namespace}SharedObjects/">
            {$content}
            </p:{$operation}Response></S:Body></S:Envelope>
            XML);
    }

    private function parts(callable $write): string
    {
        $part = fn (int $number) => $write(
            "{$this->style}-{$number}",
            'Shade ' . intdiv($number, count(self::SIZES)),
            self::SIZES[$number % count(self::SIZES)],
        );

        return implode(array_map($part, range(0, self::PARTS - 1)));
    }

    private function described(string $id, string $colour, string $size): string
    {
        $gtin = '00' . Goods::upc($id);

        return <<<XML
            <p:ProductPart>
            <partId>{$id}</partId><description>Alder Core Tee, {$colour} {$size}</description>
            <countryOfOrigin>HN</countryOfOrigin>
            <p:ColorArray><Color><hex>585B46</hex><approximatePms>7764 C</approximatePms>
            <colorName>{$colour}</colorName></Color></p:ColorArray>
            <primaryMaterial>Cotton</primaryMaterial>
            <ApparelSize><apparelStyle>Unisex</apparelStyle><labelSize>{$size}</labelSize></ApparelSize>
            <Dimension><dimensionUom>IN</dimensionUom><depth>12.5</depth><height>0.25</height><width>10</width>
            <weightUom>LB</weightUom><weight>0.{$this->dice->between(21, 59)}</weight></Dimension>
            <p:leadTime>1</p:leadTime><gtin>{$gtin}</gtin><isRushService>false</isRushService>
            <p:ShippingPackageArray><ShippingPackage><packageType>Case</packageType><quantity>72</quantity>
            <dimensionUom>IN</dimensionUom><depth>24</depth><height>10</height><width>14</width>
            <weightUom>LB</weightUom><weight>27.5</weight></ShippingPackage></p:ShippingPackageArray>
            <endDate xsi:nil="true"/><effectiveDate>2019-01-01T00:00:00</effectiveDate>
            <isCloseout>false</isCloseout><isCaution>false</isCaution>
            <isOnDemand>false</isOnDemand><isHazmat>false</isHazmat>
            </p:ProductPart>
            XML;
    }

    private function priced(string $id): string
    {
        [$cents, $prices] = [$this->dice->between(400, 900), ''];
        foreach (self::BREAKS as $step => $from) {
            $price = sprintf('%.2F', ($cents - 25 * $step) / 100);
            $prices .= <<<XML
                <p:PartPrice><p:minQuantity>{$from}</p:minQuantity><p:price>{$price}</p:price>
                <p:priceUom>EA</p:priceUom><p:priceEffectiveDate>2024-01-01T00:00:00</p:priceEffectiveDate>
                <p:priceExpiryDate>2099-12-31T23:59:59</p:priceExpiryDate></p:PartPrice>
                XML;
        }

        return <<<XML
            <p:Part>
            <partId>{$id}</partId><p:PartPriceArray>{$prices}</p:PartPriceArray>
            <partGroup>1</partGroup><partGroupRequired>true</partGroupRequired>
            <partGroupDescription>Shirt</partGroupDescription><ratio>1</ratio><defaultPart>false</defaultPart>
            </p:Part>
            XML;
    }

    private function counted(string $id, string $colour, string $size): string
    {
        [$total, $places] = [0, ''];
        foreach (self::WAREHOUSES as $number => $name) {
            $total += $units = $this->dice->between(0, 3000);
            $places .= <<<XML
                <InventoryLocation>
                <inventoryLocationId>{$number}</inventoryLocationId>
                <inventoryLocationName>{$name}</inventoryLocationName>
                <postalCode>3700{$number}</postalCode><country>US</country>
                <inventoryLocationQuantity><Quantity><uom>EA</uom><value>{$units}</value></Quantity>
                </inventoryLocationQuantity></InventoryLocation>
                XML;
        }

        return <<<XML
            <PartInventory>
            <partId>{$id}</partId><mainPart>false</mainPart>
            <partColor>{$colour}</partColor><labelSize>{$size}</labelSize>
            <partDescription>Alder Core Tee {$this->style}</partDescription>
            <quantityAvailable><Quantity><uom>EA</uom><value>{$total}</value></Quantity></quantityAvailable>
            <manufacturedItem>false</manufacturedItem><buyToOrder>false</buyToOrder>
            <InventoryLocationArray>{$places}</InventoryLocationArray>
            </PartInventory>
            XML;
    }
}
