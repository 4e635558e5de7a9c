<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/**
 * Styles in colours and sizes. An item is a part, and its SKU is its partId: `TEE-NAVY-M`. What belongs to a whole
 * style (name, description, brand, category, kit, price types, dates) is read from the style's first part.
 */
final class PromoStandardsCatalog extends Catalog
{
    /** What a `Net` price is above the `Customer` one, so that a test can tell which was used. */
    public const NET_SURCHARGE = 0.5;
    public const COLORS = ['Navy', 'Red', 'White', 'Black', 'Forest Green', 'Heather Gray', 'Gold', 'Teal'];
    public const SIZES = ['S', 'M', 'L', 'XL', '2XL', '3XL', 'XS', '4XL'];

    protected const SKU_PREFIX = 'PS';

    private const GARMENTS = ['T-Shirts' => 'Tee', 'Polos' => 'Polo', 'Fleece' => 'Hoodie', 'Outerwear' => 'Jacket'];

    /** One plain style. See `withStyle()`. */
    public static function style(
        string $style,
        array $colors = ['Navy', 'Red'],
        array $sizes = ['M', 'L'],
        array $fields = [],
    ): self {
        return self::of()->withStyle($style, $colors, $sizes, $fields);
    }

    /** Styles `ST0001` and on, with varied names, prices and stock, in the first few of COLORS and SIZES. */
    public static function grid(int $styles, int $colors = 2, int $sizes = 2, int $seed = 1, array $fields = []): self
    {
        $parts = [];
        for ($number = 1; $number <= $styles; $number++) {
            $style = sprintf('ST%04d', $number);
            $common = $fields + self::inventStyle(new Dice("{$seed} {$style}"));
            $grid = self::parts($style, array_slice(self::COLORS, 0, $colors), array_slice(self::SIZES, 0, $sizes));
            foreach ($grid as $sku => $part) {
                $parts[] = $common + ['quantity' => (new Dice("{$seed} {$sku}"))->between(1, 500)] + $part;
            }
        }

        return self::of(...$parts);
    }

    /**
     * Adds a style, or more parts to one.
     *
     * @param list<?string> $colors Null for a part that has none; likewise `$sizes`.
     * @param array $fields Given to each of these parts.
     */
    public function withStyle(
        string $style,
        array $colors = ['Navy', 'Red'],
        array $sizes = ['M', 'L'],
        array $fields = [],
    ): self {
        $complete = static fn (array $part) => self::plain($fields + $part);

        return new self(array_replace($this->items, array_map($complete, self::parts($style, $colors, $sizes))));
    }

    /** Changes every part of a style; `with()` changes one. */
    public function restyled(string $style, array $fields): self
    {
        $change = static fn (array $part) => $part['style'] === $style ? self::plain($fields + $part) : $part;

        return new self(array_map($change, $this->items));
    }

    /** @return array<string, list<array>> Each style's parts. */
    public function styles(): array
    {
        $styles = [];
        foreach ($this->items as $part) {
            $styles[$part['style']][] = $part;
        }

        return $styles;
    }

    /** Beside those of `Goods::plain()`, where `cost` is the Customer price (null: none) and `msrp` the List price. */
    protected static function plainFields(): array
    {
        return [
            'style' => 'TEE',
            'color' => null,
            // Any that the standard lacks is sent as CUSTOM.
            'size' => null,
            'category' => 'T-Shirts',
            'subcategory' => 'Short Sleeve',
            'ffl_required' => false,
            'sellable' => true,
            'closeout' => false,
            // The least quantity, which costs `cost`; and the cost from each greater one, as [12 => '4.50'].
            'minimum' => 1,
            'breaks' => [],
            // Any other gets code 402.
            'price_types' => ['Customer', 'Net', 'List'],
            'kit' => false,
            'decorated_only' => false,
            // Without it, Inventory gives the part with no quantity.
            'counted' => true,
            // The shares in which the quantity is divided, by warehouse. The first gets what is left over.
            'warehouses' => ['1' => 1, '2' => 1],
            // A file name, or false for no image. Without it, one for each style and colour.
            'image' => null,
            // Unix times: when the prices expire, when it is discontinued, and when it is said to have changed.
            'expires' => null,
            'ends' => null,
            'modified' => null,
        ];
    }

    protected static function invent(string $sku, Dice $dice): array
    {
        return ['style' => $sku] + self::inventStyle($dice) + Goods::plain($sku);
    }

    private static function inventStyle(Dice $dice): array
    {
        $category = $dice->pick(array_keys(self::GARMENTS));
        $goods = Goods::varied('', self::GARMENTS[$category], 12, $dice);

        return [
            'name' => "{$goods['model']} " . self::GARMENTS[$category],
            'category' => $category,
        ] + array_intersect_key($goods, array_flip(['brand', 'cost', 'msrp']));
    }

    /** @return array<string, array> */
    private static function parts(string $style, array $colors, array $sizes): array
    {
        $parts = [];
        foreach ($colors as $color) {
            foreach ($sizes as $size) {
                $sku = $style . strtoupper(str_replace(' ', '', '-' . ($color ?? 'X') . '-' . ($size ?? 'X')));
                $parts[$sku] = compact('sku', 'style', 'color', 'size') + [
                    'name' => "Alder Tee {$style}",
                    'description' => 'Ring-spun cotton, with taped neck & shoulders',
                    'cost' => '5.00',
                    'msrp' => '12.00',
                    'quantity' => 100,
                ];
            }
        }

        return $parts;
    }
}
