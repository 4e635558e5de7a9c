<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Closure;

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
        503 => 'Service Unavailable',
    ];

    /** When its first line came, by `microtime()`. */
    public readonly float $start;
    public readonly string $method;
    public readonly string $path;
    public readonly string $body;
    /** @var array<string, string> */
    private array $headers = [];
    private ?Closure $beforeResponse = null;

    /** Waits for the next request. */
    public function __construct(private readonly Wire $wire)
    {
        [$this->method, $target] = explode(' ', $wire->readLine()) + [1 => ''];
        $this->start = microtime(true);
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

    /** @param Closure(int, string, array): void $listener Told what `respond()` is about to write. */
    public function beforeResponse(Closure $listener): void
    {
        $this->beforeResponse = $listener;
    }

    public function respond(int $status, string $body = '', array $headers = []): void
    {
        $this->beforeResponse?->__invoke($status, $body, $headers);
        $this->wire->write(self::head($status, $headers + ['Content-Length' => strlen($body)]) . $body);
    }

    /** @param iterable<string> $pieces */
    public function respondInChunks(iterable $pieces, array $headers): void
    {
        $this->wire->write(self::head(200, $headers + ['Transfer-Encoding' => 'chunked']));
        foreach ($pieces as $piece) {
            $this->wire->write(self::chunk($piece));
        }
        $this->wire->write(self::chunk(''));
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
        $head = sprintf("HTTP/1.1 %d %s\r\n", $status, self::REASONS[$status] ?? 'Status');
        foreach ($headers as $name => $value) {
            $head .= "{$name}: {$value}\r\n";
        }

        return "{$head}\r\n";
    }
}
