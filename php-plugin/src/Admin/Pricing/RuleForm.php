<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Pricing;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Catalog\Filter;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Field;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

final class RuleForm
{
    private const TEXTS = [
        'supplier', 'brand', 'category', 'min_cost', 'max_cost', 'markup', 'profit', 'ending', 'sourcing',
    ];

    public static function of(Engine $engine, Input $query): Html
    {
        $conditions = [
            ...Filter::labelFields($engine, $query),
            Field::decimal('min_cost', __('Cost from', 'supplyline')),
            Field::decimal('max_cost', __('Cost under', 'supplyline')),
            Choices::products('product', __('One product', 'supplyline'), isMultiple: false),
        ];
        return Form::of(
            RulesScreen::PREVIEW,
            [],
            Text::heading(
                __('Add a rule', 'supplyline'),
                __('Fill in only what matters. A rule with no conditions applies to everything.', 'supplyline'),
            ),
            Form::bar(...$conditions),
            Form::rows(
                self::markup(),
                Field::decimal('profit', __('Profit ($)', 'supplyline'))
                    ->help(__('Left after cost and card fee. Beside a markup, the least you take.', 'supplyline')),
                self::ending(),
                Field::whole('buffer', __('Units to keep back', 'supplyline'))
                    ->help(__('A supplier’s last few are never sold.', 'supplyline')),
                Field::select('sourcing', __('This supplier', 'supplyline'), [
                    '' => __('Is treated like the others', 'supplyline'),
                    'prefer' => __('Is preferred', 'supplyline'),
                    'exclude' => __('Is never used', 'supplyline'),
                ]),
                Field::checkbox(
                    'cart_price',
                    __('Under MAP', 'supplyline'),
                    __('Offer a lower price in the cart only. This brand’s MAP policy allows it', 'supplyline'),
                ),
            ),
            Form::bar(Button::submit(__('Show the effect', 'supplyline'))),
        );
    }

    public static function markup(?string $percent = null): Field
    {
        return Field::decimal('markup', __('Markup (%)', 'supplyline'), $percent)
            ->help(__('Added to your cost with freight. At 25, what costs $20 sells for $25.', 'supplyline'));
    }

    public static function ending(): Field
    {
        return Field::decimal('ending', __('Prices end in', 'supplyline'))
            ->help(__('Such as .99. Prices are rounded up to it.', 'supplyline'));
    }

    /** @return array<string, string|int|bool> */
    public static function read(Input $input): array
    {
        // The search for a product sends a list, and the button that saves a rule sends the number.
        $product = array_filter(['product' => $input->wholes('product')[0] ?? $input->whole('product')]);
        return $input->options(self::TEXTS, ['buffer'], ['cart_price']) + $product;
    }
}
