<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** One HTTP/1.1 request and the means to answer it. */
final class HttpExchange
{
    private const JSON = ['Content-Type' => 'application/json; charset=utf-8'];
    private const REASONS = [
        200 => 'OK',
        302 => 'Found',
        403 => 'Forbidden',
        404 => 'Not Found',
        415 => 'Unsupported Media Type',
        429 => 'Too Many Requests',
        500 => 'Internal Server Error',
    ];

    public readonly string $method;
    public readonly string $path;
    public readonly string $body;
    /** @var array<string, string> */
    private array $headers = [];

    /** Waits for the next request. */
    public function __construct(private readonly Wire $wire)
    {
        [$this->method, $target] = explode(' ', $wire->readLine()) + [1 => ''];
        $this->path = explode('?', $target)[0];
        while (($line = $wire->readLine()) !== '') {
            [$name, $value] = explode(':', $line, 2) + [1 => ''];
            $this->headers[strtolower($name)] = trim($value);
        }
        $this->body = $wire->read((int) $this->header('Content-Length'));
    }

    public function header(string $name): string
    {
        return $this->headers[strtolower($name)] ?? '';
    }

    public function carriesJson(): bool
    {
        return str_starts_with($this->header('Content-Type'), 'application/json');
    }

    /** The body's keys, whether it is JSON or a form. */
    public function fields(): array
    {
        if ($this->carriesJson()) {
            return (array) json_decode($this->body, true);
        }
        parse_str($this->body, $fields);

        return $fields;
    }

    public function respond(int $status, string $body = '', array $headers = []): void
    {
        $this->wire->write(self::head($status, $headers + ['Content-Length' => strlen($body)]) . $body);
    }

    public function respondWithJson(array $value): void
    {
        $this->respond(200, json_encode($value, JSON_INVALID_UTF8_SUBSTITUTE), self::JSON);
    }

    public function respondWithPage(int $status, string $title): void
    {
        $page = "<!DOCTYPE html>\n<html><head><title>{$title}</title></head><body><h1>{$title}</h1></body></html>\n";
        $this->respond($status, $page, ['Content-Type' => 'text/html; charset=UTF-8']);
    }

    public function respondWithFeed(Transfer $transfer, bool $chunked): void
    {
        if (!$chunked) {
            $this->wire->write(self::head(200, self::JSON + ['Content-Length' => $transfer->length]));
            $transfer->send($this->wire);

            return;
        }
        $this->wire->write(self::head(200, self::JSON + ['Transfer-Encoding' => 'chunked']));
        $transfer->send($this->wire, self::chunk(...));
        $this->wire->write(self::chunk(''));
    }

    private static function chunk(string $bytes): string
    {
        return dechex(strlen($bytes)) . "\r\n{$bytes}\r\n";
    }

    private static function head(int $status, array $headers): string
    {
        $head = sprintf("HTTP/1.1 %d %s\r\n", $status, self::REASONS[$status]);
        foreach ($headers as $name => $value) {
            $head .= "{$name}: {$value}\r\n";
        }

        return "{$head}\r\n";
    }
}
