<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** One request to a FileHost. */
final class FileHostSession
{
    public function __construct(private readonly Wire $wire, private readonly State $state)
    {
    }

    public function run(): void
    {
        $this->wire->startTls();
        $exchange = new HttpExchange($this->wire);
        $this->state->record("{$exchange->method} {$exchange->path}");
        if ($exchange->header('Authorization') !== '') {
            $this->state->record('login');
        }
        $login = 'Basic ' . base64_encode(FileHost::USERNAME . ':' . FileHost::PASSWORD);
        $redirect = $this->state->get('redirect');

        if ($this->state->get('requires_login') && $exchange->header('Authorization') !== $login) {
            $exchange->respondWithPage(403, 'Please log in');
        } elseif ($redirect !== null) {
            $exchange->respond(302, headers: ['Location' => $redirect]);
        } elseif (!is_file($this->state->feed(FileHost::FILE))) {
            $exchange->respondWithPage(404, "Cannot GET {$exchange->path}");
        } else {
            $this->sendFile($exchange);
        }
    }

    private function sendFile(HttpExchange $exchange): void
    {
        $transfer = new Transfer($this->state, FileHost::FILE);
        $modified = $this->state->get('modified');
        $date = $modified === null ? [] : ['Last-Modified' => gmdate('D, d M Y H:i:s \G\M\T', $modified)];
        $headers = ['Content-Length' => $transfer->length, ...$date, ...$this->state->get('headers') ?? []];
        $exchange->respond(200, headers: $headers);
        $transfer->send($this->wire);
    }
}
