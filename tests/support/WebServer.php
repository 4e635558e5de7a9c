<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

/** nginx and PHP-FPM on loopback, in front of one WordPress folder. */
final class WebServer
{
    public readonly string $url;
    private int $port;
    /** @var list<Process> */
    private array $processes = [];

    public function __construct(private readonly string $folder, private readonly string $documentRoot)
    {
        $this->port = Port::of(Folder::make($folder));
        $this->url = "http://127.0.0.1:{$this->port}";
    }

    /** Restarts it if it is running. */
    public function start(bool $withExtension = true): void
    {
        $this->stop();
        $this->processes = [self::serveFpm($this->folder, $this->fpmConfig(), $withExtension)];
        $this->startInFrontOf(['shop' => "{$this->folder}/fpm.sock"]);
    }

    /** @param array<string, string> $sockets By pool. They take turns, unless a request's `?pool=` names one. */
    public function startInFrontOf(array $sockets): void
    {
        file_put_contents("{$this->folder}/nginx.conf", $this->nginxConfig($sockets));
        $nginx = ['nginx', '-c', "{$this->folder}/nginx.conf"];
        $this->processes[] = Process::serve($nginx, "tcp://127.0.0.1:{$this->port}");
    }

    /** @param string $config It must listen at `fpm.sock` in the folder. */
    public static function serveFpm(string $folder, string $config, bool $withExtension = true): Process
    {
        file_put_contents("{$folder}/fpm.conf", $config);
        $fpm = [
            sprintf('php-fpm%d.%d', PHP_MAJOR_VERSION, PHP_MINOR_VERSION),
            '--nodaemonize',
            '--allow-to-run-as-root',
            "--fpm-config={$folder}/fpm.conf",
            ...($withExtension ? Php::extensionOptions() : []),
        ];

        return Process::serve($fpm, "unix://{$folder}/fpm.sock");
    }

    public function stop(): void
    {
        foreach ($this->processes as $process) {
            $process->stop();
        }
    }

    private function fpmConfig(): string
    {
        return <<<INI
            [global]
            error_log = "{$this->folder}/fpm.log"

            [shop]
            listen = "{$this->folder}/fpm.sock"
            pm = static
            pm.max_children = 4
            php_value[memory_limit] = 256M
            ; Drop-ins come and go between requests.
            php_value[realpath_cache_ttl] = 0

            INI;
    }

    private function nginxConfig(array $sockets): string
    {
        [$inTurn, $byName] = ['', ''];
        foreach ($sockets as $pool => $socket) {
            $inTurn .= "server \"unix:{$socket}\" max_fails=0; ";
            $byName .= "{$pool} \"unix:{$socket}\"; ";
        }
        // Started by root, the workers would otherwise become a user who cannot read our folders.
        $user = posix_geteuid() === 0 ? 'user root;' : '';

        return <<<NGINX
            {$user}
            daemon off;
            pid "{$this->folder}/nginx.pid";
            error_log stderr;
            events {}
            http {
                include /etc/nginx/mime.types;
                access_log off;
                client_body_temp_path "{$this->folder}/body";
                fastcgi_temp_path "{$this->folder}/fastcgi";
                proxy_temp_path "{$this->folder}/proxy";
                scgi_temp_path "{$this->folder}/scgi";
                uwsgi_temp_path "{$this->folder}/uwsgi";
                upstream pools { {$inTurn}}
                map \$arg_pool \$backend { default pools; {$byName}}
                server {
                    listen 127.0.0.1:{$this->port};
                    root "{$this->documentRoot}";
                    index index.php;
                    location / {
                        try_files \$uri \$uri/ /index.php\$is_args\$args;
                    }
                    location ~ \\.php$ {
                        include /etc/nginx/fastcgi.conf;
                        fastcgi_param HTTP_HOST 127.0.0.1:{$this->port};
                        fastcgi_pass \$backend;
                    }
                }
            }

            NGINX;
    }
}
