<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

/** What a basket needs of its buyer, as the picker and Store API clients are told it. */
final class Needs
{
    /** @return array<string, mixed> */
    public static function ofCart(): array
    {
        return self::of(Basket::ofCart(), Choice::inSession());
    }

    /** @return array<string, mixed> */
    public static function of(Basket $basket, Choice $choice): array
    {
        $verdict = Verdict::on($basket, $choice);
        $toArray = static fn (Refusal $refusal): array => $refusal->toArray();
        $line = static fn (array $line): array => $line + [
            'to_dealer' => $verdict->needsDealer && in_array($line['product_id'], $verdict->regulated, true),
        ];
        return [
            'needs_dealer' => $verdict->needsDealer,
            'state' => $basket->state(),
            'state_name' => Wording::state($basket->state()),
            'dealer' => $verdict->dealer?->toArray(),
            'needs_age' => $verdict->age,
            'age' => $choice->age,
            'lines' => array_map($line, $basket->lines),
            'blocks' => array_map($toArray, $verdict->blocks),
            'problems' => array_map($toArray, $verdict->problems),
        ];
    }

    /** @return array<string, array<string, mixed>> */
    public static function schema(): array
    {
        $field = static fn (string|array $type, string $description): array
            => ['description' => $description, 'type' => $type, 'readonly' => true];
        return [
            'needs_dealer' => $field('boolean', __('Whether a licensed dealer must be chosen.', 'supplyline')),
            'state' => $field('string', __('The code of the state that the dealer must be in.', 'supplyline')),
            'state_name' => $field('string', __('The name of that state.', 'supplyline')),
            'dealer' => $field(['object', 'null'], __('The chosen dealer, if they are allowed.', 'supplyline')),
            'needs_age' => $field(['integer', 'null'], __('The age that the buyer must attest.', 'supplyline')),
            'age' => $field('integer', __('The age that the buyer has attested, or 0.', 'supplyline')),
            'lines' => $field('array', __('Each line, and whether it goes to the dealer.', 'supplyline')),
            'blocks' => $field('array', __('The lines that cannot be ordered, and why.', 'supplyline')),
            'problems' => $field('array', __('What is missing or wrong in the address, dealer or age.', 'supplyline')),
        ];
    }
}
