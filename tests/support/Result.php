<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

/** How a command ended. */
final class Result
{
    public function __construct(
        public readonly int $exitCode,
        public readonly string $stdout,
        public readonly string $stderr,
    ) {
    }

    /** The standard output of a command that has to succeed. */
    public function orFail(): string
    {
        if ($this->exitCode !== 0) {
            throw new RuntimeException("A command exited with {$this->exitCode}:\n{$this->stdout}{$this->stderr}");
        }

        return $this->stdout;
    }

    public function json(): mixed
    {
        return json_decode($this->orFail(), true, flags: JSON_THROW_ON_ERROR);
    }
}
