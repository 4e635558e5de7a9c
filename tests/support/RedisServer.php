<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use Redis;

/** A private Redis on a socket, keeping nothing on disk. */
final class RedisServer
{
    private static ?self $shared = null;

    public readonly string $socket;

    private function __construct(string $folder)
    {
        $this->socket = "{$folder}/socket";
        Process::serve(
            ['redis-server', '--port', '0', '--unixsocket', $this->socket, '--dir', $folder, '--save', ''],
            "unix://{$this->socket}",
        );
    }

    public static function shared(): self
    {
        return self::$shared ??= new self(Folder::scratch('redis'));
    }

    public function connect(): Redis
    {
        $redis = new Redis();
        $redis->connect($this->socket);

        return $redis;
    }
}
