<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Orders\Transfer;
use WC_Order;

/** The last step before payment on every route. It judges the order itself, whatever the cart or the form said. */
final class Gate
{
    /** @return list<Refusal> If there is none, the choice is now frozen on the order. */
    public static function admit(WC_Order $order, Choice $choice): array
    {
        $verdict = Verdict::on(Basket::ofOrder($order), $choice, isLast: true);
        if ($verdict->refusals() !== [] || !$verdict->isJudged) {
            return $verdict->refusals();
        }
        $frozen = Transfer::dealer($order)?->choice;
        if ($frozen !== null && $frozen !== $verdict->dealer?->choice && Transfer::isSettled($order)) {
            $message = __('Your order has been sent to its dealer, who can no longer be changed.', 'supplyline');
            return [new Refusal('dealer_settled', $message)];
        }
        Transfer::freeze($order, $verdict->dealer, $verdict->regulated, $verdict->age === null ? null : $choice->age);
        return [];
    }

    /**
     * For an order made from the cart, which WooCommerce may have reused from an earlier attempt.
     *
     * @return list<Refusal>
     */
    public static function admitAfresh(WC_Order $order): array
    {
        Transfer::freeze($order, null, [], null);
        return self::admit($order, Choice::inSession());
    }
}
