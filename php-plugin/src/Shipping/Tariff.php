<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Shipping;

use Supplyline\Plugin\Connection;

/** The shipping method's form. A field's name is its place in the engine's tariff, with `__` between the levels. */
final class Tariff
{
    private const LEVEL = '__';

    /** The fields that are no part of the engine's tariff. */
    private const OURS = ['title' => 0, 'tax_status' => 0, 'flat' => 0];

    /**
     * @param array<string, list<string>> $suppliers The lanes of each, by name.
     * @return array<string, array<string, mixed>>
     */
    public static function fields(array $suppliers): array
    {
        $lanes = [
            'buyer' => __('to the buyer', 'supplyline'),
            'dealer' => __('to a dealer', 'supplyline'),
            'store' => __('through your store', 'supplyline'),
        ];
        $fields = [
            'title' => [
                'title' => __('Name', 'supplyline'),
                'type' => 'text',
                'default' => __('Shipping', 'supplyline'),
            ],
            'tax_status' => [
                'title' => __('Tax status', 'supplyline'),
                'type' => 'select',
                'default' => 'taxable',
                'options' => ['taxable' => __('Taxable', 'supplyline'), 'none' => __('None', 'supplyline')],
            ],
            'fees_heading' => self::heading(__('Fees', 'supplyline')),
        ];
        foreach ($lanes as $lane => $where) {
            /* translators: %s: where it goes, such as "to the buyer" */
            $fields["fees__{$lane}"] = self::amount(sprintf(__('Each shipment %s', 'supplyline'), $where));
        }
        $fields['suppliers_heading'] = self::heading(__('Other fees for one supplier', 'supplyline'));
        foreach ($suppliers as $name => $served) {
            $source = $name === 'shelf' ? __('your own stock', 'supplyline') : $name;
            foreach (array_intersect_key($lanes, array_flip($served)) as $lane => $where) {
                /* translators: 1: supplier, 2: where it goes, such as "to the buyer" */
                $title = sprintf(__('From %1$s %2$s', 'supplyline'), $source, $where);
                $fields["supplier_fees__{$name}__{$lane}"] = self::amount($title, __('As above', 'supplyline'));
            }
        }
        $fields += [
            'extras_heading' => self::heading(__('Extra charges', 'supplyline')),
            'weight_bands' => self::amount(__('Weight bands', 'supplyline'), '5=4.00, 20=12.50') + [
                'description' => sprintf(
                    /* translators: %s: unit of weight */
                    __('Added to a shipment from each weight up, in %s.', 'supplyline'),
                    (string) get_option('woocommerce_weight_unit'),
                ),
            ],
            'surcharges__handgun' => self::amount(__('Handgun surcharge', 'supplyline')),
            'surcharges__ammunition' => self::amount(__('Ammunition surcharge', 'supplyline')),
            'surcharges__signature' => self::amount(__('Adult signature surcharge', 'supplyline')),
            'free_heading' => self::heading(__('Free shipping', 'supplyline')),
        ];
        foreach ($lanes as $lane => $where) {
            /* translators: %s: where it goes, such as "to the buyer" */
            $title = sprintf(__('Free %s from', 'supplyline'), $where);
            $fields["free_from__{$lane}"] = self::amount($title, __('Never', 'supplyline')) + [
                'description' => __('The value of the goods after discounts. Surcharges still apply.', 'supplyline'),
            ];
        }
        return $fields + [
            'flat_heading' => self::heading(__('If the extension is missing or fails', 'supplyline')),
            'flat' => ['type' => 'price']
                + self::amount(__('Flat charge', 'supplyline'), __('The highest fee', 'supplyline')),
        ];
    }

    /** @return array<string, list<string>> */
    public static function suppliers(): array
    {
        /** @var list<array{name: string, kind: string, lanes: list<string>}> $accounts */
        $accounts = Connection::fault() === null ? Connection::engine()->suppliers() : [];
        $shippers = array_filter($accounts, static fn (array $account): bool => $account['kind'] !== 'stores');
        return array_column($shippers, 'lanes', 'name') + ['shelf' => ['buyer', 'dealer', 'store']];
    }

    /**
     * @param array<string, string> $settings
     * @return array<string, mixed>
     */
    public static function from(array $settings): array
    {
        $tariff = [];
        foreach (array_diff(array_diff_key($settings, self::OURS), ['']) as $name => $value) {
            $nest = static fn (mixed $inner, string $key): array => [$key => $inner];
            /** @var array<string, mixed> $branch */
            $branch = array_reduce(array_reverse(explode(self::LEVEL, $name)), $nest, $value);
            $tariff = array_replace_recursive($tariff, $branch);
        }
        return $tariff;
    }

    /**
     * The charge when the engine cannot be asked. Nothing is sold then that goes to a dealer.
     *
     * @param array<string, string> $settings
     */
    public static function flat(array $settings): string
    {
        $isFee = static fn (string $name): bool => preg_match('/^(supplier_)?fees__.*(buyer|store)$/', $name) === 1;
        $flat = $settings['flat'] ?? '';
        $amounts = is_numeric($flat) ? [$flat] : array_filter($settings, $isFee, ARRAY_FILTER_USE_KEY);
        return sprintf('%.2F', max([0.0, ...array_map(floatval(...), array_values($amounts))]));
    }

    /** @return array<string, string> */
    private static function heading(string $title): array
    {
        return ['title' => $title, 'type' => 'title'];
    }

    /** @return array<string, string> */
    private static function amount(string $title, string $placeholder = '0.00'): array
    {
        return ['title' => $title, 'type' => 'text', 'placeholder' => $placeholder, 'default' => ''];
    }
}
