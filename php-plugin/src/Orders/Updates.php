<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Orders;

use Supplyline\Plugin\Messages;
use WC_Order;

/** Puts the engine's news on WooCommerce's orders. A message may come twice, and the buyer is still told once. */
final class Updates
{
    /** Each parcel by its tracking number, with `carrier` and `serials`. */
    public const PARCELS = '_supplyline_parcels';

    /** @param array{order_id: int, note?: string, parcel?: array{tracking: string, carrier: string, serials: list<string>}, to_dealer?: bool, complete?: bool, reopen?: bool} $update */
    public static function apply(array $update): void
    {
        $order = wc_get_order($update['order_id']);
        if (!$order instanceof WC_Order) {
            return;
        }
        if (isset($update['note'])) {
            $order->add_order_note(esc_html(Messages::translate($update['note'])));
        }
        if (isset($update['parcel'])) {
            self::addParcel($order, $update['parcel'], $update['to_dealer'] ?? false);
        }
        if (isset($update['complete']) && $order->is_paid() && !$order->has_status('completed')) {
            $order->update_status('completed', __('Everything has shipped or been collected.', 'supplyline'));
        }
        if (isset($update['reopen']) && $order->has_status('completed')) {
            $order->update_status('processing', __('Not everything has shipped after all.', 'supplyline'));
        }
    }

    /** @param array{tracking: string, carrier: string, serials: list<string>} $parcel */
    private static function addParcel(WC_Order $order, array $parcel, bool $toDealer): void
    {
        /** @var array<string, array{tracking: string, carrier: string, serials: list<string>}> $parcels */
        $parcels = $order->get_meta(self::PARCELS) ?: [];
        $known = $parcels[$parcel['tracking']] ?? null;
        $serials = array_values(array_diff($parcel['serials'], $known['serials'] ?? []));
        $parcels[$parcel['tracking']] = ['serials' => [...$known['serials'] ?? [], ...$serials]] + $parcel;
        $order->update_meta_data(self::PARCELS, $parcels);
        $order->save_meta_data();

        if ($serials !== []) {
            /* translators: 1: tracking number, 2: serial numbers */
            $note = __('Serial numbers in parcel %1$s: %2$s.', 'supplyline');
            $order->add_order_note(esc_html(sprintf($note, $parcel['tracking'], implode(', ', $serials))));
        }
        if ($known === null) {
            $note = $toDealer
                /* translators: %s: carrier and tracking number */
                ? __('A parcel from your order is on its way to your licensed dealer. Tracking: %s', 'supplyline')
                /* translators: %s: carrier and tracking number */
                : __('A parcel from your order is on its way. Tracking: %s', 'supplyline');
            $order->add_order_note(esc_html(sprintf($note, trim("{$parcel['carrier']} {$parcel['tracking']}"))), 1);
            do_action('supplyline_parcel_shipped', $order, $parcel);
        }
    }
}
