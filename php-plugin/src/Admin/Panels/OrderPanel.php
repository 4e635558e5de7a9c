<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Panels;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Assets;
use Supplyline\Plugin\Admin\Flash;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Purchases\Purchase;
use Supplyline\Plugin\Admin\Purchases\PurchaseControls;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use WC_Order;
use WP_Post;

/** The box on the order screen: its purchase orders and their tracking, and what the order makes. */
final class OrderPanel
{
    /** WooCommerce adds its box of items at 30. */
    private const AFTER_ITEMS = 40;

    public static function register(): void
    {
        add_action('add_meta_boxes', static function (string $screen): void {
            if ($screen === wc_get_page_screen_id('shop-order') && current_user_can(Menu::CAPABILITY)) {
                Assets::enqueue();
                $title = __('Purchase orders', 'supplyline');
                // Taken now, to be shown beside the button that was pressed and not at the top of the page.
                $news = Flash::take();
                $show = static fn (WP_Post|WC_Order $order) => self::show($order, $news);
                add_meta_box('supplyline-purchases', $title, $show, $screen, 'normal', 'high');
            }
        }, self::AFTER_ITEMS);
    }

    private static function show(WP_Post|WC_Order $order, ?Html $news): void
    {
        $id = $order instanceof WC_Order ? $order->get_id() : $order->ID;
        echo (string) Html::join($news, Menu::attempt(static fn (Engine $engine) => self::render($engine, $id)));
    }

    private static function render(Engine $engine, int $order): Html
    {
        $purchases = Purchase::all($engine->purchaseOrders(['order' => $order])['rows']);
        if ($purchases === []) {
            $message = __('None. They are made a minute after an order for listed products is paid for.', 'supplyline');
            return Html::tag('p', [], $message);
        }
        $card = static fn (Purchase $it): Html => Html::tag(
            'div',
            ['class' => 'supplyline-purchase'],
            Html::tag('p', [], $it->link(), ' ', $it->badge()),
            Html::tag('p', [], $it->row['contents'], Text::detail(
                $it->source(),
                Purchase::destination($it->row['lane']),
                $it->cost(),
            )),
            $it->row['parcels'] === [] ? null : Text::detail(__('Tracking', 'supplyline')),
            $it->tracking(),
            (new PurchaseControls($it))->all($engine),
        );
        return Html::join(...[...array_map($card, $purchases), self::profit($engine, $order)]);
    }

    private static function profit(Engine $engine, int $order): Html
    {
        /** @var array{sold: string, cost: string, card_fee: string, profit: string, has_own_stock: bool} $sums */
        $sums = $engine->orderProfit($order);
        $profit = Text::badge(Text::money($sums['profit']), str_starts_with($sums['profit'], '-') ? 'bad' : 'good');
        return Html::tag('div', ['class' => 'supplyline-facts supplyline-profit'], Form::rows(
            Field::fact(__('Sold for', 'supplyline'), Text::money($sums['sold'])),
            Field::fact(__('Cost, with freight', 'supplyline'), Text::money($sums['cost'])),
            Field::fact(__('Card fee', 'supplyline'), Text::money($sums['card_fee'])),
            Field::fact(__('Profit', 'supplyline'), $profit),
        ), Text::detail(
            __('On the goods that suppliers fill, before shipping charges and tax.', 'supplyline'),
            $sums['has_own_stock'] ? __('Your own stock is left out: its cost is not known.', 'supplyline') : null,
        ));
    }
}
