<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Inbox;

use Supplyline\Plugin\Checkout\Terms;
use WC_Product;
use WP_Post;

/** Marks a product whenever anyone else changes its price, stock, type or status. */
final class Edits
{
    private const WATCHED_META = [
        '_regular_price', '_sale_price', '_sale_price_dates_from', '_sale_price_dates_to', '_price',
        '_manage_stock', '_stock', '_stock_status', '_backorders',
    ];

    /** @var array<int, array<int, array{int, null}>> By site and product. */
    private array $unreported = [];

    public function register(): void
    {
        foreach (['added_post_meta', 'updated_post_meta', 'deleted_post_meta'] as $hook) {
            add_action($hook, $this->metaChanged(...), 10, 3);
        }
        add_action('woocommerce_updated_product_stock', $this->note(...));
        add_action('woocommerce_product_type_changed', fn (WC_Product $product) => $this->note($product->get_id()));
        foreach (['trashed_post', 'untrashed_post'] as $hook) {
            add_action($hook, fn (int $id) => $this->postChanged($id, get_post($id)));
        }
        add_action('deleted_post', $this->postChanged(...), 10, 2);
        add_action('woocommerce_product_duplicate_before_save', self::duplicated(...), 10, 2);
        // A save changes several keys and is reported once, at its end.
        foreach (['update_product', 'new_product', 'update_product_variation', 'new_product_variation'] as $hook) {
            add_action("woocommerce_{$hook}", $this->report(...), 10, 0);
        }
        add_action('shutdown', $this->report(...), 10, 0);
    }

    /** The copy is not listed, so nothing would keep the supplier's quantity on it true. */
    private static function duplicated(WC_Product $copy, WC_Product $original): void
    {
        if (Inbox::isListed($original->get_id())) {
            $copy->set_stock_quantity(0);
            $copy->delete_meta_data(Terms::META);
        }
    }

    private function metaChanged(mixed $metaId, mixed $postId, mixed $key): void
    {
        if (in_array($key, self::WATCHED_META, true)) {
            $this->note($postId);
        }
    }

    private function postChanged(int $id, mixed $post): void
    {
        if ($post instanceof WP_Post && in_array($post->post_type, ['product', 'product_variation'], true)) {
            $this->note($id);
            $this->report();
        }
    }

    private function note(mixed $productId): void
    {
        $this->unreported[get_current_blog_id()][(int) $productId] = [(int) $productId, null];
    }

    private function report(): void
    {
        Inbox::reportBySite($this->unreported);
        $this->unreported = [];
    }
}
