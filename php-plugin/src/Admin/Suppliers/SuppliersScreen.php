<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

final class SuppliersScreen extends Screen
{
    public const SLUG = 'suppliers';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function title(): string
    {
        return __('Suppliers', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        $rows = array_map(self::row(...), Account::all($engine));
        return Html::join(
            $rows === [] ? null : Table::of([
                'name' => __('Supplier', 'supplyline'),
                'state' => __('Status', 'supplyline'),
                'ordering' => __('Orders are sent', 'supplyline'),
                'actions' => __('Actions', 'supplyline'),
            ], $rows),
            Text::heading(__('Add a supplier', 'supplyline')),
            Connect::kinds($engine, AccountScreen::SLUG),
        );
    }

    public function actions(): array
    {
        return [
            'supplier-test' => static fn (Engine $engine, Input $input): Reply
                => (new ConnectionTest($engine, Account::named($engine, $input->required('supplier'))))->reply(),
            'supplier-remove' => static function (Engine $engine, Input $input): Reply {
                $engine->removeSupplier($input->required('supplier'));
                return Publishing::then($engine, __('The supplier is removed.', 'supplyline'));
            },
        ];
    }

    /** @return array<string, Html|string> */
    private static function row(Account $account): array
    {
        $name = (string) $account->name;
        $which = ['supplier' => $name];
        $question = sprintf(
            /* translators: %s: a supplier's name */
            __('Remove %s and all of its offers? Your products stay, without its stock.', 'supplyline'),
            $name,
        );
        $file = Text::link($account->url(FileScreen::SLUG), __('File and columns', 'supplyline'), 'button');
        return [
            'name' => Html::join(
                Text::link($account->url(), $name, 'row-title'),
                Text::detail(Words::kind($account->kind['name'])[0]),
            ),
            'state' => $account->flag('enabled')
                ? Text::badge(__('On', 'supplyline'), 'good')
                : Text::badge(__('Off', 'supplyline')),
            'ordering' => $account->kind['is_own_stock']
                ? Text::NOTHING
                : TermsFields::orderingModes()[(string) $account->text('ordering')] ?? Text::NOTHING,
            'actions' => Form::bar(
                Text::link($account->url(), __('Edit', 'supplyline'), 'button'),
                $account->fetches() ? Button::of(__('Test', 'supplyline'), 'supplier-test', $which) : null,
                $account->takesFiles() ? $file : null,
                Button::of(__('Remove', 'supplyline'), 'supplier-remove', $which, Button::DESTRUCTIVE, $question),
            ),
        ];
    }
}
