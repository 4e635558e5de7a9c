<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Orders;

use RuntimeException;
use Supplyline\Exception;
use Supplyline\InputException;
use Supplyline\Plugin\Checkout\Basket;
use Supplyline\Plugin\Checkout\Choice;
use Supplyline\Plugin\Checkout\Dealer;
use Supplyline\Plugin\Checkout\Verdict;
use Supplyline\Plugin\Connection;
use WC_Order;

/** The dealer and the attested age, as they are frozen on an order. */
final class Transfer
{
    /** A licence number, or `store`. The engine reads it. */
    public const DEALER = '_supplyline_dealer';

    /** As they were when chosen, since ATF's list moves on. */
    public const DETAILS = '_supplyline_dealer_details';

    /** The ids of the products that go to the dealer. */
    public const PRODUCTS = '_supplyline_dealer_products';

    public const AGE = '_supplyline_age';

    public static function dealer(WC_Order $order): ?Dealer
    {
        $choice = (string) $order->get_meta(self::DEALER);
        /** @var array<string, string> $details */
        $details = $order->get_meta(self::DETAILS) ?: [];
        return $choice === '' ? null : Dealer::from(['choice' => $choice] + $details);
    }

    public static function age(WC_Order $order): ?int
    {
        return (int) $order->get_meta(self::AGE) ?: null;
    }

    /** @return list<string> The names of the lines that go to the dealer. */
    public static function goods(WC_Order $order): array
    {
        /** @var list<int> $products */
        $products = $order->get_meta(self::PRODUCTS) ?: [];
        $goesThere = static fn (array $line): bool => in_array($line['product_id'], $products, true);
        return array_column(array_filter(Basket::ofOrder($order)->lines, $goesThere), 'name');
    }

    /**
     * Replaces all that was there.
     *
     * @param list<int> $products
     */
    public static function freeze(WC_Order $order, ?Dealer $dealer, array $products, ?int $age): void
    {
        $meta = [
            self::DEALER => $dealer?->choice,
            self::DETAILS => $dealer?->details,
            self::PRODUCTS => $dealer === null ? null : $products,
            self::AGE => $age === null ? null : (string) $age,
        ];
        if (array_filter($meta) === [] && array_filter(array_keys($meta), $order->meta_exists(...)) === []) {
            return;
        }
        foreach ($meta as $key => $value) {
            $value === null ? $order->delete_meta_data($key) : $order->update_meta_data($key, $value);
        }
        // Dispatch looks again at an order whose date has changed.
        $order->set_date_modified(time());
        $order->save();
    }

    /**
     * The owner's change. Returns the choice as it is recorded.
     *
     * @throws Exception|RuntimeException With the reason, if it is refused.
     */
    public static function change(WC_Order $order, string $choice): string
    {
        $basket = Basket::ofOrder($order);
        $choice = strcasecmp(trim($choice), 'store') === 0 ? 'store' : $choice;
        $dealer = self::find(Connection::engine()->checkDealer($choice), $basket->state());
        $before = self::dealer($order)?->choice;
        if ($before !== null && $before !== $dealer->choice && self::isSettled($order)) {
            throw new RuntimeException(
                __('The dealer cannot be changed, because the goods have been sent to them.', 'supplyline'),
            );
        }
        self::freeze($order, $dealer, Verdict::on($basket, new Choice())->regulated, self::age($order));
        $note = $before === null
            /* translators: %1$s: a dealer's name, address and licence */
            ? __('Licensed dealer: %1$s.', 'supplyline')
            /* translators: 1: a dealer's name, address and licence, 2: a licence number */
            : __('Licensed dealer: %1$s. It was %2$s.', 'supplyline');
        $order->add_order_note(esc_html(sprintf($note, implode(', ', $dealer->label()), $before)), 0, true);
        return $dealer->choice;
    }

    public static function isSettled(WC_Order $order): bool
    {
        return Connection::engine()->isDealerSettled($order->get_id());
    }

    private static function find(string $choice, string $state): Dealer
    {
        $engine = Connection::engine();
        try {
            $engine->dealer($choice, null);
        } catch (InputException) {
            // The owner may name a dealer before there is a list, or a store, to give the details.
            return Dealer::from(['choice' => $choice]);
        }
        return Dealer::from($engine->dealer($choice, $state ?: null));
    }
}
