<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Fallback;

use Supplyline\Plugin\Checkout\Basket;
use WP_Term;

/**
 * Whether the engine could have anything to say against a product. It errs towards yes, and judges nothing further.
 *
 * @phpstan-import-type Offer from Tables
 * @phpstan-type Rule array{
 *     effect: string, product: ?int, category: ?string, brand: ?string, goods: ?string, terms: list<int>,
 *     states: ?list<string>, zips: list<string>
 * }
 */
final class Controls
{
    private const AMMUNITION_OR_MAGAZINES = '/ammo|ammunition|cartridge|shotshell|magazine|\bmags\b/i';

    /** @param list<Offer> $offers */
    public static function cover(int $product, array $offers, Basket $basket): bool
    {
        $rules = array_filter(self::rules(), static fn (array $rule) => self::names($rule, $product, $offers, $basket));
        $effects = array_column($rules, 'effect');
        $answers = array_column($offers, 'ffl_required');
        $isOwn = array_diff(array_column($offers, 'kind'), ['stores']) === [] && get_post_type($product) !== false
            && Tables::rows('SELECT 1 FROM {listings} WHERE product_id = ?', [$product]) === [];
        return array_diff($effects, ['no_dealer']) !== []
            || in_array('1', $answers, true)
            || !($isOwn || in_array('0', $answers, true) || $effects !== [])
            || in_array('1', array_column($offers, 'is_restricted'), true)
            || preg_grep(self::AMMUNITION_OR_MAGAZINES, array_column($offers, 'category')) !== []
            || Tables::rows('SELECT 1 FROM {regulated} WHERE item IN (?)', Tables::keys($product)) !== [];
    }

    /** @return list<Rule> Less those for firearms, ammunition or magazines, which are refused anyway. */
    private static function rules(): array
    {
        $decode = static fn (array $row): mixed => json_decode((string) $row['rule'], true);
        /** @var list<Rule> $rules */
        $rules = array_map($decode, Tables::rows('SELECT rule FROM {shipping_rules}'));
        return array_values(array_filter($rules, static fn (array $rule): bool => $rule['goods'] === null));
    }

    /**
     * @param Rule $rule
     * @param list<Offer> $offers
     */
    private static function names(array $rule, int $product, array $offers, Basket $basket): bool
    {
        if (($rule['product'] ?? $rule['category'] ?? $rule['brand']) === null) {
            return self::mayReach($rule, $basket);
        }
        $isUnder = static fn (?string $name, string $taxonomy, string $column): bool => $name === null
            || in_array(mb_strtolower($name), array_map(mb_strtolower(...), array_column($offers, $column)), true)
            || self::isFiledUnder($product, $taxonomy, $name, $rule['terms']);
        return ($rule['product'] === null || in_array($rule['product'], Tables::lineage($product), true))
            && $isUnder($rule['category'], 'product_cat', 'category')
            && $isUnder($rule['brand'], 'product_brand', 'brand');
    }

    /** @param list<int> $terms */
    private static function isFiledUnder(int $product, string $taxonomy, string $name, array $terms): bool
    {
        $above = static fn (int $term): array => [$term, ...get_ancestors($term, $taxonomy, 'taxonomy')];
        /** @var list<int> $filed */
        $filed = wc_get_product_term_ids(wp_get_post_parent_id($product) ?: $product, $taxonomy);
        foreach (['name', 'slug'] as $field) {
            $term = get_term_by($field, $name, $taxonomy);
            $terms[] = $term instanceof WP_Term ? $term->term_id : 0;
        }
        return array_intersect(array_merge(...array_map($above, $filed)), $terms) !== [];
    }

    /**
     * A rule for all goods would stop the whole shop, so its places are looked at.
     *
     * @param Rule $rule
     */
    private static function mayReach(array $rule, Basket $basket): bool
    {
        $isThere = static fn (string $start): bool => str_starts_with($basket->address['zip'], $start);
        return ($rule['states'] === null && $rule['zips'] === [])
            || $basket->isPickup
            || $basket->isPartPickup
            || ($basket->hasAddress() && preg_match('/^[A-Z]{2}$/', $basket->state()) !== 1)
            || in_array($basket->state(), $rule['states'] ?? [], true)
            || array_filter($rule['zips'], $isThere) !== [];
    }
}
