<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension;

use Supplyline\Exception;

trait Refusals
{
    /** @param class-string<Exception> $class */
    protected static function assertRefused(string $class, string $cause, callable $call): Exception
    {
        try {
            $call();
        } catch (Exception $exception) {
            self::assertInstanceOf($class, $exception, $exception->getMessage());
            self::assertStringContainsString($cause, $exception->getMessage());

            return $exception;
        }
        self::fail("Nothing was thrown; expected \"{$cause}\".");
    }
}
