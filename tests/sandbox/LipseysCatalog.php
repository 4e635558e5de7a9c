<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** The items of Lipsey's two feeds. */
final class LipseysCatalog extends Catalog
{
    protected const SKU_PREFIX = 'LP';

    /** By type: its share of the catalog in percent, its `itemType`, and a typical cost in dollars. */
    private const TYPES = [
        'Semi-Auto Pistol' => [24, 'Firearm', 550],
        'Rifle' => [26, 'Firearm', 800],
        'Revolver' => [6, 'Firearm', 600],
        'Shotgun' => [9, 'Firearm', 650],
        'NFA - Silencer' => [4, 'Firearm', 650],
        'Accessory-Lowers' => [2, 'Accessory', 120],
        'Accessory-Magazines' => [12, 'Accessory', 25],
        'Accessory-Holsters' => [7, 'Accessory', 35],
        'Scope' => [10, 'Optic', 350],
    ];

    /** One element of the catalog feed, for a plain item with these fields changed. */
    public static function catalogItem(array $fields = []): array
    {
        return self::describe(self::plain($fields));
    }

    /** @return iterable<array> */
    public function catalogItems(): iterable
    {
        foreach ($this->items as $item) {
            yield self::describe($item);
        }
    }

    /** @return list<array> */
    public function pricingItems(): array
    {
        return array_map(self::price(...), array_values($this->items));
    }

    protected static function plainFields(): array
    {
        return [
            'type' => 'Accessory-Holsters',
            'allocated' => false,
            'ffl_required' => false,
            'sot_required' => false,
            'can_dropship' => true,
            // When set, the item is on sale at `cost`.
            'regular_cost' => null,
        ];
    }

    protected static function invent(string $sku, Dice $dice): array
    {
        $type = $dice->weighted(array_map(current(...), self::TYPES));
        [, $itemType, $typicalDollars] = self::TYPES[$type];
        $goods = Goods::varied($sku, preg_replace('/^(Accessory-|NFA - )/', '', $type), $typicalDollars, $dice);

        return $goods + [
            'type' => $type,
            'allocated' => $dice->chance(5),
            'ffl_required' => $itemType === 'Firearm' || $type === 'Accessory-Lowers',
            'sot_required' => $type === 'NFA - Silencer',
            'can_dropship' => $dice->chance(70),
            'regular_cost' => $dice->chance(8) ? $goods['msrp'] : null,
        ];
    }

    private static function price(array $item): array
    {
        return [
            'itemNumber' => $item['sku'],
            'upc' => $item['upc'],
            'mfgModelNumber' => $item['part'],
            ...self::terms($item),
        ];
    }

    private static function terms(array $item): array
    {
        return [
            'quantity' => $item['quantity'],
            'allocated' => $item['allocated'],
            'onSale' => $item['regular_cost'] !== null,
            'price' => (float) ($item['regular_cost'] ?? $item['cost']),
            'currentPrice' => (float) $item['cost'],
            'retailMap' => (float) $item['map'],
        ];
    }

    /** The recorded keys in their recorded order, with text enough to weigh what the real feed does. */
    private static function describe(array $item): array
    {
        $dice = new Dice("details {$item['sku']}");
        $isLicensed = $item['ffl_required'];

        return [
            'itemNo' => $item['sku'],
            'description1' => $item['name'],
            'description2' => $item['description'],
            'upc' => $item['upc'],
            'manufacturerModelNo' => $item['part'],
            'msrp' => (float) $item['msrp'],
            'model' => $item['model'],
            'caliberGauge' => $dice->pick(['9mm', '22 LR', '308 Win', '12 Gauge', '223 Rem | 5.56 NATO']),
            'manufacturer' => $item['brand'],
            'type' => $item['type'],
            'action' => $dice->pick(['Bolt Action', 'Lever Action', 'Semi-Auto', 'Double / Single Action']),
            'barrelLength' => $dice->between(3, 26) . '"',
            'capacity' => $dice->between(4, 17) . ' + 1',
            'finish' => 'Matte Nitride over Cold Hammer Forged Carbon Steel',
            'overallLength' => "{$item['length']}\"",
            'receiver' => null,
            'safety' => null,
            'sights' => 'Drift Adjustable Rear Notch / Green Fiber Optic Front Post',
            'stockFrameGrips' => 'Glass Filled Polymer with Interchangeable Rubber Inserts',
            'magazine' => '2 Blued Steel Magazines with Removable Floor Plates',
            'weight' => "{$item['ounces']} oz.",
            'imageName' => strtolower($item['sku']) . $dice->pick(['.jpg', '.JPG', '.png']),
            'chamber' => null,
            'drilledAndTapped' => $dice->chance(30),
            'rateOfTwist' => '1-in-' . $dice->between(7, 16) . '"',
            'itemType' => self::TYPES[$item['type']][1] ?? 'Accessory',
            'additionalFeature1' => Goods::feature($dice),
            'additionalFeature2' => Goods::feature($dice),
            'additionalFeature3' => Goods::feature($dice),
            'shippingWeight' => $item['ounces'] / 16.0,
            'boundBookManufacturer' => $isLicensed ? $item['brand'] : '',
            'boundBookModel' => $isLicensed ? $item['model'] : '',
            'boundBookType' => $isLicensed ? $item['type'] : '',
            'nfaThreadPattern' => $item['sot_required'] ? '1/2x28' : null,
            'nfaAttachmentMethod' => null,
            'nfaBaffleType' => null,
            'silencerCanBeDisassembled' => $item['sot_required'],
            'silencerConstructionMaterial' => null,
            'nfaDbReduction' => null,
            'silencerOutsideDiameter' => null,
            'nfaForm3Caliber' => null,
            'opticMagnification' => null,
            'maintubeSize' => null,
            'adjustableObjective' => false,
            'objectiveSize' => null,
            'opticAdjustments' => null,
            'illuminatedReticle' => false,
            'reticle' => null,
            'exclusive' => false,
            ...self::terms($item),
            'fflRequired' => $isLicensed,
            'sotRequired' => $item['sot_required'],
            'exclusiveType' => '',
            'scopeCoverIncluded' => false,
            'special' => Goods::feature($dice),
            'sightsType' => $dice->pick(['Adjustable Sights', 'Iron Sights', 'None']),
            'case' => 'Lockable Hard Plastic Case with Fitted Foam Lining',
            'choke' => null,
            'dbReduction' => null,
            'family' => "{$item['model']} Series",
            'finishType' => 'Two-Tone Ceramic Coating',
            'frame' => 'Forged Aluminum Frame with Full Length Accessory Rail',
            'gripType' => 'Checkered Laminate with Palm Swell',
            'handgunSlideMaterial' => 'Heat Treated Alloy Steel',
            'countryOfOrigin' => 'United States',
            'itemLength' => (string) $item['length'],
            'itemWidth' => (string) $item['width'],
            'itemHeight' => (string) $item['height'],
            'packageLength' => sprintf('%.4F', $item['length']),
            'packageWidth' => sprintf('%.4F', $item['width']),
            'packageHeight' => sprintf('%.4F', $item['height']),
            'itemGroup' => "Sporting {$item['type']}",
            'canDropship' => $item['can_dropship'],
        ];
    }
}
