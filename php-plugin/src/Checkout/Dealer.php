<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

/** As much of a dealer as a buyer may see. What the owner has on file is left out. */
final class Dealer
{
    private const DETAILS = ['name', 'street', 'city', 'state', 'zip', 'phone', 'licence'];

    /**
     * @param string $choice A licence number, or `store`.
     * @param array<string, string> $details Each of `DETAILS`, empty where it is not known.
     */
    private function __construct(
        public readonly string $choice,
        public readonly array $details,
        private readonly bool $isPreferred,
    ) {
    }

    /** @param array<array-key, mixed> $dealer As the engine gives one. */
    public static function from(array $dealer): self
    {
        $details = array_map(static fn (string $name): string => (string) ($dealer[$name] ?? ''), self::DETAILS);
        $isPreferred = ($dealer['preferred'] ?? false) === true;
        return new self((string) $dealer['choice'], array_combine(self::DETAILS, $details), $isPreferred);
    }

    /** @return array<string, string|bool> */
    public function toArray(): array
    {
        return ['choice' => $this->choice, 'preferred' => $this->isPreferred] + $this->details;
    }

    /** @return list<string> The name, premises, phone and licence, as lines of plain text. */
    public function label(): array
    {
        ['name' => $name, 'city' => $city, 'state' => $state, 'zip' => $zip] = $this->details;
        $licence = $this->choice === 'store' ? $this->details['licence'] : $this->choice;
        return array_values(array_filter([
            $name === '' && $this->choice === 'store' ? __('Our store', 'supplyline') : $name,
            $this->details['street'],
            $city === '' ? '' : "{$city}, {$state} {$zip}",
            (string) preg_replace('/^(\d{3})(\d{3})(\d{4})$/', '($1) $2-$3', $this->details['phone']),
            /* translators: %s: licence number */
            $licence === '' ? '' : sprintf(__('Licence %s', 'supplyline'), $licence),
        ]));
    }
}
