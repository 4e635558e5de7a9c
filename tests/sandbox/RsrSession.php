<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Closure;

/** One FTP control connection. Each command's method returns its final reply. */
final class RsrSession
{
    private const KEY_DEALER_CATALOG = 'rsrinventory-keydlr-new.txt';
    private const BEFORE_LOGIN = ['AUTH', 'USER', 'PASS', 'PBSZ', 'PROT', 'NOOP', 'QUIT'];
    private const NO_SUCH_FILE = '550 No such file or directory.';

    private bool $isKeyDealer;
    private bool $isEncrypted = false;
    private bool $isLoggedIn = false;
    private bool $isBinary = false;
    private bool $protectsData = false;
    private string $user = '';
    private string $directory = '/';
    private ?Listener $passive = null;
    private int $growthSteps = 0;
    /** @var array<string, ?int> How much there is so far of each file that is still growing. */
    private array $grownTo = [];

    public function __construct(private readonly Wire $control, private readonly State $state)
    {
        $this->isKeyDealer = (bool) $state->get('key_dealer');
    }

    public function run(): void
    {
        if ($this->state->takeFault(null, Fault::Unavailable)) {
            $this->reply('421 Too many connections, try again later.');

            return;
        }
        $isEndless = $this->state->takeFault(null, Fault::Endless) !== null;
        while ($isEndless) {
            $this->reply('220-And there is more.');
        }
        $this->reply('220 Service ready.');
        do {
            [$verb, $argument] = explode(' ', $this->control->readLine(), 2) + [1 => ''];
            $verb = strtoupper($verb);
            $this->state->record($verb === 'PASS' ? $verb : rtrim("{$verb} {$argument}"));
            clearstatcache();
            $reply = $this->answer($verb, $argument);
            if ($verb === 'RETR' || $verb === 'NLST') {
                // After a refusal too, since some clients wait for the data handshake before they read the reply.
                $this->passive = null;
            }
            $this->reply($reply);
            if (str_starts_with($reply, '234')) {
                $this->control->startTls();
                $this->isEncrypted = true;
            }
        } while ($verb !== 'QUIT');
    }

    private function answer(string $verb, string $argument): string
    {
        if (!$this->isLoggedIn && !in_array($verb, self::BEFORE_LOGIN, true)) {
            return '530 Please log in.';
        }

        return match ($verb) {
            'AUTH' => strtoupper($argument) === 'TLS' ? '234 Proceed with negotiation.' : '504 Use AUTH TLS.',
            'USER' => $this->name($argument),
            'PASS' => $this->logIn($argument),
            'PBSZ' => '200 PBSZ=0',
            'PROT' => ($this->protectsData = $argument === 'P') ? '200 Protection on.' : '534 Use PROT P.',
            'TYPE' => ($this->isBinary = $argument === 'I') ? '200 Binary mode.' : '200 ASCII mode.',
            'PWD' => "257 \"{$this->directory}\" is the current directory.",
            'CWD' => $this->changeDirectory($this->resolve($argument)),
            'PASV' => self::passiveReply($this->listen()),
            'EPSV' => "229 Entering Extended Passive Mode (|||{$this->listen()}|)",
            'NLST' => $this->list($this->resolve($argument)),
            'SIZE' => $this->withFile($argument, $this->size(...)),
            'MDTM' => $this->withFile($argument, $this->modificationTime(...)),
            'RETR' => $this->withFile($argument, $this->retrieve(...)),
            'NOOP' => '200 OK.',
            'QUIT' => '221 Goodbye.',
            default => '502 Command not implemented.',
        };
    }

    private function name(string $user): string
    {
        $this->user = $user;

        return $this->isEncrypted ? '331 Password required.' : '530 Use AUTH TLS first.';
    }

    private function logIn(string $password): string
    {
        $this->state->record('login');
        $fault = $this->state->takeFault(null, Fault::LoginRefused, Fault::LoginEchoesPassword);
        $this->isLoggedIn = $fault === null
            && $this->isEncrypted
            && [$this->user, $password] === [Rsr::USERNAME, Rsr::PASSWORD];

        return match (true) {
            $this->isLoggedIn => '230 Logged in.',
            $fault === Fault::LoginEchoesPassword => "530 Login incorrect for {$this->user} with password {$password}.",
            default => '530 Login incorrect.',
        };
    }

