<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Closure;

/** One download of a feed, with whatever fault is in force, over either protocol. */
final class Transfer
{
    public const FAULTS = [Fault::Dropped, Fault::CutShort, Fault::Stall, Fault::Slow];

    private const PIECE_BYTES = 256 * 1024;
    private const SLOW_PIECES = 20;

    /** How much a client is to take for the whole. */
    public readonly int $length;
    private ?Fault $fault;
    /** @var resource */
    private $file;

    public function __construct(private readonly State $state, private readonly string $feed, ?int $limit = null)
    {
        $state->record("download {$feed}");
        $this->fault = $state->takeFault($feed, Fault::Replaced, ...self::FAULTS);
        $this->file = fopen($state->feed($feed), 'r');
        stream_set_read_buffer($this->file, 0);
        $length = $limit ?? fstat($this->file)['size'];
        $this->length = $this->fault === Fault::CutShort ? $this->shortened($length) : $length;
    }

    /** @param ?Closure(string): string $frame Wraps each piece for the wire. */
    public function send(Wire $wire, ?Closure $frame = null): void
    {
        $sendUpTo = function (int $end) use ($wire, $frame): void {
            while (($left = $end - ftell($this->file)) > 0 && !feof($this->file)) {
                $piece = fread($this->file, min($left, self::PIECE_BYTES));
                $wire->write($frame === null || $piece === '' ? $piece : $frame($piece));
            }
        };
        if ($this->fault === Fault::Slow) {
            foreach (range(1, self::SLOW_PIECES) as $piece) {
                $wire->pause($this->state->slowSeconds() / self::SLOW_PIECES);
                $sendUpTo(intdiv($this->length * $piece, self::SLOW_PIECES));
            }

            return;
        }
        $sendUpTo(intdiv($this->length, 2));
        match ($this->fault) {
            Fault::Dropped => throw new Hangup(),
            Fault::Stall => Stall::whileClientWaits($this->state, $wire),
            Fault::Replaced => $this->overwrite(),
            default => null,
        };
        $sendUpTo($this->length);
    }

    private function shortened(int $length): int
    {
        $kept = file_get_contents($this->state->feed($this->feed), length: intdiv($length * 9, 10));
        $lastLineEnd = strrpos($kept, "\n");

        return $lastLineEnd === false ? strlen($kept) : $lastLineEnd + 1;
    }

    /** In place, so that the open file goes on into the new contents. */
    private function overwrite(): void
    {
        $path = $this->state->feed($this->feed);
        $mtime = fstat($this->file)['mtime'];
        file_put_contents($path, $this->state->get('replacement') ?? file_get_contents($path));
        $this->state->set('replacement', null);
        touch($path, $mtime + 1);
    }
}
