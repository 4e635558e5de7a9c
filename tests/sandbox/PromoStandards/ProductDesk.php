<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;

/** Product Data 1.0.0 and 2.0.0. */
final class ProductDesk extends Desk
{
    private const CREATED = 1_577_836_800;

    public function getProductSellable(): array
    {
        $wanted = in_array($this->request->require('isSellable'), ['true', '1'], true);
        $only = $this->request->text('productId');
        $rows = [];
        foreach ($this->styles->summaries() as ['style' => $style, 'parts' => $parts]) {
            foreach (($only ?? $style) === $style ? array_keys($parts, $wanted, true) : [] as $sku) {
                $rows[] = ['s:productId' => $style, 's:partId' => $sku];
            }
        }
        $error = [];
        if ($this->state->takeFault(PromoStandards::SELLABLE, Fault::PartialList)) {
            $rows = array_slice($rows, 0, intdiv(count($rows), 2));
            $error = $this->error(999, 'General Error - Contact the System Service Provider');
        }

        return ['ProductSellableArray' => Xml::rows('ProductSellable', $rows)] + $error;
    }

    public function getProductDateModified(): array
    {
        $since = $this->since('changeTimeStamp', 125, 120);
        $rows = [];
        foreach ($this->styles->summaries() as $style) {
            foreach ($style['modified'] >= $since ? array_keys($style['parts']) : [] as $sku) {
                $rows[] = ['s:productId' => $style['style'], 's:partId' => $sku];
            }
        }

        return ['ProductDateModifiedArray' => Xml::rows('ProductDateModified', $rows)];
    }

    public function getProduct(): array
    {
        array_map($this->request->require(...), ['localizationCountry', 'localizationLanguage']);
        $style = $this->styles->require($this->request->require('productId'), 130);
        $s = $this->movedPrefix();
        $image = MediaDesk::url($this->host, $style);

        return ['Product' => [
            's:productId' => $style['style'],
            "{$s}productName" => $style['name'],
            's:description' => $style['description'],
            ...$this->ifNew(['s:priceExpiresDate' => Xml::time($style['expires'])]),
            "{$s}productBrand" => $style['brand'],
            'export' => Xml::NIL,
            'ProductCategoryArray' => ["{$s}ProductCategory" => [
                "{$s}category" => $style['category'],
                "{$s}subCategory" => $style['subcategory'],
            ]],
            ...$this->ifNew([
                's:primaryImageUrl' => $image,
                'ProductPriceGroupArray' => Xml::shared(['ProductPriceGroup' => [
                    'ProductPriceArray' => ['ProductPrice' => [
                        'quantityMin' => $style['minimum'],
                        'price' => $style['msrp'] ?? '0',
                    ]],
                    'groupName' => 'List',
                    'currency' => 'USD',
                ]]),
                's:complianceInfoAvailable' => Xml::NIL,
            ]),
            'ProductPartArray' => ['ProductPart' => array_map($this->part(...), $style['parts'])],
            'lastChangeDate' => Xml::time($style['modified']),
            'creationDate' => Xml::time(self::CREATED),
            's:endDate' => Xml::time(min(array_column($style['parts'], 'ends'))),
            's:effectiveDate' => Xml::NIL,
            's:isCaution' => false,
            's:isCloseout' => $style['closeout'],
            ...$this->ifNew(['s:FobPointArray' => Xml::shared(['FobPoint' => PricingDesk::fobPoints($style)])]),
        ]];
    }

    private function part(array $part): array
    {
        $s = $this->movedPrefix();
        $size = Styles::labelSize($part);

        return [
            's:partId' => $part['sku'],
            'ColorArray' => $part['color'] === null ? null : ["{$s}Color" => ["{$s}colorName" => $part['color']]],
            's:ApparelSize' => $size === null ? null : Xml::shared([
                'apparelStyle' => 'Unisex',
                'labelSize' => $size,
                'customSize' => $size === 'CUSTOM' ? $part['size'] : null,
            ]),
            "{$s}Dimension" => Xml::shared([
                'dimensionUom' => 'IN',
                'depth' => $part['length'],
                'height' => $part['height'],
                'width' => $part['width'],
                'weightUom' => 'OZ',
                'weight' => $part['ounces'],
            ]),
            "{$s}gtin" => $part['upc'] ? str_pad($part['upc'], 14, '0', STR_PAD_LEFT) : null,
            "{$s}isRushService" => false,
            's:endDate' => Xml::time($part['ends']),
            's:effectiveDate' => Xml::NIL,
            's:isCloseout' => $part['closeout'],
            's:isCaution' => false,
            "{$s}isOnDemand" => false,
            "{$s}isHazmat" => false,
        ];
    }

    /** For the elements that 2.0.0 moved into the shared namespace. */
    private function movedPrefix(): string
    {
        return $this->version === '1.0.0' ? '' : 's:';
    }

    private function ifNew(array $elements): array
    {
        return $this->version === '1.0.0' ? [] : $elements;
    }
}
