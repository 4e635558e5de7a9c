<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Sandbox\Refusal;

/** Pricing and Configuration 1.0.0. Prices are the same from every warehouse. */
final class PricingDesk extends Desk
{
    public static function fobPoints(array $style): array
    {
        return array_map(static fn (int|string $id) => [
            's:fobId' => $id,
            'fobCity' => Styles::WAREHOUSES[$id]['city'] ?? 'Provo',
            'fobState' => Styles::WAREHOUSES[$id]['state'] ?? 'UT',
            's:fobPostalCode' => Styles::WAREHOUSES[$id]['zip'] ?? '84601',
            'fobCountry' => 'US',
        ], array_keys($style['warehouses'] ?: Styles::WAREHOUSES));
    }

    /** @return array<int, string> By least quantity, in the catalog's order. */
    public static function breaks(array $part, string $type): array
    {
        $costs = $part['cost'] === null ? [] : [$part['minimum'] => $part['cost']] + $part['breaks'];
        $net = static fn (string $cost) => Xml::money($cost + PromoStandardsCatalog::NET_SURCHARGE);

        return match ($type) {
            'Customer' => $costs,
            'Net' => array_map($net, $costs),
            'List' => $part['msrp'] === null ? [] : [$part['minimum'] => $part['msrp']],
        };
    }

    public function getFobPoints(): array
    {
        array_map($this->request->require(...), ['localizationCountry', 'localizationLanguage']);
        $style = $this->styles->require($this->request->require('productId'), 400);
        $offer = [
            'CurrencySupportedArray' => ['CurrencySupported' => ['s:currency' => 'USD']],
            'ProductArray' => ['Product' => ['s:productId' => $style['style']]],
        ];
        $points = array_map(static fn (array $point) => $point + $offer, self::fobPoints($style));

        return ['FobPointArray' => ['FobPoint' => $points]];
    }

    public function getConfigurationAndPricing(): array
    {
        $style = $this->styles->require($this->request->require('productId'), 400);
        $this->expect('currency', ['USD'], 401);
        $type = $this->expect('priceType', $style['price_types'], 402);
        $fob = $this->expect('fobId', array_map(strval(...), array_column(self::fobPoints($style), 's:fobId')), 403);
        $this->expect('localizationCountry', ['US'], 404);
        $this->expect('localizationLanguage', ['en', 'EN'], 405);
        $this->expect('configurationType', [$style['decorated_only'] ? 'Decorated' : 'Blank'], 406);
        $next = $style['kit'] ? 2 : null;
        $parts = array_map(static fn (array $part) => self::part($part, $type, 1, $next), $style['parts']);
        if ($style['kit']) {
            $parts[] = self::part(['sku' => "{$style['style']}-LID"] + $style, $type, 2, null);
        }

        return ['Configuration' => [
            'PartArray' => ['Part' => $parts],
            's:productId' => $style['style'],
            's:currency' => 'USD',
            's:FobArray' => ['s:Fob' => ['s:fobId' => $fob]],
            's:priceType' => $type,
        ]];
    }

    private function expect(string $field, array $known, int $code): string
    {
        $value = $this->request->require($field);

        return in_array($value, $known, true) ? $value : throw new Refusal("{$field} not found", $code);
    }

    private static function part(array $part, string $type, int $group, ?int $nextGroup): array
    {
        $prices = [];
        foreach (self::breaks($part, $type) as $quantity => $price) {
            $prices[] = [
                'minQuantity' => $quantity,
                'price' => $price,
                'priceUom' => 'EA',
                'priceEffectiveDate' => Xml::NIL,
                'priceExpiryDate' => Xml::time($part['expires']),
            ];
        }

        return [
            's:partId' => $part['sku'],
            'PartPriceArray' => Xml::rows('PartPrice', $prices),
            's:partGroup' => $group,
            's:nextPartGroup' => $nextGroup,
            's:partGroupRequired' => true,
            's:partGroupDescription' => $group === 1 ? 'Main product' : 'Lid',
            's:ratio' => 1,
            's:defaultPart' => Xml::NIL,
        ];
    }
}
