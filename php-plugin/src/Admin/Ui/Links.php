<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Suppliers\SuppliersScreen;
use WC_Order;

/** Links to the screens of other things. */
final class Links
{
    /** The engine numbers its orders for the owner's stores from here (src/orders/restock.rs). */
    private const FIRST_REORDER = 900_000_000_001;

    /**
     * A link to each of these orders, which are read together.
     *
     * @param list<?int> $ids
     * @return array<int, Html>
     */
    public static function orders(array $ids): array
    {
        $links = [];
        foreach (array_filter($ids) as $id) {
            $links[$id] = Html::join($id >= self::FIRST_REORDER ? __('Store reorder', 'supplyline') : "#{$id}");
        }
        $wanted = ['post__in' => array_keys($links), 'type' => 'shop_order', 'limit' => -1];
        /** @var list<WC_Order> $orders */
        $orders = $links === [] ? [] : wc_get_orders($wanted);
        foreach ($orders as $order) {
            $label = trim("#{$order->get_order_number()} {$order->get_formatted_billing_full_name()}");
            $links[$order->get_id()] = Text::link($order->get_edit_order_url(), $label);
        }
        return $links;
    }

    /** A variation is edited on its parent's screen. */
    public static function product(?int $id, string $name): Html
    {
        $url = $id ? get_edit_post_link(wp_get_post_parent_id($id) ?: $id, 'raw') : null;
        return $url ? Text::link($url, $name) : Html::join($name);
    }

    public static function suppliers(): Html
    {
        return Text::link(Menu::url(SuppliersScreen::SLUG), __('Go to Suppliers', 'supplyline'), Button::MAIN);
    }
}
