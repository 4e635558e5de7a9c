<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Menu;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** Adding a supplier, with no more questions than it takes to connect. */
final class Connect
{
    public const ACTION = 'supplier-connect';

    /** A card for each kind, which leads to `$screen` with that `kind`. */
    public static function kinds(Engine $engine, string $screen): Html
    {
        $cards = [];
        foreach (array_keys(Account::kinds($engine)) as $kind) {
            $cards[Menu::url($screen, ['kind' => $kind])] = Words::kind($kind);
        }
        return Text::cards($cards);
    }

    /** @param string $screen Where a failed test is mended. One that passes goes there too, with `connected`. */
    public static function form(Account $account, string $screen): Html
    {
        $kind = $account->kind['name'];
        $limits = ['required' => true, 'maxlength' => 32];
        $name = Field::text('name', __('Name', 'supplyline'), Words::usualName($kind), $limits)
            ->help(__('What you call this supplier. It cannot be changed later.', 'supplyline'));
        return Form::of(
            self::ACTION,
            ['kind' => $kind, 'screen' => $screen, 'supplier' => $account->name ?? ''],
            Text::heading(...Words::kind($kind)),
            Form::rows($account->name === null ? $name : null, ...[
                ...ConnectionFields::login($account),
                TermsFields::goods($account),
            ]),
            Form::folded(__('Advanced', 'supplyline'), Form::rows(...ConnectionFields::advanced($account))),
            Form::bar(Button::submit(__('Save and test the connection', 'supplyline'))),
        );
    }

    public static function save(Engine $engine, Input $input): Reply
    {
        $name = $input->text('supplier');
        $account = $name === null ? Account::blank($engine, $input->required('kind')) : Account::named($engine, $name);
        $settings = ConnectionFields::changes($account, $input) + ['may_buy' => $input->texts('may_buy')];
        if ($name === null) {
            $name = sanitize_title($input->required('name'));
            $engine->addSupplier($name, $settings + ['kind' => $account->kind['name']]);
        } else {
            $engine->updateSupplier($name, $settings);
        }
        $test = new ConnectionTest($engine, Account::named($engine, $name));
        $query = ['supplier' => $name, 'connected' => $test->hasPassed() ?: null];
        return $test->reply(Menu::url($input->required('screen'), $query));
    }
}
