<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** Any supplier's web server, with one file on it. */
final class FileHost extends Simulator
{
    public const USERNAME = 'dealer';
    public const PASSWORD = 'file-sandbox-secret';
    public const TOKEN = 'k7Qm2xTokenOfTheLink';
    public const FILE = 'stock';

    protected const KIND = 'file';
    protected const SESSION = FileHostSession::class;
    protected const FAULTS = Transfer::FAULTS;

    public function endpoint(): string
    {
        return "https://127.0.0.1:{$this->port}/" . self::TOKEN . '/' . self::FILE;
    }

    public function settings(array $overrides = []): array
    {
        return array_diff_key(parent::settings($overrides + ['source' => $this->endpoint()]), ['endpoint' => 0]);
    }

    /**
     * @param string|iterable<string> $contents
     * @param ?int $modified Without it, no Last-Modified is sent.
     */
    public function publish(string|iterable $contents, ?int $modified = null): void
    {
        $this->write(self::FILE, $contents);
        $this->state->set('modified', $modified);
    }

    /** Sent with the file, in place of any of the same name. */
    public function sendHeaders(array $headers): void
    {
        $this->state->set('headers', $headers);
    }

    public function redirectTo(string $address): void
    {
        $this->state->set('redirect', $address);
    }

    public function requireLogin(): void
    {
        $this->state->set('requires_login', true);
    }
}
