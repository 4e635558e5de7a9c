<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** Loopback ports that no other run will pick. */
final class Port
{
    /** @var list<resource> */
    private static array $claims = [];

    /** The port of the server that lives in this folder: chosen once, so that its address survives a restart. */
    public static function of(string $folder): int
    {
        if (!is_file("{$folder}/port")) {
            file_put_contents("{$folder}/port", self::free());
        }

        return (int) file_get_contents("{$folder}/port");
    }

    public static function free(): int
    {
        do {
            // Below the range that the kernel hands to outgoing connections.
            $port = random_int(20_000, 32_000);
            // An abstract socket is a machine-wide lock that ends with the process and leaves no file.
            $claim = @stream_socket_server("unix://\0supplyline-port-{$port}");
        } while ($claim === false || @stream_socket_server("tcp://127.0.0.1:{$port}") === false);
        self::$claims[] = $claim;

        return $port;
    }

    public static function answers(string $address): bool
    {
        return @stream_socket_client($address, timeout: 1) !== false;
    }
}
