<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;

/** What the lists of several forms offer. */
final class Choices
{
    /** @return array<string, string> Without the owner's own stores. */
    public static function suppliers(Engine $engine): array
    {
        /** @var list<array{name: string, kind: string}> $accounts */
        $accounts = $engine->suppliers();
        $names = array_column(array_filter($accounts, static fn (array $it) => $it['kind'] !== 'stores'), 'name');
        return array_combine($names, $names);
    }

    public static function supplierFilter(Engine $engine, Input $query): Field
    {
        $choices = ['' => __('All suppliers', 'supplyline')] + self::suppliers($engine);
        return Field::select('supplier', __('Supplier', 'supplyline'), $choices, $query->text('supplier'));
    }

    /** @return array<string, string> The owner's own first. */
    public static function locations(Engine $engine, bool $onlyOwn): array
    {
        /** @var list<array{name: string, is_own: bool}> $all */
        $all = $engine->locations();
        $own = array_filter($all, static fn (array $location): bool => $location['is_own']);
        $names = array_map(static fn (array $location): string => $location['name'], $onlyOwn ? $own : $own + $all);
        return array_combine($names, $names);
    }

    /**
     * Read them with `Input::texts('states')`.
     *
     * @param list<string> $ticked
     */
    public static function stateBoxes(string $label, array $ticked): Html
    {
        $tick = static fn (string $text, string $codes): Html
            => Html::tag('button', ['type' => 'button', 'class' => 'button-link', 'data-tick' => $codes], $text);
        return Html::tag(
            'div',
            ['class' => 'supplyline-states'],
            Form::bar(
                $tick(__('Tick the fifty states and DC', 'supplyline'), implode(',', array_keys(self::states()))),
                $tick(__('Clear', 'supplyline'), ''),
            ),
            Field::checkboxes('states', $label, self::states() + self::territories(), $ticked)->control,
        );
    }

    public static function state(string $name, ?string $chosen): Field
    {
        $choices = ['' => __('Choose a state', 'supplyline')] + self::states() + self::territories();
        return Field::select($name, __('State', 'supplyline'), $choices, $chosen);
    }

    /** @return array<string, string> */
    public static function goods(): array
    {
        return [
            'firearms' => __('Firearms', 'supplyline'),
            'ammunition' => __('Ammunition', 'supplyline'),
            'magazines' => __('Magazines', 'supplyline'),
        ];
    }

    /** WooCommerce's own search for products and variations. Read it with `Input::wholes()`. */
    public static function products(string $name, string $label, bool $isMultiple): Field
    {
        wp_enqueue_script('wc-enhanced-select');
        wp_enqueue_style('woocommerce_admin_styles');
        return Field::fact($label, Html::tag('select', [
            'name' => "{$name}[]",
            'class' => 'wc-product-search supplyline-products',
            'multiple' => $isMultiple,
            'aria-label' => $label,
            'data-placeholder' => __('Search by name or SKU', 'supplyline'),
            'data-allow_clear' => $isMultiple ? null : 'true',
        ]));
    }

    /** @return array<string, string> By code. WooCommerce counts the military post offices among them. */
    private static function states(): array
    {
        /** @var array<string, string> $states */
        $states = WC()->countries->get_states('US') ?: [];
        return array_diff_key($states, array_flip(['AA', 'AE', 'AP']));
    }

    /** @return array<string, string> WooCommerce counts them as countries. */
    private static function territories(): array
    {
        /** @var array<string, string> */
        return array_intersect_key(WC()->countries->get_countries(), array_flip(['AS', 'GU', 'MP', 'PR', 'VI']));
    }
}
