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
        file_put_contents("{$this->folder}/fpm.conf", $this->fpmConfig());
        file_put_contents("{$this->folder}/nginx.conf", $this->nginxConfig());
        $fpm = [
            sprintf('php-fpm%d.%d', PHP_MAJOR_VERSION, PHP_MINOR_VERSION),
            '--nodaemonize',
            '--allow-to-run-as-root',
            "--fpm-config={$this->folder}/fpm.conf",
            ...($withExtension ? Php::extensionOptions() : []),
        ];
        $this->processes = [
            Process::serve($fpm, "unix://{$this->folder}/fpm.sock"),
            Process::serve(['nginx', '-c', "{$this->folder}/nginx.conf"], "tcp://127.0.0.1:{$this->port}"),
        ];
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

    private function nginxConfig(): string
    {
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
                        fastcgi_pass "unix:{$this->folder}/fpm.sock";
                    }
                }
            }

            NGINX;
    }
}
