<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension;

use PHPUnit\Framework\TestCase;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\Process;

final class StubsTest extends TestCase
{
    public function testTheStubsDescribeTheBuiltExtension(): void
    {
        $generated = Process::run(Php::command(Folder::checkout() . '/tests/analysis/stubs.php'))->orFail();

        self::assertStringEqualsFile(Folder::checkout() . '/stubs/supplyline.php', $generated);
    }
}
