<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use WC_Product;

/** A product's minimum quantity and price breaks. The engine keeps them in its meta, so they hold without it. */
final class Terms
{
    public const META = '_supplyline_quantities';

    /** @param array<int, string> $breaks The unit price from each quantity up, in rising order of quantity. */
    private function __construct(public readonly int $own, public readonly int $minimum, public readonly array $breaks)
    {
    }

    /** Null for a product that has neither. */
    public static function of(mixed $product): ?self
    {
        if (!$product instanceof WC_Product) {
            return null;
        }
        /** @var mixed $stored */
        $stored = get_post_meta($product->get_id(), self::META, true);
        /** @var ?array{own: int, minimum: int, price: ?string, breaks: array<int, string>} $terms */
        $terms = is_string($stored) && $stored !== '' ? json_decode($stored, true) : null;
        if (!isset($terms['own'], $terms['minimum'], $terms['breaks'])) {
            return null;
        }
        $isCurrent = floatval($terms['price']) === floatval($product->get_regular_price('edit'));
        return new self($terms['own'], $terms['minimum'], $isCurrent ? $terms['breaks'] : []);
    }

    public function allows(int $quantity): bool
    {
        return $quantity <= $this->own || $quantity >= $this->minimum;
    }

    /** What each of so many costs, where one alone would cost `$price`. */
    public function unitPrice(float $quantity, string $price): string
    {
        $reached = array_filter($this->breaks, static fn (int $from) => $from <= $quantity, ARRAY_FILTER_USE_KEY);
        $atBreak = end($reached);
        return $atBreak !== false && floatval($atBreak) < floatval($price) ? $atBreak : $price;
    }
}
