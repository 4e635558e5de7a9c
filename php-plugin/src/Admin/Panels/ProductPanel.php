<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Panels;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Assets;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Inbox\Inbox;
use WP_Post;

/**
 * On the product screen, and in each variation: the offers, how the price came about, and the price lock.
 *
 * @phpstan-import-type Listing from PriceLock
 * @phpstan-type Offer array{
 *     supplier: string, sku: string, landed: ?string, map: ?string, stock: int, price: ?string, best: bool,
 *     unbuyable: ?string
 * }
 * @phpstan-type Steps array{
 *     supplier: string, cost: string, freight: string, markup: ?string, profit: ?string, ending: ?string,
 *     card_fee: string, map: ?string, floor: string, price: string, rules: list<int>
 * }
 */
final class ProductPanel
{
    public static function register(): void
    {
        add_action('add_meta_boxes_product', static function (WP_Post $post): void {
            if (!current_user_can(Menu::CAPABILITY)) {
                return;
            }
            // Variations are fetched later, and cannot bring a script with them.
            Assets::enqueue();
            if (Inbox::isListed($post->ID)) {
                add_meta_box('supplyline-offers', self::title(), self::show(...), 'product', 'normal', 'core');
            }
        });
        add_action('woocommerce_product_after_variable_attributes', self::showInVariation(...), 10, 3);
    }

    private static function title(): string
    {
        return __('Suppliers and price', 'supplyline');
    }

    private static function show(WP_Post $post): void
    {
        echo (string) self::of($post->ID);
    }

    private static function showInVariation(mixed $row, mixed $data, WP_Post $post): void
    {
        if (current_user_can(Menu::CAPABILITY) && Inbox::isListed($post->ID)) {
            echo (string) Form::folded(self::title(), self::of($post->ID));
        }
    }

    private static function of(int $product): Html
    {
        return Menu::attempt(static function (Engine $engine) use ($product): Html {
            /** @var ?array{listing: Listing, offers: list<Offer>, price: ?Steps} $about */
            $about = $engine->explainProduct($product);
            return $about === null ? Html::tag('p', [], __('It is no longer listed.', 'supplyline')) : Html::join(
                PriceLock::bar($about['listing']),
                self::offers($about['offers']),
                self::stock($about['listing']),
                $about['price'] === null ? null : self::steps($about['price']),
            );
        });
    }

    /** @param list<Offer> $offers */
    private static function offers(array $offers): Html
    {
        $figures = [
            'landed' => __('Cost, with freight', 'supplyline'),
            'map' => __('MAP', 'supplyline'),
            'stock' => __('For sale', 'supplyline'),
            'price' => __('Would sell at', 'supplyline'),
        ];
        $columns = ['supplier' => __('Supplier', 'supplyline')] + $figures;
        $empty = __('No supplier offers it now.', 'supplyline');
        return Table::of($columns, array_map(self::offer(...), $offers), $empty, array_keys($figures));
    }

    /**
     * @param Offer $offer
     * @return array<string, Html|string>
     */
    private static function offer(array $offer): array
    {
        return [
            'supplier' => Html::join(
                "{$offer['supplier']} ",
                $offer['best'] ? Text::badge(__('Best', 'supplyline'), 'good') : null,
                Text::detail($offer['sku']),
                Text::fault($offer['unbuyable']),
            ),
            'landed' => Text::money($offer['landed']),
            'map' => Text::money($offer['map']),
            'stock' => Text::number($offer['stock']),
            'price' => Text::money($offer['price']),
        ];
    }

    /** @param Listing $listing */
    private static function stock(array $listing): Html
    {
        /* translators: 1: units of the owner's own stock, 2: units that were sold */
        $pattern = __('Your own stock: %1$d. Sold, and not yet in the supplier’s figure: %2$d.', 'supplyline');
        return Text::detail(sprintf($pattern, $listing['shelf'], $listing['held']));
    }

    /** @param Steps $steps */
    private static function steps(array $steps): Html
    {
        $money = static fn (string $label, ?string $amount): ?Field
            => $amount === null ? null : Field::fact($label, Text::money($amount));
        $origin = $steps['rules'] === []
            ? __('No price rule applies, so the usual markup is used.', 'supplyline')
            /* translators: %s: the numbers of price rules */
            : sprintf(__('Price rules that apply: %s.', 'supplyline'), implode(', ', $steps['rules']));
        $rows = Form::rows(
            /* translators: %s: a supplier's name */
            $money(sprintf(__('Cost at %s', 'supplyline'), $steps['supplier']), $steps['cost']),
            $money(__('Freight', 'supplyline'), $steps['freight']),
            $steps['markup'] === null ? null : Field::fact(__('Markup', 'supplyline'), "{$steps['markup']}%"),
            $money(__('Profit of at least', 'supplyline'), $steps['profit']),
            $money(__('Rounded up to end in', 'supplyline'), $steps['ending']),
            $money(__('Highest MAP', 'supplyline'), $steps['map']),
            $money(__('Never under', 'supplyline'), $steps['floor'])
                ?->help(__('What covers the cost and the card fee, or MAP if that is higher.', 'supplyline')),
            $money(__('Price by your rules', 'supplyline'), $steps['price'])?->help($origin),
            $money(__('Card fee on that', 'supplyline'), $steps['card_fee']),
        );
        $heading = Html::tag('h4', [], __('How the price came about', 'supplyline'));
        return Html::tag('div', ['class' => 'supplyline-facts'], $heading, $rows);
    }
}