    private function changeDirectory(string $path): string
    {
        if ($path !== '/' && $path !== $this->feedDirectory()) {
            return self::NO_SUCH_FILE;
        }
        $this->directory = $path;

        return '250 Directory changed.';
    }

    private function listen(): int
    {
        $this->passive = new Listener('tcp://127.0.0.1:0', $this->state);

        return $this->passive->port();
    }

    private static function passiveReply(int $port): string
    {
        return sprintf('227 Entering Passive Mode (127,0,0,1,%d,%d).', intdiv($port, 256), $port % 256);
    }

    private function list(string $path): string
    {
        $names = match ($path) {
            '/' => ['ftp_images', basename($this->feedDirectory())],
            $this->feedDirectory() => array_keys(array_filter($this->files(), $this->isPresent(...))),
            default => null,
        };

        return $names === null
            ? self::NO_SUCH_FILE
            : $this->overDataChannel(static fn (Wire $data) => $data->write(implode("\r\n", [...$names, ''])));
    }

    private function size(string $feed): string
    {
        if (!$this->isBinary) {
            return '550 SIZE is not allowed in ASCII mode.';
        }
        $size = filesize($this->state->feed($feed));
        $this->grownTo[$feed] = $this->state->takeFault($feed, Fault::Growing)
            ? $size - intdiv($size, ++$this->growthSteps + 1)
            : null;

        return '213 ' . ($this->grownTo[$feed] ?? $size);
    }

    private function modificationTime(string $feed): string
    {
        return '213 ' . gmdate('YmdHis', filemtime($this->state->feed($feed)));
    }

    private function retrieve(string $feed): string
    {
        return $this->overDataChannel(
            fn (Wire $data) => (new Transfer($this->state, $feed, $this->grownTo[$feed] ?? null))->send($data),
        );
    }

    private function overDataChannel(Closure $send): string
    {
        if ($this->passive === null) {
            return '425 Use PASV or EPSV first.';
        }
        if (!$this->protectsData) {
            return '522 Data connections must be encrypted.';
        }
        $this->reply('150 Opening data connection.');
        $data = $this->passive->accept() ?? throw new Hangup();
        $data->startTls();
        $send($data);
        $data->close();

        return '226 Transfer complete.';
    }

    private function withFile(string $argument, Closure $command): string
    {
        $path = $this->resolve($argument);
        $name = basename($path);
        $feed = dirname($path) === $this->directoryOf($name) ? $this->files()[$name] ?? null : null;

        return $feed !== null && $this->isPresent($feed) ? $command($feed) : self::NO_SUCH_FILE;
    }

    /** @return array<string, string> The published feeds, by the names that this dealer sees. */
    private function files(): array
    {
        $files = [];
        foreach (array_map(basename(...), glob($this->state->feed('*'))) as $feed) {
            $files[$this->isKeyDealer && $feed === Rsr::CATALOG ? self::KEY_DEALER_CATALOG : $feed] = $feed;
        }

        return $files;
    }

    private function isPresent(string $feed): bool
    {
        return $this->state->takeFault($feed, Fault::Missing) === null;
    }

    private function directoryOf(string $file): string
    {
        return str_ends_with($file, '.jpg')
            ? '/ftp_images/rsr_number/' . (ctype_digit($file[0]) ? 'num' : strtolower($file[0]))
            : $this->feedDirectory();
    }

    private function feedDirectory(): string
    {
        return $this->isKeyDealer ? '/keydealer' : '/ftpdownloads';
    }

    private function resolve(string $path): string
    {
        $parts = [];
        foreach (explode('/', str_starts_with($path, '/') ? $path : "{$this->directory}/{$path}") as $part) {
            if ($part === '..') {
                array_pop($parts);
            } elseif ($part !== '' && $part !== '.') {
                $parts[] = $part;
            }
        }

        return '/' . implode('/', $parts);
    }

    private function reply(string $line): void
    {
        $this->control->write("{$line}\r\n");
    }
}
