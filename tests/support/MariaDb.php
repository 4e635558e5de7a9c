<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use mysqli;
use mysqli_sql_exception;

/**
 * A private server with stock durability settings. Root is reachable only through the socket.
 *
 * It is MySQL instead where SUPPLYLINE_MYSQL names the folder of its programs.
 */
final class MariaDb
{
    /** Has no SUPER privilege, like a shop's own user, and so is subject to `init_connect`. */
    public const USER = 'supplyline';
    public const PASSWORD = 'database-password';

    private static ?self $shared = null;

    public readonly int $port;
    public readonly string $socket;
    private ?Process $process = null;
    private string $clockStatement = '';

    public function __construct(private readonly string $folder)
    {
        $this->port = Port::of(Folder::make($folder));
        $this->socket = "{$folder}/socket";
    }

    /** One server for the whole run, started on first use. */
    public static function shared(): self
    {
        return self::$shared ??= (new self(Folder::scratch('mariadb')))->start();
    }

    public static function isMySql(): bool
    {
        return (bool) getenv('SUPPLYLINE_MYSQL');
    }

    public function start(): self
    {
        $options = [
            '--no-defaults',
            "--datadir={$this->folder}/data",
            '--tmpdir=' . Folder::make("{$this->folder}/tmp"),
            '--skip-name-resolve',
            ...(posix_geteuid() === 0 ? ['--user=root'] : []),
        ];
        $isNew = !is_dir("{$this->folder}/data");
        if ($isNew) {
            $setUp = self::isMySql()
                ? ['--initialize-insecure']
                : ['--auth-root-authentication-method=normal', '--skip-test-db'];
            Process::run([self::program('mariadb-install-db', 'mysqld'), ...$options, ...$setUp])->orFail();
        }
        $this->process = Process::serve([
            self::program('mariadbd', 'mysqld'),
            ...$options,
            // MySQL would open a second, fixed port. Its binary log would stop tests from making triggers.
            ...(self::isMySql() ? ['--mysqlx=OFF', '--log-bin-trust-function-creators'] : []),
            "--socket={$this->socket}",
            '--bind-address=127.0.0.1',
            "--port={$this->port}",
            '--character-set-server=utf8mb4',
            // Room for both of the benchmark's shops.
            '--innodb-buffer-pool-size=' . (getenv('SUPPLYLINE_BUFFER_POOL') ?: '512M'),
            "--init-connect={$this->clockStatement}",
        ], "unix://{$this->socket}");
        if ($isNew) {
            $this->createAccounts();
        }

        return $this;
    }

    public function stop(): void
    {
        $this->process?->stop();
    }

    /** Kills it outright and starts it again, with the clock as it was set. */
    public function crash(): void
    {
        $this->process->kill();
        $this->start();
    }

    /** True also when another process started it. */
    public function isRunning(): bool
    {
        return Port::answers("unix://{$this->socket}");
    }

    public function root(?string $database = null): mysqli
    {
        return new mysqli('localhost', 'root', '', $database, socket: $this->socket);
    }

    public function freshDatabase(): Database
    {
        return $this->database('test_' . bin2hex(random_bytes(4)));
    }

    /** Creates the database unless it exists. */
    public function database(string $name): Database
    {
        $root = $this->root();
        $root->query("CREATE DATABASE IF NOT EXISTS `{$name}`");
        $root->query(sprintf("GRANT ALL ON `%s`.* TO '%s'@'%%'", $name, self::USER));

        return new Database($name, $this->port, $this->socket);
    }

    public function allowLocalInfile(bool $allowed): void
    {
        $this->root()->query('SET GLOBAL local_infile = ' . (int) $allowed);
    }

    /** Stops the clock at a Unix time for the product's new connections; null gives them the real time again. */
    public function setClock(int|float|null $time): void
    {
        $this->clockStatement = $time === null ? '' : sprintf('SET timestamp = %.6F', $time);
        $this->root()->query("SET GLOBAL init_connect = '{$this->clockStatement}'");
    }

    /** What `wait_timeout` does to the product's connections once they have been silent for long enough. */
    public function dropConnections(): void
    {
        $root = $this->root();
        $select = sprintf("SELECT ID FROM information_schema.PROCESSLIST WHERE USER = '%s'", self::USER);
        foreach ($root->query($select)->fetch_all() as [$id]) {
            try {
                $root->query("KILL {$id}");
            } catch (mysqli_sql_exception) {
                // It has just ended by itself.
            }
        }
    }

    public function dump(Database $database): string
    {
        $program = self::program('mariadb-dump', 'mysqldump');

        return Process::run([$program, ...$this->clientOptions($database), '--single-transaction'])->orFail();
    }

    public function load(Database $database, string $dump): void
    {
        Process::run([self::program('mariadb', 'mysql'), ...$this->clientOptions($database)], $dump)->orFail();
    }

    /** Undoes what a test may have changed for the whole server. */
    public function resetGlobals(): void
    {
        $this->root()->query('SET GLOBAL local_infile = DEFAULT');
        $this->setClock(null);
    }

    private static function program(string $mariaDb, string $mySql): string
    {
        return self::isMySql() ? getenv('SUPPLYLINE_MYSQL') . "/{$mySql}" : $mariaDb;
    }

    /** @return list<string> */
    private function clientOptions(Database $database): array
    {
        return ['--no-defaults', "--socket={$this->socket}", '--user=root', $database->name];
    }

    private function createAccounts(): void
    {
        $root = $this->root();
        if (!self::isMySql()) {
            $root->query("DELETE FROM mysql.global_priv WHERE Host <> 'localhost'");
            $root->query('FLUSH PRIVILEGES');
        }
        $root->query(sprintf("CREATE USER '%s'@'%%' IDENTIFIED BY '%s'", self::USER, self::PASSWORD));
    }
}
