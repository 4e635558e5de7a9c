<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

/** What may be sold when the engine cannot be asked. */
final class WithoutEngine
{
    /**
     * @param bool $hasFailed Whether the engine threw. If not, the extension is missing or of another version.
     * @return list<Refusal>
     */
    public static function blocks(Basket $basket, bool $hasFailed): array
    {
        $message = __('We cannot check your order just now. Please try again in a few minutes.', 'supplyline');
        return $hasFailed ? [new Refusal('unchecked', $message)] : [];
    }
}
