<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Dealers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Links;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * The owner's shipping rules, and their marks on goods.
 *
 * @phpstan-type Rule array{
 *     id: int, effect: string, category: ?string, brand: ?string, product: ?int, goods: ?string,
 *     states: ?list<string>, zips: list<string>, age: ?int, note: string
 * }
 */
final class ShippingRulesScreen extends Section
{
    public function slug(): string
    {
        return 'shipping-rules';
    }

    public function tab(): string
    {
        return DealersScreen::SLUG;
    }

    public function title(): string
    {
        return __('Rules and marks', 'supplyline');
    }

    public function actions(): array
    {
        return [
            'add_shipping_rule' => self::add(...),
            'remove_shipping_rule' => static function (Engine $engine, Input $input): Reply {
                $engine->removeShippingRule($input->requiredWhole('rule'));
                return Reply::done(__('The rule is removed.', 'supplyline'));
            },
        ];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        /** @var list<Rule> $rules */
        $rules = $engine->shippingRules();
        $empty = __('None yet. Mark your own firearms first: unmarked goods of yours need no dealer.', 'supplyline');
        return Html::join(
            Html::tag('p', [], __('Every rule that applies counts, as do your suppliers’ restrictions.', 'supplyline')),
            Table::of([
                'effect' => __('Rule', 'supplyline'),
                'goods' => __('Goods', 'supplyline'),
                'where' => __('Where', 'supplyline'),
                'actions' => __('Actions', 'supplyline'),
            ], array_map(self::row(...), $rules), $empty),
            Text::heading(__('Add a rule or a mark', 'supplyline'), implode(' ', [
                __('It covers the goods that meet all that you fill in.', 'supplyline'),
                __('A mark says what goods are, so it names no place.', 'supplyline'),
            ])),
            self::form(),
        );
    }

    /** @return array<string, string> */
    private static function effects(): array
    {
        return [
            'block' => __('Cannot be bought', 'supplyline'),
            'dealer' => __('Must go to a licensed dealer', 'supplyline'),
            'document' => __('Waits until you have seen a document', 'supplyline'),
            'age' => __('The buyer must attest their age', 'supplyline'),
            'nfa' => __('Mark as an NFA item', 'supplyline'),
            'no_dealer' => __('Mark as needing no dealer, where that is unknown', 'supplyline'),
            'ammunition' => __('Mark as ammunition', 'supplyline'),
            'magazines' => __('Mark as magazines', 'supplyline'),
        ];
    }

    private static function form(): Html
    {
        $goods = ['' => __('Any', 'supplyline')] + Choices::goods();
        $states = __('States', 'supplyline');
        return Form::of('add_shipping_rule', [], Form::rows(
            Field::select('effect', __('Rule', 'supplyline'), self::effects()),
            Field::select('goods', __('Kind of goods', 'supplyline'), $goods),
            Field::text('category', __('Category', 'supplyline'))
                ->help(__('One of yours, with those under it, or a supplier’s.', 'supplyline')),
            Field::text('brand', __('Brand', 'supplyline')),
            Choices::products('product', __('Product', 'supplyline'), false),
            Field::fact($states, Form::folded(__('Choose states', 'supplyline'), Choices::stateBoxes($states, [])))
                ->help(__('With no states and no ZIP codes, it holds everywhere.', 'supplyline')),
            Field::text('zips', __('ZIP codes', 'supplyline'))
                ->help(__('Whole, or their first digits, with commas between.', 'supplyline')),
            Field::whole('age', __('Age', 'supplyline'))->help(__('Only for a rule about age.', 'supplyline')),
            Field::text('note', __('Note', 'supplyline'))
                ->help(__('Why it cannot be bought, as the buyer is told, or which document is needed.', 'supplyline')),
        ), Form::bar(Button::submit(__('Add rule', 'supplyline'))));
    }

    private static function add(Engine $engine, Input $input): Reply
    {
        $engine->addShippingRule(
            $input->options(['effect', 'goods', 'category', 'brand', 'zips', 'note'], ['age'])
                + ['states' => $input->texts('states') ?: null, 'product' => $input->group('product')->whole('0')],
        );
        return Reply::done(__('The rule is added.', 'supplyline'));
    }

    /**
     * @param Rule $rule
     * @return array<string, Html|string>
     */
    private static function row(array $rule): array
    {
        $named = static fn (string $pattern, string|int|null $value): ?string
            => $value === null ? null : sprintf($pattern, $value);
        $product = $rule['product'];
        $goods = Html::between(
            Html::tag('br'),
            Choices::goods()[$rule['goods'] ?? ''] ?? null,
            /* translators: %s: a category's name */
            $named(__('Category: %s', 'supplyline'), $rule['category']),
            /* translators: %s: a brand's name */
            $named(__('Brand: %s', 'supplyline'), $rule['brand']),
            $product === null ? null : Links::product($product, Text::productName($product)),
        );
        return [
            'effect' => Html::join(
                Html::tag('strong', [], self::effects()[$rule['effect']] ?? $rule['effect']),
                /* translators: %s: an age in years */
                Text::detail($named(__('%s or over', 'supplyline'), $rule['age']), $rule['note']),
            ),
            'goods' => "{$goods}" === '' ? __('Everything', 'supplyline') : $goods,
            'where' => implode(', ', [...$rule['states'] ?? [], ...$rule['zips']]) ?: __('Everywhere', 'supplyline'),
            'actions' => Button::of(
                __('Remove', 'supplyline'),
                'remove_shipping_rule',
                ['rule' => $rule['id']],
                Button::DESTRUCTIVE,
                __('Remove this rule? It also stops applying to orders that are not yet sent.', 'supplyline'),
            ),
        ];
    }
}
