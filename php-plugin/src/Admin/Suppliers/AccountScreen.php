<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Overview\Syncing;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** Adds a supplier of the query's `kind`, or edits its `supplier`. */
final class AccountScreen extends Screen
{
    public const SLUG = 'supplier';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function tab(): string
    {
        return SuppliersScreen::SLUG;
    }

    public function title(): string
    {
        return __('Supplier', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        $name = $query->text('supplier');
        if ($name === null) {
            return Connect::form(Account::blank($engine, $query->text('kind') ?? ''), self::SLUG);
        }
        $account = Account::named($engine, $name);
        $orders = [TermsFields::lanes($account), ...ConnectionFields::orders($account)];
        $advanced = [...TermsFields::advanced($account), ...ConnectionFields::advanced($account)];
        return Html::join(
            Text::heading($name . ' – ' . Words::kind($account->kind['name'])[0]),
            self::buttons($account),
            Form::of(
                'supplier-save',
                ['supplier' => $name],
                Form::rows(TermsFields::enabled($account), ...ConnectionFields::login($account)),
                Form::rows(TermsFields::goods($account)),
                // Nothing is ordered from the owner's own stores, but the form must still carry these settings.
                Html::tag(
                    'div',
                    ['hidden' => $account->kind['is_own_stock']],
                    Text::heading(__('Orders', 'supplyline')),
                    Form::rows(...$orders, ...TermsFields::orders($account)),
                ),
                Form::folded(__('Advanced', 'supplyline'), Form::rows(...$advanced)),
                Form::bar(Button::submit(__('Save changes', 'supplyline'))),
            ),
        );
    }

    public function actions(): array
    {
        return [Connect::ACTION => Connect::save(...), 'supplier-save' => self::save(...)];
    }

    private static function buttons(Account $account): Html
    {
        $link = static fn (Screen $to): Html => Text::link($account->url($to->slug()), $to->title(), 'button');
        return $account->takesFiles() ? Form::bar($link(new FileScreen())) : Form::bar(
            Syncing::button(['supplier' => (string) $account->name]),
            $account->kind['is_crawled'] ? null : $link(new SavedFeedScreen()),
        );
    }

    /** A new login is tested at once. */
    private static function save(Engine $engine, Input $input): Reply
    {
        $name = $input->required('supplier');
        $connection = ConnectionFields::changes(Account::named($engine, $name), $input);
        $engine->updateSupplier($name, $connection + TermsFields::read($input));
        $saved = Publishing::then($engine, __('Saved.', 'supplyline'));
        return $connection !== [] && $input->flag('enabled')
            ? (new ConnectionTest($engine, Account::named($engine, $name)))->reply()
            : $saved;
    }
}
