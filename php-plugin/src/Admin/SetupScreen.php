<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\Filter;
use Supplyline\Plugin\Admin\Catalog\Listing;
use Supplyline\Plugin\Admin\Overview\OverviewScreen;
use Supplyline\Plugin\Admin\Overview\Syncing;
use Supplyline\Plugin\Admin\Pricing\RuleForm;
use Supplyline\Plugin\Admin\Pricing\RulesScreen;
use Supplyline\Plugin\Admin\Suppliers\Account;
use Supplyline\Plugin\Admin\Suppliers\Connect;
use Supplyline\Plugin\Admin\Suppliers\FileScreen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** The first run. It remembers nothing: the step follows from what the shop has, so it can be left at any point. */
final class SetupScreen extends Screen
{
    public const SLUG = 'setup';

    public function slug(): string
    {
        return self::SLUG;
    }

    public function tab(): string
    {
        return OverviewScreen::SLUG;
    }

    public function title(): string
    {
        return __('First run', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        $account = Account::all($engine)[0] ?? null;
        /** @var array{listings: int, feeds: list<array{rows: int}>} $status */
        $status = $engine->status();
        $hasCatalog = array_sum(array_column($status['feeds'], 'rows')) > 0;
        [$step, $content] = match (true) {
            $account === null => [0, self::add($engine, $query)],
            $status['listings'] > 0 => [4, self::finish($account)],
            !$hasCatalog && !$query->flag('connected') => [0, Connect::form($account, self::SLUG)],
            !$hasCatalog => [1, self::fetch($account)],
            $engine->rules() === [] => [2, self::markup()],
            default => [3, self::choose($engine)],
        };
        return Html::join(self::steps($step), $content);
    }

    private static function steps(int $current): Html
    {
        $titles = [
            __('Connect a supplier', 'supplyline'),
            __('Fetch its catalog', 'supplyline'),
            __('Set your markup', 'supplyline'),
            __('Choose what to list', 'supplyline'),
            __('See your products', 'supplyline'),
        ];
        $steps = [];
        foreach ($titles as $step => $title) {
            $steps[] = Html::tag('li', [
                'class' => $step < $current ? 'is-done' : null,
                'aria-current' => $step === $current ? 'step' : null,
            ], $title);
        }
        return Html::tag('ol', ['class' => 'supplyline-steps'], ...$steps);
    }

    private static function add(Engine $engine, Input $query): Html
    {
        $kind = $query->text('kind');
        return $kind !== null ? Connect::form(Account::blank($engine, $kind), self::SLUG) : Html::join(
            Text::heading(
                __('Who do you buy from?', 'supplyline'),
                __('Start with one. Nothing goes in your shop, and nothing is ordered, until you say.', 'supplyline'),
            ),
            Connect::kinds($engine, self::SLUG),
        );
    }

    private static function fetch(Account $account): Html
    {
        $then = Menu::url(self::SLUG, ['connected' => true]);
        return $account->takesFiles() ? FileScreen::form($account, $then) : Html::join(
            Text::heading(
                __('Fetch its catalog', 'supplyline'),
                __('This reads every item, with its cost and stock. Your shop does not change.', 'supplyline'),
            ),
            Form::bar(Syncing::button(['then' => $then], __('Fetch the catalog', 'supplyline'), Button::MAIN)),
        );
    }

    private static function markup(): Html
    {
        return Form::of(
            RulesScreen::ADD,
            [],
            Text::heading(
                __('Set your markup', 'supplyline'),
                __('No price goes under MAP. You can add rules for a brand or a category later.', 'supplyline'),
            ),
            Form::rows(RuleForm::markup('25'), RuleForm::ending()),
            Form::bar(Button::submit(__('Save and continue', 'supplyline'))),
        );
    }

    private static function choose(Engine $engine): Html
    {
        return Form::of(
            Listing::PREVIEW,
            [],
            Text::heading(
                __('Choose what to list', 'supplyline'),
                __('Start with a brand or a category, or leave these empty to list everything.', 'supplyline'),
            ),
            Form::bar(...Filter::fields($engine, new Input(['in_stock' => '1']))),
            Form::bar(...Listing::options()),
            Form::bar(
                Button::submit(__('Preview', 'supplyline'), 'button'),
                Button::of(__('List these products', 'supplyline'), Listing::LIST, class: Button::MAIN),
            ),
        );
    }

    private static function finish(Account $account): Html
    {
        return Html::join(
            Text::heading(
                __('Your products are in', 'supplyline'),
                __('Their prices and stock now follow your supplier’s.', 'supplyline'),
            ),
            Text::cards([
                admin_url('edit.php?post_type=product') => [
                    __('See your products', 'supplyline'),
                    __('Titles, text and pictures are yours to edit.', 'supplyline'),
                ],
                wc_get_page_permalink('shop') => [
                    __('Visit your shop', 'supplyline'),
                    __('See it as a shopper does.', 'supplyline'),
                ],
                $account->url() => [
                    __('Set up drop-shipping', 'supplyline'),
                    __('Choose where the supplier ships, and whether orders wait for you.', 'supplyline'),
                ],
            ]),
        );
    }
}
