<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Dealers;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Purchases\Purchase;
use Supplyline\Plugin\Admin\Refusal;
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
use Supplyline\Plugin\Messages;

/**
 * Judges a cart as a checkout would, so that the owner can see what their rules do.
 *
 * @phpstan-type Reasons list<array{text: string}>
 * @phpstan-type Line array{
 *     id: int, needs_dealer: ?bool, destination: string, drop_ships: bool,
 *     blocks: Reasons, problems: Reasons, holds: Reasons
 * }
 */
final class TrialCartScreen extends Section
{
    public function slug(): string
    {
        return 'try-cart';
    }

    public function tab(): string
    {
        return DealersScreen::SLUG;
    }

    public function title(): string
    {
        return __('Try a cart', 'supplyline');
    }

    public function actions(): array
    {
        return ['try_cart' => self::judge(...)];
    }

    protected function body(Engine $engine, Input $query): Html
    {
        return Form::of(
            'try_cart',
            [],
            Html::tag('p', [], __('See what the checkout would say. Nothing is ordered.', 'supplyline')),
            Form::rows(
                Choices::products('products', __('Products', 'supplyline'), true),
                Choices::state('state', WC()->countries->get_base_state()),
                Field::text('zip', __('ZIP code', 'supplyline')),
                Field::text('city', __('City', 'supplyline')),
                Field::text('country', __('Country code', 'supplyline'), 'US', ['class' => 'supplyline-short']),
                Field::text('dealer', __('Dealer', 'supplyline'))
                    ->help(__('A licence number, or “store” for your own store.', 'supplyline')),
                Field::whole('age', __('Age attested', 'supplyline')),
                Field::checkbox('pickup', __('Pickup', 'supplyline'), __('The buyer collects it', 'supplyline')),
            ),
            Form::bar(Button::submit(__('Try it', 'supplyline'))),
        );
    }

    private static function judge(Engine $engine, Input $input): Reply
    {
        $products = $input->wholes('products') ?: throw new Refusal(__('Choose some products first.', 'supplyline'));
        /** @var array{allowed: bool, lines: list<Line>} $verdict */
        $verdict = $engine->checkCart([
            'lines' => array_map(static fn (int $id): array => ['id' => $id, 'product_id' => $id], $products),
            'address' => $input->options(['state', 'zip', 'city', 'country']),
        ] + $input->options(['dealer'], ['age'], ['pickup']));
        return Reply::show(Html::join(
            $verdict['allowed']
                ? Text::notice('success', __('This cart could be bought.', 'supplyline'))
                : Text::notice('error', __('This cart could not be bought.', 'supplyline')),
            Table::of([
                'name' => __('Product', 'supplyline'),
                'dealer' => __('Needs a dealer', 'supplyline'),
                'goes' => __('Goes', 'supplyline'),
                'verdict' => __('Outcome', 'supplyline'),
            ], array_map(self::row(...), $verdict['lines'])),
        ));
    }

    /**
     * @param Line $line
     * @return array<string, Html|string>
     */
    private static function row(array $line): array
    {
        $refusals = [...$line['blocks'], ...$line['problems']];
        $badge = match (true) {
            $refusals !== [] => Text::badge(__('Refused', 'supplyline'), 'bad'),
            $line['holds'] !== [] => Text::badge(__('Waits for you', 'supplyline'), 'waiting'),
            default => Text::badge(__('Allowed', 'supplyline'), 'good'),
        };
        $reasons = array_map(Messages::translate(...), array_column([...$refusals, ...$line['holds']], 'text'));
        $detour = !$line['drop_ships'] && $line['destination'] !== 'store';
        return [
            'name' => Links::product($line['id'], Text::productName($line['id'])),
            'dealer' => match ($line['needs_dealer']) {
                true => __('Yes', 'supplyline'),
                false => __('No', 'supplyline'),
                null => __('Unknown, so yes', 'supplyline'),
            },
            'goes' => Html::join(
                Purchase::destination($line['destination']),
                $detour ? Text::detail(__('By way of your store', 'supplyline')) : null,
            ),
            'verdict' => Html::join($badge, ...array_map(Text::detail(...), $reasons)),
        ];
    }
}
