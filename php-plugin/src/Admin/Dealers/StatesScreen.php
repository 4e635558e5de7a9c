<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Dealers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Section;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Choices;
use Supplyline\Plugin\Admin\Ui\Form;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** Where the owner ships the regulated goods that no supplier gives restrictions for. */
final class StatesScreen extends Section
{
    public function slug(): string
    {
        return 'shipping';
    }

    public function tab(): string
    {
        return DealersScreen::SLUG;
    }

    public function title(): string
    {
        return __('Where you ship', 'supplyline');
    }

    public function actions(): array
    {
        return ['confirm_states' => static function (Engine $engine, Input $input): Reply {
            $engine->updateShippingSettings(["{$input->required('goods')}_states" => $input->texts('states')]);
            // The page stays, since the other goods' boxes may have been ticked and not yet confirmed.
            return Reply::show(Text::notice('success', self::standing($input->texts('states'))));
        }];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        /** @var array<string, ?list<string>> $saved */
        $saved = $engine->shippingSettings();
        $forms = [];
        foreach (Choices::goods() as $goods => $label) {
            $states = $saved["{$goods}_states"] ?? null;
            $badge = Text::badge(self::standing($states), $states === null ? 'waiting' : 'good');
            $forms[] = Form::of(
                'confirm_states',
                ['goods' => $goods],
                Html::tag('h2', [], $label, ' ', $badge),
                Choices::stateBoxes($label, $states ?? []),
                Form::bar(Button::submit(__('Confirm these states', 'supplyline'))),
            );
        }
        return Html::join(Html::tag('p', [], implode(' ', [
            __('Some suppliers send no restrictions, and your own goods have none.', 'supplyline'),
            __('Such goods can be bought only in the states that you confirm here.', 'supplyline'),
            __('Knowing each state’s law stays your duty. To limit other goods too, add a rule.', 'supplyline'),
        ])), ...$forms);
    }

    /** @param ?list<string> $states */
    private static function standing(?array $states): string
    {
        $count = count($states ?? []);
        return $states === null
            ? __('Not confirmed', 'supplyline')
            /* translators: %d: a number of states and territories */
            : sprintf(_n('Confirmed for %d place', 'Confirmed for %d places', $count, 'supplyline'), $count);
    }
}
