<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use RuntimeException;

/** A real WordPress and WooCommerce site in a folder of its own. */
final class Shop
{
    public const ADMIN = 'admin';
    public const ADMIN_PASSWORD = 'supplyline';

    public readonly string $root;
    public readonly string $url;
    public readonly WebServer $server;

    public function __construct(string $folder, public readonly Database $database)
    {
        $this->root = "{$folder}/site";
        $this->server = new WebServer("{$folder}/server", $this->root);
        $this->url = $this->server->url;
    }

    /** Installed but not yet served, and gone at exit. */
    public static function scratch(bool $withPlugin = true): self
    {
        $shop = new self(Folder::scratch('shop'), MariaDb::shared()->freshDatabase());
        (new ShopInstaller($shop))->install($withPlugin);

        return $shop;
    }

    public function wp(string ...$arguments): Result
    {
        return Process::run($this->wpCommand(...$arguments));
    }

    public function wpWithoutExtension(string ...$arguments): Result
    {
        return Process::run([PHP_BINARY, ...$this->wpCli(), ...$arguments]);
    }

    /** @return list<string> For `new Process()`, to run WP-CLI in the background. */
    public function wpCommand(string ...$arguments): array
    {
        return Php::command(...$this->wpCli(), ...$arguments);
    }

    /** @param array<string, string> $settings As `Engine::addSupplier()` takes them. */
    public function addSupplier(string $name, array $settings): void
    {
        $options = array_map(
            static fn (string $key, string $value) => '--' . strtr($key, '_', '-') . "={$value}",
            array_keys($settings),
            $settings,
        );
        $this->wp('supplyline', 'supplier', 'add', $name, ...$options)->orFail();
    }

    /** Follows redirects, as a visitor's browser would. */
    public function get(string $path): Response
    {
        $request = curl_init($this->url . $path);
        curl_setopt_array($request, [
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_FOLLOWLOCATION => true,
            CURLOPT_PROXY => '',
            CURLOPT_TIMEOUT => 120,
        ]);
        $body = curl_exec($request);
        if ($body === false) {
            throw new RuntimeException("GET {$path} failed: " . curl_error($request));
        }

        return new Response(curl_getinfo($request, CURLINFO_RESPONSE_CODE), $body);
    }

    public function storeApi(string $route, array $query = []): array
    {
        return $this->get("/wp-json/wc/store/v1/{$route}?" . http_build_query($query))->json();
    }

    /** The product as the Store API shows it, or null where a shopper cannot find it. */
    public function product(string $sku): ?array
    {
        return $this->storeApi('products', ['sku' => $sku])[0] ?? null;
    }

    /** Has PHP-FPM run the events that are due. */
    public function startCron(array $query = []): CronRun
    {
        $run = bin2hex(random_bytes(8));
        $this->get('/wp-cron.php?' . http_build_query(['run' => $run] + $query));

        return new CronRun($this->content("cron-runs/{$run}"));
    }

    /** Has PHP-FPM run the plugin's event and no other, even if it is not due or is already running. */
    public function startTick(array $query = []): CronRun
    {
        return $this->startCron(['only' => 'supplyline_tick'] + $query);
    }

    /** @return list<array{to: string|list<string>, subject: string, message: string}> */
    public function mail(): array
    {
        $lines = file($this->content('mail.jsonl'));

        return array_map(static fn (string $line) => json_decode($line, true, flags: JSON_THROW_ON_ERROR), $lines);
    }

    /** What PHP has logged, from every process. */
    public function errorLog(): string
    {
        return file_get_contents($this->content('debug.log'));
    }

    public function clearLogs(): void
    {
        file_put_contents($this->content('mail.jsonl'), '');
        file_put_contents($this->content('debug.log'), '');
    }

    /** Gives later requests and commands an empty persistent object cache; null takes it away. */
    public function useObjectCache(?RedisServer $redis): void
    {
        Folder::remove($this->content('object-cache.php'));
        Folder::remove($this->content('redis.sock'));
        if ($redis !== null) {
            $redis->connect()->flushAll();
            symlink($redis->socket, $this->content('redis.sock'));
            symlink(__DIR__ . '/wordpress/object-cache.php', $this->content('object-cache.php'));
        }
    }

    public function content(string $path): string
    {
        return "{$this->root}/wp-content/{$path}";
    }

    /** @return list<string> */
    private function wpCli(): array
    {
        return [Releases::path('wp-cli.phar'), "--path={$this->root}", '--allow-root'];
    }
}
