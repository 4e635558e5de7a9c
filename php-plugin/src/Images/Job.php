<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Images;

/** One picture and the products that want it, as `Engine::claimImages()` gives it. */
final class Job
{
    /** @param list<int> $products */
    public function __construct(
        public readonly string $id,
        public readonly string $name,
        public readonly array $products,
        public readonly ?int $attachment_id,
        public readonly ?string $file,
        public readonly ?string $url,
        public readonly int $max_bytes,
        public readonly int $max_pixels,
    ) {
    }
}
