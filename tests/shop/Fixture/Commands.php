<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Tests\Support\Result;

/** `wp supplyline`, in a process of its own. Words are split at spaces. */
trait Commands
{
    protected function command(string $words): Result
    {
        $result = self::$shop->wp('supplyline', ...explode(' ', $words));
        $this->startNewRequest();

        return $result;
    }

    protected function succeeds(string $words): string
    {
        return $this->command($words)->orFail();
    }

    protected function rows(string $words): array
    {
        return $this->command("{$words} --format=json")->json();
    }

    protected function assertRefused(string $words, string $reason): void
    {
        $result = $this->command($words);
        self::assertSame(1, $result->exitCode, $result->stdout . $result->stderr);
        self::assertStringContainsString($reason, $result->stderr);
    }
}
