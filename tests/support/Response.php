<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

final class Response
{
    public function __construct(public readonly int $status, public readonly string $body)
    {
    }

    public function json(): mixed
    {
        if ($this->status >= 300) {
            throw new RuntimeException("The shop answered {$this->status}: {$this->body}");
        }

        return json_decode($this->body, true, flags: JSON_THROW_ON_ERROR);
    }
}
