<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Messages;

/**
 * The engine's reasons (src/compliance/reason.rs), as a buyer is told them.
 *
 * @phpstan-type Reason array<string, string|int>
 */
final class Wording
{
    /**
     * @param Reason $reason
     * @return string Plain text.
     */
    public static function of(array $reason): string
    {
        $value = static fn (string $name): string => (string) ($reason[$name] ?? '');
        [$state, $licence, $place] = [self::state($value('state')), $value('licence'), self::state($value('place'))];
        $sentence = match ($value('code')) {
            'address_missing' => __('Please give a full address, with its state and ZIP code.', 'supplyline'),
            /* translators: %s: what was given as a state */
            'state_unknown' => sprintf(__('"%s" is not a US state.', 'supplyline'), $state),
            /* translators: 1: ZIP code, 2: state */
            'zip_mismatch' => sprintf(__('"%1$s" is not a ZIP code in %2$s.', 'supplyline'), $value('zip'), $state),
            'age_missing' => sprintf(
                /* translators: %s: age in years */
                __('Please confirm that you are at least %s years old.', 'supplyline'),
                $value('age'),
            ),
            'dealer_missing' => __('Please choose a licensed dealer to receive your order.', 'supplyline'),
            /* translators: %s: what was given as a licence number */
            'dealer_malformed' => sprintf(__('"%s" is not a licence number.', 'supplyline'), $licence),
            /* translators: %s: licence number */
            'dealer_not_listed' => self::chooseAgain(__('Licence %s is not on the ATF list.', 'supplyline'), $licence),
            /* translators: %s: licence number */
            'dealer_lapsed' => self::chooseAgain(__('Licence %s has lapsed.', 'supplyline'), $licence),
            /* translators: %s: licence number */
            'dealer_wrong_type' => self::chooseAgain(__('Licence %s allows no transfers.', 'supplyline'), $licence),
            /* translators: %s: licence number */
            'dealer_refuses' => self::chooseAgain(__('Licensee %s does not accept transfers.', 'supplyline'), $licence),
            /* translators: %s: state */
            'dealer_other_state' => self::chooseAgain(__('Your dealer must be in %s.', 'supplyline'), $state),
            'no_list' => __('We cannot check licensed dealers yet. Please contact us to order.', 'supplyline'),
            'no_store' => self::chooseAgain(__('Our own store cannot receive it.', 'supplyline')),
            /* translators: %s: a state, city or ZIP code */
            'restricted' => sprintf(__('It cannot be shipped to %s.', 'supplyline'), $place),
            /* translators: %s: a state, city or ZIP code */
            'rule' => sprintf(__('We do not ship it to %s.', 'supplyline'), $place),
            'not_sold' => __('We do not sell it online.', 'supplyline'),
            /* translators: %s: firearms, ammunition or magazines */
            'unconfirmed' => sprintf(__('We do not ship %s yet.', 'supplyline'), self::goods($value('goods'))),
            'not_shipped' => sprintf(
                /* translators: 1: firearms, ammunition or magazines, 2: state */
                __('We do not ship %1$s to %2$s.', 'supplyline'),
                self::goods($value('goods')),
                $state,
            ),
            'abroad' => __('It cannot be shipped outside the United States.', 'supplyline'),
            'military' => __('It cannot be shipped to a military post office.', 'supplyline'),
            default => null,
        };
        return $sentence === null ? Messages::translate($value('text')) : trim("{$sentence} {$value('note')}");
    }

    /** The name of a state, given its code. Any other text comes back as it is. */
    public static function state(string $code): string
    {
        /** @var array<string, string> $names */
        $names = WC()->countries->get_states('US') ?: [];
        return $names[$code] ?? $code;
    }

    private static function chooseAgain(string $format, string ...$values): string
    {
        return sprintf($format, ...$values) . ' ' . __('Please choose another dealer.', 'supplyline');
    }

    private static function goods(string $goods): string
    {
        return match ($goods) {
            'firearms' => __('firearms', 'supplyline'),
            'ammunition' => __('ammunition', 'supplyline'),
            'magazines' => __('magazines', 'supplyline'),
            default => $goods,
        };
    }
}
