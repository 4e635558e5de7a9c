<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

/** ChromeDriver on loopback, and the W3C protocol that it speaks. */
final class WebDriver
{
    private static ?self $shared = null;

    private function __construct(private readonly int $port)
    {
        // Chromium's profiles and crash reports go where they are cleared away.
        $folder = Folder::scratch('chromium');
        $command = ['env', "TMPDIR={$folder}", "HOME={$folder}", 'chromedriver', "--port={$port}"];
        Process::serve($command, "tcp://127.0.0.1:{$port}");
    }

    public static function shared(): self
    {
        return self::$shared ??= new self(Port::free());
    }

    public function call(string $method, string $path, ?array $body = null): mixed
    {
        $request = curl_init("http://127.0.0.1:{$this->port}{$path}");
        curl_setopt_array($request, [
            CURLOPT_CUSTOMREQUEST => $method,
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_PROXY => '',
            CURLOPT_TIMEOUT => 120,
        ] + ($body === null ? [] : [CURLOPT_POSTFIELDS => json_encode((object) $body)]));
        $reply = curl_exec($request) ?: throw new RuntimeException("{$path} failed: " . curl_error($request));
        $value = json_decode($reply, true, flags: JSON_THROW_ON_ERROR)['value'];

        return curl_getinfo($request, CURLINFO_RESPONSE_CODE) === 200
            ? $value
            : throw new RuntimeException("{$path}: {$value['message']}");
    }
}
