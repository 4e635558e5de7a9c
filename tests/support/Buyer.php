<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** The invented customer of every simulated order. */
final class Buyer
{
    /** As WooCommerce takes it. */
    public const ADDRESS = [
        'first_name' => 'Pat',
        'last_name' => 'Buyer',
        'address_1' => '12 Alder Street',
        'city' => 'Austin',
        'state' => 'TX',
        'postcode' => '78701',
        'country' => 'US',
        'phone' => '5125550142',
    ];

    /** As `Engine::saveOrder()` takes it. */
    public static function plainAddress(): array
    {
        return [
            'name' => self::ADDRESS['first_name'] . ' ' . self::ADDRESS['last_name'],
            'line1' => self::ADDRESS['address_1'],
            'zip' => self::ADDRESS['postcode'],
            ...array_intersect_key(self::ADDRESS, array_flip(['city', 'state', 'country', 'phone'])),
        ];
    }
}
