<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Checkout;

/** One reason for which the money cannot be taken. */
final class Refusal
{
    /** @param string $message Plain text. */
    public function __construct(
        public readonly string $code,
        public readonly string $message,
        public readonly ?int $productId = null,
    ) {
    }

    public static function ofLine(string $code, int $productId, string $name, string $why): self
    {
        /* translators: 1: product name, 2: a sentence that gives the reason */
        return new self($code, sprintf(__('"%1$s" cannot be ordered. %2$s', 'supplyline'), $name, $why), $productId);
    }

    /** @param list<self> $refusals */
    public static function html(array $refusals): string
    {
        return esc_html(implode(' ', array_column($refusals, 'message')));
    }

    /** @return array{code: string, message: string, product_id: ?int} */
    public function toArray(): array
    {
        return ['code' => $this->code, 'message' => $this->message, 'product_id' => $this->productId];
    }
}
