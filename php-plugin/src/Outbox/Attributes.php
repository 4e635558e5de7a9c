<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Outbox;

use WC_Cache_Helper;

/** The engine may add a colour or size attribute after WooCommerce has read and registered the shop's. */
final class Attributes
{
    /** @param list<string> $taxonomies Those whose terms have changed. */
    public static function dropCaches(array $taxonomies): void
    {
        $attributes = array_filter($taxonomies, static fn (string $name) => str_starts_with($name, 'pa_'));
        if ($attributes !== []) {
            delete_transient('wc_attribute_taxonomies');
            WC_Cache_Helper::invalidate_cache_group('woocommerce-attributes');
            WC_Cache_Helper::invalidate_attribute_count($attributes);
            self::register();
        }
    }

    /** Without its taxonomy, this process would read a product as having no such attribute, and might save it so. */
    public static function register(): void
    {
        /** @var object{attribute_name: string} $attribute */
        foreach (wc_get_attribute_taxonomies() as $attribute) {
            $taxonomy = wc_attribute_taxonomy_name($attribute->attribute_name);
            if (!taxonomy_exists($taxonomy)) {
                /** @var array<string, object> $known */
                $known = $GLOBALS['wc_product_attributes'] ?? [];
                $GLOBALS['wc_product_attributes'] = $known + [$taxonomy => $attribute];
                register_taxonomy($taxonomy, ['product'], ['public' => false, 'rewrite' => false]);
            }
        }
    }
}
