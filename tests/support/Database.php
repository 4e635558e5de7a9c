<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use mysqli;

/** One database, as the product's user sees it. */
final class Database
{
    public function __construct(
        public readonly string $name,
        public readonly int $port,
        public readonly string $socket,
    ) {
    }

    public static function prefix(): string
    {
        return getenv('SUPPLYLINE_PREFIX') ?: 'wp_';
    }

    /** Tests write `wp_` for the table prefix, whichever is in use. */
    public static function prefixed(string $text): string
    {
        return preg_replace('/\bwp_/', self::prefix(), $text);
    }

    /** In the form of `DB_HOST`. */
    public function host(): string
    {
        return "localhost:{$this->socket}";
    }

    /** The argument of `new Supplyline\Engine()`. */
    public function settings(array $overrides = []): array
    {
        return $overrides + [
            'host' => $this->host(),
            'database' => $this->name,
            'user' => MariaDb::USER,
            'password' => MariaDb::PASSWORD,
            'prefix' => self::prefix(),
            'key' => 'a long secret that only ever guards simulated accounts',
        ];
    }

    public function connect(): mysqli
    {
        $connection = new mysqli('localhost', MariaDb::USER, MariaDb::PASSWORD, $this->name, socket: $this->socket);
        $connection->set_charset('utf8mb4');

        return $connection;
    }

    /** @return list<array<string, ?string>> Empty for a statement that returns no rows. */
    public function query(string $sql): array
    {
        $result = $this->connect()->query(self::prefixed($sql));

        return $result === true ? [] : $result->fetch_all(MYSQLI_ASSOC);
    }

    /** @return list<?string> */
    public function column(string $sql): array
    {
        return array_map(current(...), $this->query($sql));
    }

    public function value(string $sql): ?string
    {
        return $this->column($sql)[0] ?? null;
    }

    public function drop(): void
    {
        $this->query("DROP DATABASE `{$this->name}`");
    }
}
