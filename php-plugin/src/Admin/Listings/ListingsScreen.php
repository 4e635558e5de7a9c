<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Listings;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\CatalogScreen;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Pager;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Connection;

/** @phpstan-import-type Listing from Products */
final class ListingsScreen extends Section
{
    public const SLUG = 'listings';

    private const MOST_FOUND = 1000;

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Listed products', 'supplyline');
    }

    protected function body(Engine $engine, Input $query): Html
    {
        $selection = self::selection($query);
        $page = Pager::read($engine->listings(...), $selection, $query->whole('after'));
        if ($page->rows === [] && $page->isFirst && $selection === []) {
            return Text::blank(
                __('Nothing is listed yet. Choose items in the catalog, or link the products you have.', 'supplyline'),
                Text::link(Menu::url(CatalogScreen::SLUG), __('Open the catalog', 'supplyline'), Button::MAIN),
            );
        }
        /** @var list<Listing> $listings */
        $listings = $page->rows;
        $none = __('No listed product matches.', 'supplyline');
        $search = ['type' => 'search', 'placeholder' => __('Name or SKU', 'supplyline')];
        return Html::join(
            Form::filter(
                self::SLUG,
                [],
                Field::text('search', __('Search', 'supplyline'), $query->text('search'), $search),
                Field::select('show', __('Show', 'supplyline'), [
                    '' => __('All', 'supplyline'),
                    'locked' => __('Locked prices', 'supplyline'),
                    'under_floor' => __('Priced under the floor', 'supplyline'),
                ], $query->text('show')),
            ),
            Form::of('listing-change', [], self::buttons(), Products::table($listings, $none)),
            $page->links(),
        );
    }

    public function actions(): array
    {
        return [
            'listing-change' => self::change(...),
            'listing-shelf' => static function (Engine $engine, Input $input): Reply {
                $units = $input->whole('units') ?? throw new Refusal(__('Type how many you have.', 'supplyline'));
                $engine->countShelf($input->requiredWhole('product'), $units);
                return Publishing::then($engine, __('Your shelf count is saved.', 'supplyline'));
            },
        ];
    }

    /** @return array<string, true|list<int>> */
    private static function selection(Input $query): array
    {
        $show = (string) $query->text('show');
        $selection = in_array($show, ['locked', 'under_floor'], true) ? [$show => true] : [];
        $words = $query->text('search');
        if ($words !== null) {
            // No products at all would mean every product.
            $selection['products'] = [0, ...self::named($words)];
        }
        return $selection;
    }

    /**
     * WooCommerce's own search also reads every description, and takes four times as long.
     *
     * @return list<int> The products with this text in their SKUs, or these words in their names.
     */
    private static function named(string $words): array
    {
        $wpdb = Connection::wpdb();
        $within = static fn (string $text): string => "%{$wpdb->esc_like($text)}%";
        $patterns = array_map($within, explode(' ', $words));
        $hasWords = implode(' AND ', array_fill(0, count($patterns), 'post_title LIKE %s'));
        $found = $wpdb->get_col((string) $wpdb->prepare(
            "(SELECT product_id FROM {$wpdb->prefix}wc_product_meta_lookup WHERE sku LIKE %s LIMIT %d)
             UNION (SELECT ID FROM {$wpdb->posts} USE INDEX ()
                    WHERE {$hasWords} AND post_type IN ('product', 'product_variation') LIMIT %d)",
            [$within($words), self::MOST_FOUND, ...$patterns, self::MOST_FOUND],
        ));
        return array_values(array_map(intval(...), $found));
    }

    private static function buttons(): Html
    {
        $button = static fn (string $label, string $change, ?string $question = null): Html
            => Button::of($label, 'listing-change', ['change' => $change], confirm: $question);
        $confirm = __('Sell supplier stock at these prices, even at a loss or under MAP?', 'supplyline');
        $unlist = __('Stop keeping these in step? They stay in the shop, with only your own stock.', 'supplyline');
        return Form::bar(
            $button(__('Lock price', 'supplyline'), 'lock'),
            $button(__('Release price', 'supplyline'), 'release'),
            $button(__('Sell under the floor', 'supplyline'), 'confirm', $confirm),
            $button(__('Unlist', 'supplyline'), 'unlist', $unlist),
        );
    }

    private static function change(Engine $engine, Input $input): Reply
    {
        $products = $input->wholes('products') ?: throw new Refusal(__('Tick some products first.', 'supplyline'));
        [$change, $message] = match ($input->text('change')) {
            'lock' => [$engine->lockPrices(...), __('Locked. These prices will not change.', 'supplyline')],
            'release' => [$engine->releasePrices(...), __('Released. Your rules set these prices.', 'supplyline')],
            'confirm' => [
                $engine->confirmPrices(...),
                __('Confirmed, until the floor rises or the price falls.', 'supplyline'),
            ],
            'unlist' => [$engine->unlist(...), __('Unlisted.', 'supplyline')],
            default => throw new Refusal(__('There is no such action.', 'supplyline')),
        };
        $change($products);
        return Publishing::then($engine, $message);
    }
}
