<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Ui\Field;

/** The settings that every account has. A number that is left empty goes back to its default. */
final class TermsFields
{
    private const TEXTS = ['freight', 'firearm_freight', 'ordering', 'approve_above'];
    private const WHOLES = ['order_delay', 'stale_after', 'catalog_stale_after', 'lookup_wait'];

    public static function goods(Account $account): Field
    {
        return Field::checkboxes('may_buy', __('Your account may also buy', 'supplyline'), [
            'firearms' => __('Firearms', 'supplyline'),
            'nfa' => __('NFA items, such as suppressors', 'supplyline'),
            'approval' => __('Brands that must approve you first', 'supplyline'),
        ], $account->texts('may_buy'))->help(__('What you do not tick is never put on sale.', 'supplyline'));
    }

    public static function enabled(Account $account): Field
    {
        $statement = __('Fetch its figures and sell its stock', 'supplyline');
        return Field::checkbox('enabled', __('Switched on', 'supplyline'), $statement, $account->flag('enabled'));
    }

    public static function lanes(Account $account): Field
    {
        return Field::checkboxes('lanes', __('Ships for you', 'supplyline'), [
            'store' => __('To your store', 'supplyline'),
            'buyer' => __('Straight to the buyer', 'supplyline'),
            'dealer' => __('To the buyer’s licensed dealer', 'supplyline'),
        ], $account->texts('lanes'));
    }

    /** @return array<string, string> */
    public static function orderingModes(): array
    {
        return [
            'approval' => __('When I approve', 'supplyline'),
            'automatic' => __('Automatically', 'supplyline'),
            'off' => __('I order by hand', 'supplyline'),
        ];
    }

    /** @return list<Field> */
    public static function orders(Account $account): array
    {
        $amount = static fn (string $name, string $label) => Field::decimal($name, $label, $account->text($name));
        $modes = self::orderingModes();
        return [
            Field::select('ordering', __('Send orders', 'supplyline'), $modes, $account->text('ordering')),
            Field::whole('order_delay', __('Minutes to wait', 'supplyline'), $account->whole('order_delay'))
                ->help(__('Before an automatic order is sent, so that the buyer can still cancel.', 'supplyline')),
            $amount('approve_above', __('Ask me above ($)', 'supplyline'))
                ->help(__('An automatic order that costs more waits for your approval.', 'supplyline')),
            $amount('freight', __('Freight for each unit ($)', 'supplyline'))
                ->help(__('Added to the cost. Set it if your shipping charges do not cover theirs.', 'supplyline')),
            $amount('firearm_freight', __('Freight for each firearm ($)', 'supplyline')),
        ];
    }

    /** @return list<Field> */
    public static function advanced(Account $account): array
    {
        $minutes = static fn (string $name, string $label) => Field::whole($name, $label, $account->whole($name), [
            'min' => 1,
            'placeholder' => __('Usual', 'supplyline'),
        ]);
        $stale = __('After this long with no update, the supplier’s stock comes off sale.', 'supplyline');
        return [
            $minutes('stale_after', __('Minutes that stock figures last', 'supplyline'))->help($stale),
            $minutes('catalog_stale_after', __('Minutes that the catalog lasts', 'supplyline')),
            Field::checkbox(
                'resend',
                __('Unanswered orders', 'supplyline'),
                __('Send one again when the supplier keeps saying that it never came', 'supplyline'),
                $account->flag('resend'),
            ),
            $minutes('lookup_wait', __('Minutes to keep asking first', 'supplyline')),
        ];
    }

    /** @return array<string, mixed> */
    public static function read(Input $input): array
    {
        return array_combine(self::TEXTS, array_map($input->text(...), self::TEXTS))
            + array_combine(self::WHOLES, array_map($input->whole(...), self::WHOLES))
            + ['enabled' => $input->flag('enabled'), 'resend' => $input->flag('resend')]
            + ['may_buy' => $input->texts('may_buy'), 'lanes' => $input->texts('lanes')];
    }
}
