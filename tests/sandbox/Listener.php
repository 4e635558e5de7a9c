<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use RuntimeException;

/** A listening socket whose connections can start TLS. */
final class Listener
{
    /** @var resource */
    private $socket;
    private string $certificate;

    public function __construct(string $address, State $state)
    {
        $this->certificate = "{$state->folder}/" . Certificates::SERVER;
        $context = stream_context_create([
            'socket' => ['tcp_nodelay' => true, 'backlog' => 128],
            'ssl' => ['local_cert' => $this->certificate, 'verify_peer' => false],
        ]);
        $this->socket = stream_socket_server($address, $code, $error, context: $context)
            ?: throw new RuntimeException("Cannot listen on {$address}: {$error}");
    }

    /** Has OpenSSL build its tables now, rather than in each forked process while a client waits. */
    public function warmUp(): void
    {
        $pem = file_get_contents($this->certificate);
        openssl_sign('', $signature, $pem, 'sha256');
        openssl_verify('', $signature, $pem, 'sha256');
    }

    public function port(): int
    {
        return parse_url('tcp://' . stream_socket_get_name($this->socket, false), PHP_URL_PORT);
    }

    public function accept(): ?Wire
    {
        $socket = @stream_socket_accept($this->socket, 30);

        return $socket === false ? null : new Wire($socket);
    }
}
