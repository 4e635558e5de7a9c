<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Panels;

use Supplyline\Engine;
use Supplyline\Plugin\Admin\Actions;
use Supplyline\Plugin\Admin\Input;
use Supplyline\Plugin\Admin\Refusal;
use Supplyline\Plugin\Admin\Reply;
use Supplyline\Plugin\Admin\Ui\Button;
use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;
use Supplyline\Plugin\Outbox\Outbox;

/**
 * Locks, releases or confirms one product's price, without reloading a form that may hold unsaved work.
 *
 * @phpstan-type Listing array{
 *     product_id: int, price: ?string, shelf: int, held: int, price_locked: bool, unmet_floor: ?string
 * }
 */
final class PriceLock
{
    private const ACTION = 'product_price';

    public static function register(): void
    {
        Actions::add([self::ACTION => self::change(...)]);
    }

    /** @param Listing $listing */
    public static function bar(array $listing): Html
    {
        $product = ['product' => $listing['product_id']];
        $button = static fn (string $label, string $step, ?string $confirm = null): Html
            => Button::of($label, self::ACTION, ['step' => $step] + $product, confirm: $confirm);
        $state = $listing['price_locked']
            /* translators: %s: a price */
            ? __('The price is locked at %s.', 'supplyline')
            /* translators: %s: a price */
            : __('The price, now %s, follows your suppliers’ costs.', 'supplyline');
        /* translators: %s: a price */
        $shortfall = __('Supplier stock is not being sold, because the price is under %s.', 'supplyline');
        $floor = $listing['unmet_floor'];
        return Html::tag(
            'div',
            ['class' => 'supplyline-bar supplyline-lock'],
            Html::tag('span', [], sprintf($state, Text::money($listing['price']))),
            $listing['price_locked']
                ? $button(__('Release the price', 'supplyline'), 'release')
                : $button(__('Lock the price', 'supplyline'), 'lock'),
            $floor === null ? null : Html::tag('strong', [], sprintf($shortfall, Text::money($floor))),
            $floor === null ? null : $button(__('Sell it anyway', 'supplyline'), 'confirm', __(
                'At this price you make a loss, or are under MAP. Sell it anyway?',
                'supplyline',
            )),
        );
    }

    private static function change(Engine $engine, Input $input): Reply
    {
        $products = [$input->requiredWhole('product')];
        match ($input->text('step')) {
            'lock' => $engine->lockPrices($products),
            'release' => $engine->releasePrices($products),
            'confirm' => $engine->confirmPrices($products),
            default => throw new Refusal(__('There is no such action.', 'supplyline')),
        };
        $isWritten = $engine->publish(['budget' => Actions::SLICE])['done'] === true;
        Outbox::dropCaches($engine);
        /** @var array{rows: list<Listing>} $page */
        $page = $engine->listings(['products' => $products]);
        return Reply::show($isWritten && isset($page['rows'][0])
            ? self::bar($page['rows'][0])
            : Text::notice('info', __('Saved. It takes effect within a few minutes.', 'supplyline')));
    }
}
