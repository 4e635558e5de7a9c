<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Ui\Field;

/** How a supplier's file is to be read. */
final class Dialect
{
    public const SETTINGS = ['columns', 'decimal', 'encoding', 'ffl_required'];

    /** Punctuation in a header does not count, so the engine reads this as a blank one. */
    public const IGNORED = '-';

    /** @return array<string, string> What a column may hold, by the engine's name. */
    public static function columns(): array
    {
        return [
            'sku' => __('SKU', 'supplyline'),
            'gtin' => __('UPC', 'supplyline'),
            'name' => __('Name', 'supplyline'),
            'cost' => __('Your cost', 'supplyline'),
            'quantity' => __('Quantity', 'supplyline'),
            'map' => __('MAP', 'supplyline'),
            'msrp' => __('List price', 'supplyline'),
            'brand' => __('Brand', 'supplyline'),
            'category' => __('Category', 'supplyline'),
            'description' => __('Description', 'supplyline'),
            'ffl_required' => __('Needs a dealer', 'supplyline'),
            'pounds' => __('Weight (lbs)', 'supplyline'),
            'image' => __('Picture address', 'supplyline'),
            'location' => __('Store or warehouse', 'supplyline'),
            'sold' => __('Units sold', 'supplyline'),
            'reorder_point' => __('Reorder point', 'supplyline'),
        ];
    }

    /** @return list<Field> */
    public static function fields(Account $account): array
    {
        // WP-CLI takes more spellings than are offered here, and saving must not lose one.
        $select = static fn (string $name, string $label, array $choices): Field => Field::select(
            $name,
            $label,
            array_map(strval(...), $choices + [(string) $account->text($name) => $account->text($name)]),
            $account->text($name),
        );
        return [
            $select('ffl_required', __('Needs a licensed dealer', 'supplyline'), [
                '' => __('Not known: treat them as firearms', 'supplyline'),
                'no' => __('No, none of these goods', 'supplyline'),
                'yes' => __('Yes, all of these goods', 'supplyline'),
            ])->help(__('For rows that do not say.', 'supplyline')),
            $select('decimal', __('Numbers look like', 'supplyline'), [
                '' => __('Work it out', 'supplyline'),
                'point' => '1,234.50',
                'comma' => '1.234,50',
            ]),
            $select('encoding', __('Text encoding', 'supplyline'), [
                '' => __('Unicode (usual)', 'supplyline'),
                'windows-1252' => __('Windows, Western', 'supplyline'),
            ]),
        ];
    }

    /** @return array<string, string> The owner's choices, by column. One left at "Not in this file" has none. */
    public static function chosen(Account $account, Input $input): array
    {
        if ($input->has('column')) {
            $names = array_keys(self::columns());
            $headers = array_combine($names, array_map($input->group('column')->verbatim(...), $names));
            return array_filter($headers, is_string(...));
        }
        $ignored = [];
        preg_match_all('/(\w+)=\W*(?=,|$)/u', (string) $account->text('columns'), $ignored);
        return array_fill_keys($ignored[1] ?? [], self::IGNORED);
    }

    /** @return array<string, string> Each of the settings, empty where it is not set. */
    public static function read(Account $account, Input $input): array
    {
        $pairs = [];
        foreach (self::chosen($account, $input) as $column => $header) {
            // A comma would end the pair, and punctuation in a header does not count.
            $pairs[] = "{$column}=" . strtr($header, ',', ' ');
        }
        $typed = array_map(static fn (string $name): string => $input->text($name) ?? '', self::SETTINGS);
        return ['columns' => $input->has('column') ? implode(',', $pairs) : (string) $account->text('columns')]
            + array_combine(self::SETTINGS, $typed);
    }
}
