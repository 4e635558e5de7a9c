<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use PHPUnit\Framework\Assert;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Port;
use Supplyline\Tests\Support\Process;

/** Debian's vsftpd, which unlike our simulator can insist that the data channel resumes the control's TLS session. */
final class Vsftpd
{
    /** Anonymous, so that no system user is needed; the password is checked all the same. */
    public const USERNAME = 'anonymous';

    public readonly string $password;
    private string $folder;
    private int $port;
    private ?Process $server = null;

    public function __construct(private readonly bool $hasTls = true)
    {
        $this->folder = Folder::scratch('vsftpd');
        $this->port = Port::free();
        $this->password = bin2hex(random_bytes(12));
        Certificates::provide($this->folder);
        chmod(Folder::make("{$this->folder}/root"), 0755);
        chmod(Folder::make("{$this->folder}/root/ftpdownloads"), 0755);
    }

    /** Skips the calling test on a machine that cannot run it. */
    public function start(): self
    {
        file_put_contents("{$this->folder}/passwords", "{$this->password}\n");
        file_put_contents("{$this->folder}/vsftpd.conf", $this->config());
        $command = [...$this->confinement(), 'vsftpd', "{$this->folder}/vsftpd.conf"];
        $this->server = Process::serve($command, "tcp://127.0.0.1:{$this->port}");

        return $this;
    }

    public function stop(): void
    {
        $this->server?->stop();
    }

    public function endpoint(): string
    {
        return ($this->hasTls ? 'ftps' : 'ftp') . "://127.0.0.1:{$this->port}";
    }

    public function caFile(): string
    {
        return "{$this->folder}/" . Certificates::AUTHORITY;
    }

    /** The second argument of `Engine::addSupplier()`. */
    public function settings(): array
    {
        return [
            'kind' => 'rsr',
            'endpoint' => $this->endpoint(),
            'ca_file' => $this->caFile(),
            'username' => self::USERNAME,
            'password' => $this->password,
        ];
    }

    /** Puts a file where RSR would, dated a minute ago unless told otherwise. */
    public function publish(string $file, string $contents, ?int $mtime = null): void
    {
        $path = "{$this->folder}/root/ftpdownloads/{$file}";
        file_put_contents($path, $contents);
        chmod($path, 0644);
        touch($path, $mtime ?? time() - 60);
    }

    /** @return list<string> Only root can chroot, so for others bubblewrap puts the files at /ftpdownloads. */
    private function confinement(): array
    {
        if (posix_geteuid() === 0) {
            return [];
        }
        $command = ['bwrap', '--die-with-parent', '--dev', '/dev'];
        foreach (['/etc', '/lib', '/lib64', '/usr', $this->folder] as $path) {
            array_push($command, '--ro-bind-try', $path, $path);
        }
        array_push($command, '--ro-bind', "{$this->folder}/root/ftpdownloads", '/ftpdownloads');
        if (Process::run([...$command, 'true'])->exitCode !== 0) {
            Assert::markTestSkipped('vsftpd needs root, or bubblewrap and user namespaces.');
        }

        return $command;
    }

    private function config(): string
    {
        $certificate = "{$this->folder}/" . Certificates::SERVER;
        $emptyFolder = Folder::make("{$this->folder}/empty");
        $isUnprivileged = posix_geteuid() === 0 ? 'NO' : 'YES';
        $hasTls = $this->hasTls ? 'YES' : 'NO';

        return <<<CONFIG
            listen=YES
            listen_address=127.0.0.1
            listen_port={$this->port}
            run_as_launching_user={$isUnprivileged}
            secure_chroot_dir={$emptyFolder}
            anonymous_enable=YES
            anon_root={$this->folder}/root
            secure_email_list_enable=YES
            email_password_file={$this->folder}/passwords
            ssl_enable={$hasTls}
            ssl_ciphers=HIGH
            rsa_cert_file={$certificate}
            allow_anon_ssl=YES
            force_anon_logins_ssl=YES
            force_anon_data_ssl=YES
            require_ssl_reuse=YES

            CONFIG;
    }
}
