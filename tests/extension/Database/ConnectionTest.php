<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Database;

use Supplyline\DatabaseException;
use Supplyline\Engine;
use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Support\Folder;

final class ConnectionTest extends EngineTestCase
{
    /**
     * @testWith ["127.0.0.1:PORT"]
     *           ["p:127.0.0.1:PORT"]
     *           ["localhost:SOCKET"]
     *           [":SOCKET"]
     *           ["localhost:PORT:SOCKET"]
     */
    public function testEveryFormOfHostReachesTheDatabase(string $form): void
    {
        $this->engine->addRule(['markup' => 10]);
        $host = strtr($form, ['PORT' => self::$database->port, 'SOCKET' => self::$database->socket]);

        self::assertCount(1, (new Engine(self::$database->settings(['host' => $host])))->rules());
    }

    public function testLocalhostMeansPhpsDefaultSocket(): void
    {
        $this->engine->addRule(['markup' => 10]);
        $config = self::$database->settings(['host' => 'localhost', 'default_socket' => self::$database->socket]);

        self::assertCount(1, (new Engine($config))->rules());
    }

    public function testAFailureToConnectNamesItsCause(): void
    {
        $absent = Folder::scratch('socket') . '/absent';
        $with = static fn (array $config) => (new Engine(self::$database->settings($config)))->status(...);

        self::assertRefused(DatabaseException::class, $absent, $with(['host' => "localhost:{$absent}"]));
        self::assertRefused(DatabaseException::class, 'Access denied', $with(['password' => 'mistyped']));
    }

    public function testTlsIsNeverSilentlyDropped(): void
    {
        $config = self::$database->settings(['host' => '127.0.0.1:' . self::$database->port, 'tls' => true]);

        self::assertRefused(DatabaseException::class, 'cannot connect', (new Engine($config))->status(...));
    }
}
