<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Fallback\Alarm;
use Supplyline\Plugin\Fallback\WithoutEngine;
use Supplyline\Plugin\Log;

/**
 * The engine's answer on a basket, in the buyer's language. Every page and route asks here.
 *
 * @phpstan-import-type Reason from Wording
 * @phpstan-type Line array{needs_dealer: ?bool, blocks: list<Reason>}
 * @phpstan-type Answer array{
 *     needs_dealer: bool, age: ?int, dealer: ?array<string, scalar|null>, problems: list<Reason>, lines: list<Line>
 * }
 */
final class Verdict
{
    /** One request may ask the same thing several times. */
    private const CACHE = 'supplyline-verdicts';

    /**
     * @param list<Refusal> $blocks The lines that cannot go.
     * @param list<Refusal> $problems What is missing or wrong in the address, the dealer or the age.
     * @param list<int> $regulated The products that need a dealer, or may.
     */
    private function __construct(
        public readonly array $blocks,
        public readonly array $problems = [],
        public readonly bool $isJudged = false,
        public readonly bool $needsDealer = false,
        public readonly ?Dealer $dealer = null,
        public readonly ?int $age = null,
        public readonly array $regulated = [],
    ) {
    }

    /** @param bool $isLast Whether payment is next, so that suppliers may be asked too. */
    public static function on(Basket $basket, Choice $choice, bool $isLast = false): self
    {
        if ($basket->lines === []) {
            return new self([], isJudged: true);
        }
        $answer = self::ask([
            'lines' => array_map(static fn (array $line) => ['product_id' => $line['product_id']], $basket->lines),
            ...array_filter(['pickup' => $basket->isPickup, 'part_pickup' => $basket->isPartPickup]),
            'dealer' => $choice->dealer,
            'age' => $choice->age,
            'verify' => $isLast,
            ...($basket->hasAddress() ? ['address' => $basket->address] : []),
        ]);
        return $answer === null ? new self(WithoutEngine::blocks($basket)) : self::of($basket, $answer);
    }

    /** @return list<Refusal> Empty if the money may be taken. No dealer or age would help a line that is blocked. */
    public function refusals(): array
    {
        return $this->blocks ?: $this->problems;
    }

    /**
     * @param array<string, mixed> $cart
     * @return ?Answer Null if the engine is missing, or fails.
     */
    private static function ask(array $cart): ?array
    {
        if (Connection::fault() !== null) {
            Alarm::sound();
            return null;
        }
        wp_cache_add_non_persistent_groups(self::CACHE);
        $key = md5(serialize($cart));
        /** @var array{?Answer}|false $known */
        $known = wp_cache_get($key, self::CACHE);
        if ($known === false) {
            /** @var array{?Answer} $known */
            $known = [Log::failuresOf('Shipping check', static fn () => Connection::engine()->checkCart($cart))];
            wp_cache_set($key, $known, self::CACHE);
        }
        return $known[0];
    }

    /** @param Answer $answer */
    private static function of(Basket $basket, array $answer): self
    {
        [$blocks, $problems, $regulated] = [[], [], []];
        foreach ($answer['lines'] as $index => $judged) {
            ['product_id' => $id, 'name' => $name] = $basket->lines[$index];
            // A second reason would only refuse the line again in other words.
            $reason = $judged['blocks'][0] ?? null;
            if ($reason !== null) {
                $blocks[$id] = Refusal::ofLine((string) $reason['code'], $id, $name, Wording::of($reason));
            }
            if ($judged['needs_dealer'] !== false) {
                $regulated[] = $id;
            }
        }
        foreach ($answer['problems'] as $reason) {
            $problems[] = new Refusal((string) $reason['code'], Wording::of($reason));
        }
        return new self(
            array_values($blocks),
            $problems,
            true,
            $answer['needs_dealer'],
            $answer['dealer'] === null ? null : Dealer::from($answer['dealer']),
            $answer['age'],
            $regulated,
        );
    }
}
