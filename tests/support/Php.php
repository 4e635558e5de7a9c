<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** Other PHP processes, with the extension that ./dev built. */
final class Php
{
    /** @return list<string> */
    public static function command(string ...$arguments): array
    {
        return [PHP_BINARY, ...self::extensionOptions(), ...$arguments];
    }

    /** Runs code in the background, with these classes at hand and the input decoded into `$input`. */
    public static function start(string $code, mixed $input = null): Process
    {
        $prelude = 'require $argv[1]; $input = unserialize(stream_get_contents(STDIN));';

        return new Process(self::command('-r', $prelude . $code, __DIR__ . '/../bootstrap.php'), serialize($input));
    }

    /** @return list<string> */
    public static function extensionOptions(): array
    {
        $extension = getenv('SUPPLYLINE_EXTENSION');

        return $extension ? ['-d', "extension={$extension}"] : [];
    }
}
