<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Catalog;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Actions;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Suppliers\Account;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** Which of the suppliers' items are meant. */
final class Filter
{
    public const SUGGEST = 'suggest';

    private const TEXTS = ['search', 'supplier', 'brand', 'category', 'style', 'min_price', 'max_price'];

    /** @return list<Field> */
    public static function fields(Engine $engine, Input $query): array
    {
        $hasStyles = array_filter(Account::all($engine), static fn (Account $it): bool => $it->asks('styles')) !== [];
        $price = static fn (string $name, string $label) => Field::decimal($name, $label, $query->text($name));
        return [
            Field::text('search', __('Search', 'supplyline'), $query->text('search'), [
                'type' => 'search',
                'placeholder' => __('Name, SKU or UPC', 'supplyline'),
            ]),
            ...self::labelFields($engine, $query),
            ...($hasStyles ? [Field::text('style', __('Style', 'supplyline'), $query->text('style'))] : []),
            $price('min_price', __('Price from', 'supplyline')),
            $price('max_price', __('Price up to', 'supplyline')),
            Field::checkbox('in_stock', '', __('In stock', 'supplyline'), $query->flag('in_stock')),
        ];
    }

    /**
     * Brands and categories are fetched when their field is first used: finding them means reading every offer.
     *
     * @return list<Field>
     */
    public static function labelFields(Engine $engine, Input $query): array
    {
        $suggesting = static fn (string $name, string $label) => Field::text($name, $label, $query->text($name), [
            'placeholder' => __('Any', 'supplyline'),
            'autocomplete' => 'off',
            'data-supplyline-suggest' => Actions::url(self::SUGGEST, ['for' => $name]),
        ]);
        $suppliers = Account::choices($engine);
        return [
            Field::select('supplier', __('Supplier', 'supplyline'), $suppliers, $query->text('supplier')),
            $suggesting('brand', __('Brand', 'supplyline')),
            $suggesting('category', __('Category', 'supplyline')),
        ];
    }

    public static function suggest(Engine $engine, Input $input): Reply
    {
        /** @var array{brands: list<string>, categories: list<string>} $labels */
        $labels = $engine->labels();
        $option = static fn (string $name): Html => Html::tag('option', ['value' => $name]);
        $names = $input->text('for') === 'brand' ? $labels['brands'] : $labels['categories'];
        return Reply::show(Html::join(...array_map($option, $names)));
    }

    /** @return array<string, string|int> The filter, to be passed on in an address. */
    public static function arguments(Input $input): array
    {
        /** @var array<string, string> */
        return $input->options([...self::TEXTS, 'in_stock', 'listed']);
    }

    /** @return array<string, string|int|bool> The filter, for the engine. */
    public static function read(Input $input): array
    {
        $listed = $input->text('listed') === null ? [] : ['listed' => $input->flag('listed')];
        return $input->options(self::TEXTS, flags: ['in_stock']) + $listed;
    }

    /** @param array<string, scalar|null> $rule The conditions of a standing rule or a price rule. */
    public static function describe(array $rule): string
    {
        $amount = static fn (string $key): ?string => isset($rule[$key]) ? Text::money((string) $rule[$key]) : null;
        $conditions = [
            [__('Supplier', 'supplyline'), $rule['supplier'] ?? null],
            [__('Brand', 'supplyline'), $rule['brand'] ?? null],
            [__('Category', 'supplyline'), $rule['category'] ?? null],
            [__('Style', 'supplyline'), $rule['style'] ?? null],
            [__('SKU', 'supplyline'), $rule['sku'] ?? null],
            [__('UPC', 'supplyline'), $rule['gtin'] ?? null],
            [__('Search', 'supplyline'), $rule['search'] ?? null],
            [__('Product', 'supplyline'), isset($rule['product']) ? Text::productName((int) $rule['product']) : null],
            [__('Price from', 'supplyline'), $amount('min_price')],
            [__('Price up to', 'supplyline'), $amount('max_price')],
            [__('Cost from', 'supplyline'), $amount('min_cost')],
            [__('Cost under', 'supplyline'), $amount('max_cost')],
        ];
        $parts = ($rule['in_stock'] ?? false) === true ? [__('In stock', 'supplyline')] : [];
        foreach ($conditions as [$label, $value]) {
            if ($value !== null) {
                $parts[] = "{$label}: {$value}";
            }
        }
        return $parts === [] ? __('Everything', 'supplyline') : implode(' · ', $parts);
    }
}
