<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

final class SettingsScreen extends Screen
{
    /** uninstall.php reads it. */
    private const DELETE_DATA = 'supplyline_delete_data';

    public function slug(): string
    {
        return 'settings';
    }

    public function title(): string
    {
        return __('Settings', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        /** @var array<string, string|int> $settings */
        $settings = $engine->settings();
        $parts = [];
        foreach (self::sections() as [$title, $explanation, $labels]) {
            $fields = [];
            foreach ($labels as $name => $label) {
                $value = $settings[$name];
                $fields[] = is_int($value)
                    ? Field::whole($name, $label, $value)
                    : Field::decimal($name, $label, $value);
            }
            array_push($parts, Text::heading($title, $explanation), Form::rows(...$fields));
        }
        return Form::of(
            'settings-save',
            [],
            Html::join(...$parts),
            Text::heading(__('Uninstalling', 'supplyline')),
            Form::rows(Field::checkbox(
                'delete_data',
                __('When the plugin is deleted', 'supplyline'),
                __('Also delete my suppliers, rules, purchase orders and audit log', 'supplyline'),
                get_option(self::DELETE_DATA) === 'yes',
            )->help(__('Your products and orders stay either way.', 'supplyline'))),
            Form::bar(Button::submit(__('Save changes', 'supplyline'))),
        );
    }

    public function actions(): array
    {
        return ['settings-save' => self::save(...)];
    }

    /** A field that is left empty goes back to its default. */
    private static function save(Engine $engine, Input $input): Reply
    {
        [$settings, $typed] = [$engine->settings(), []];
        foreach (self::sections() as [, , $labels]) {
            foreach (array_keys($labels) as $name) {
                $typed[$name] = is_int($settings[$name]) ? $input->whole($name) : $input->text($name);
            }
        }
        $engine->updateSettings($typed);
        update_option(self::DELETE_DATA, wc_bool_to_string($input->flag('delete_data')), false);
        return Publishing::then($engine, __('Your settings are saved.', 'supplyline'));
    }

    /** @return list<array{string, string, array<string, string>}> Each title, explanation, and labels by setting. */
    private static function sections(): array
    {
        return [
            [__('Card fee', 'supplyline'), __('Every price covers what your card processor takes.', 'supplyline'), [
                'card_fee_percent' => __('Percent of each sale', 'supplyline'),
                'card_fee_fixed' => __('Fixed fee ($)', 'supplyline'),
            ]],
            [__('Stock', 'supplyline'), __('These keep you from selling what a supplier has not got.', 'supplyline'), [
                'live_check_below' => __('Ask the supplier at checkout below (units)', 'supplyline'),
                'live_check_age' => __('Or when the figure is older than (minutes)', 'supplyline'),
                'hold_margin' => __('Minutes a supplier takes to count an order', 'supplyline'),
            ]],
            [__('Reorders', 'supplyline'), __('For the stock report of your own stores.', 'supplyline'), [
                'sales_days' => __('Days that its units sold cover', 'supplyline'),
                'cover_days' => __('Days that stock should last', 'supplyline'),
            ]],
            [__('Audit log', 'supplyline'), __('Its report values the lookups that were done for you.', 'supplyline'), [
                'audit_days' => __('Days to keep calls', 'supplyline'),
                'lookup_minutes' => __('Minutes to look an order up by hand', 'supplyline'),
                'staff_rate' => __('Cost of an hour ($)', 'supplyline'),
            ]],
        ];
    }
}
