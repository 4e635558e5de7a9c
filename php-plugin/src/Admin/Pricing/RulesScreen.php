<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Pricing;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\Filter;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Publishing;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Screen;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Table;
use Supplyline\Plugin\Admin\Ui\Text;

/**
 * @phpstan-import-type Preview from Effect
 * @phpstan-type Rule array{
 *     id: int, markup: ?string, profit: ?string, ending: ?string, buffer: ?int, sourcing: ?string,
 *     cart_price: ?bool
 * }
 */
final class RulesScreen extends Screen
{
    public const PREVIEW = 'rule-preview';
    public const ADD = 'rule-add';

    public function slug(): string
    {
        return 'prices';
    }

    public function title(): string
    {
        return __('Price rules', 'supplyline');
    }

    public function render(Engine $engine, Input $query): Html
    {
        /** @var list<Rule> $rules */
        $rules = $engine->rules();
        return Html::join(
            Text::heading(
                $this->title(),
                __('Each effect comes from the first rule that applies.', 'supplyline') . ' '
                    . __('No rule takes a price under your cost and card fee, or under MAP.', 'supplyline'),
            ),
            Table::of([
                'for' => __('Applies to', 'supplyline'),
                'effect' => __('Effect', 'supplyline'),
                'actions' => __('Actions', 'supplyline'),
            ], array_map(self::row(...), $rules), __('With no rule, prices are your cost plus 25%.', 'supplyline')),
            RuleForm::of($engine, $query),
        );
    }

    public function actions(): array
    {
        return [
            self::PREVIEW => self::preview(...),
            self::ADD => static function (Engine $engine, Input $input): Reply {
                $engine->addRule(RuleForm::read($input));
                return Publishing::then($engine, __('Your price rule is saved.', 'supplyline'));
            },
            'rule-remove' => static function (Engine $engine, Input $input): Reply {
                $engine->removeRule($input->requiredWhole('id'));
                return Publishing::then($engine, __('The rule is removed.', 'supplyline'));
            },
        ];
    }

    /** The button carries the rule, so what is saved is what was shown. */
    private static function preview(Engine $engine, Input $input): Reply
    {
        $rule = RuleForm::read($input);
        /** @var Preview $preview */
        $preview = $engine->previewRule($rule);
        $save = Button::of(__('Save this rule', 'supplyline'), self::ADD, array_map(strval(...), $rule), Button::MAIN);
        return Reply::show(Form::group(Effect::of($preview, Form::bar($save))));
    }

    /**
     * @param Rule $rule
     * @return array<string, Html|string>
     */
    private static function row(array $rule): array
    {
        $say = static fn (string $pattern, string|int|null $value): ?string
            => $value === null ? null : sprintf($pattern, $value);
        $question = __('Remove this rule, and reprice its products?', 'supplyline');
        $which = ['id' => $rule['id']];
        return [
            'for' => Filter::describe($rule),
            'effect' => Html::between(
                ' · ',
                /* translators: %s: a number */
                $say(__('%s%% markup', 'supplyline'), $rule['markup']),
                /* translators: %s: dollars */
                $say(__('$%s profit', 'supplyline'), $rule['profit']),
                /* translators: %s: cents, such as 0.99 */
                $say(__('Ends in %s', 'supplyline'), $rule['ending']),
                /* translators: %s: a number of units */
                $say(__('Keeps %s back', 'supplyline'), $rule['buffer']),
                match ($rule['sourcing']) {
                    'prefer' => __('Supplier is preferred', 'supplyline'),
                    'exclude' => __('Supplier is never used', 'supplyline'),
                    default => null,
                },
                $rule['cart_price'] === true ? __('Under MAP in the cart', 'supplyline') : null,
            ),
            'actions' => Button::of(__('Remove', 'supplyline'), 'rule-remove', $which, Button::DESTRUCTIVE, $question),
        ];
    }
}
