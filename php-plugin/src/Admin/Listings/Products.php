<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Listings;

use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * A row for each listed product.
 *
 * @phpstan-type Listing array{
 *     product_id: int, supplier: ?string, sku: ?string, landed_cost: ?string, price: ?string, stock: int, shelf: int,
 *     held: int, price_locked: bool, unmet_floor: ?string
 * }
 */
final class Products
{
    /** @param list<Listing> $listings */
    public static function table(array $listings, string $empty): Html
    {
        _prime_post_caches(array_column($listings, 'product_id'), false, false);
        return Table::of([
            Table::CHECKBOXES => '',
            'product' => __('Product', 'supplyline'),
            'cost' => __('Cost', 'supplyline'),
            'price' => __('Price', 'supplyline'),
            'stock' => __('Stock', 'supplyline'),
            'shelf' => __('On your shelf', 'supplyline'),
        ], array_map(self::row(...), $listings), $empty, ['cost', 'price', 'stock']);
    }

    /**
     * @param Listing $listing
     * @return array<string, Html|string>
     */
    private static function row(array $listing): array
    {
        $id = $listing['product_id'];
        /* translators: %s: the lowest price that makes no loss and keeps to MAP */
        $floor = __('Under its floor of %s, so supplier stock is off sale', 'supplyline');
        /* translators: %s: a number of units */
        $held = __('%s sold and held', 'supplyline');
        $shelf = ['aria-label' => __('Units on your shelf', 'supplyline'), 'class' => 'small-text'];
        return [
            Table::CHECKBOXES => Table::checkbox('products', $id, Text::productName($id)),
            'product' => Html::join(
                Links::product($id, Text::productName($id)),
                Text::detail($listing['supplier'] ?? __('No supplier can sell it', 'supplyline'), $listing['sku']),
            ),
            'cost' => Text::money($listing['landed_cost']),
            'price' => Html::between(
                ' ',
                $listing['price_locked'] ? Text::badge(__('Locked', 'supplyline')) : null,
                Text::money($listing['price']),
                $listing['unmet_floor'] === null
                    ? null
                    : Text::fault(sprintf($floor, Text::money($listing['unmet_floor']))),
            ),
            'stock' => Html::join(
                Text::number($listing['stock']),
                $listing['held'] === 0 ? null : Text::detail(sprintf($held, Text::number($listing['held']))),
            ),
            'shelf' => Form::group(Form::bar(
                Field::whole('units', '', $listing['shelf'], $shelf)->control,
                Button::of(__('Save', 'supplyline'), 'listing-shelf', ['product' => $id]),
            )),
        ];
    }
}
