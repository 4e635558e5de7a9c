<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Database;

use Supplyline\DatabaseException;
use Supplyline\Engine;
use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\MariaDb;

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
        // MySQL forgets who has logged in, and so asks for the whole of its key exchange.
        MariaDb::shared()->root()->query('FLUSH PRIVILEGES');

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

    /** MySQL offers TLS out of the box, and MariaDB 10 does not. */
    public function testTlsIsNeverSilentlyDropped(): void
    {
        $config = self::$database->settings(['host' => '127.0.0.1:' . self::$database->port, 'tls' => true]);
        $count = "SHOW GLOBAL STATUS LIKE 'Ssl_finished_accepts'";
        $handshakes = static fn () => (int) self::$database->query($count)[0]['Value'];
        $before = $handshakes();

        if (MariaDb::isMySql()) {
            (new Engine($config))->status();
            self::assertGreaterThan($before, $handshakes());
        } else {
            self::assertRefused(DatabaseException::class, 'cannot connect', (new Engine($config))->status(...));
        }
    }
}
