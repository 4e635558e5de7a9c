<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** One connection. Every method throws Hangup once the client has gone. */
final class Wire
{
    /** @param resource $socket */
    public function __construct(private $socket)
    {
        stream_set_timeout($socket, 600);
    }

    public function startTls(): void
    {
        $versions = STREAM_CRYPTO_METHOD_TLSv1_2_SERVER | STREAM_CRYPTO_METHOD_TLSv1_3_SERVER;
        if (@stream_socket_enable_crypto($this->socket, true, $versions) !== true) {
            throw new Hangup();
        }
    }

    public function readLine(): string
    {
        return rtrim(@fgets($this->socket) ?: throw new Hangup(), "\r\n");
    }

    public function read(int $length): string
    {
        $bytes = (string) @stream_get_contents($this->socket, $length);

        return strlen($bytes) === $length ? $bytes : throw new Hangup();
    }

    public function write(string $bytes): void
    {
        if (@fwrite($this->socket, $bytes) !== strlen($bytes)) {
            throw new Hangup();
        }
    }

    /** Sends nothing for a while. A client that is being sent a feed has nothing to say but goodbye. */
    public function pause(float $seconds): void
    {
        $readable = [$this->socket];
        if (@stream_select($readable, $none, $none, 0, (int) ($seconds * 1e6)) !== 0) {
            throw new Hangup();
        }
    }

    public function close(): void
    {
        @fclose($this->socket);
    }
}
