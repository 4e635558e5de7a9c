<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** RSR's feed server: explicit FTPS. */
final class Rsr extends Simulator
{
    public const USERNAME = '54321';
    public const PASSWORD = 'rsr-sandbox-secret';

    /** A key dealer finds it under another name. */
    public const CATALOG = 'rsrinventory-new.txt';
    public const QUANTITIES = 'IM-QTY-CSV.csv';
    public const DELETED = 'rsrdeletedinv.txt';

    /** These are there only once they are published. */
    public const RESTRICTIONS = 'rsr-ship-restrictions.txt';
    public const ATTRIBUTES = 'attributes-all.txt';
    public const DESCRIPTIONS = 'product_sell_descriptions.txt';

    protected const KIND = 'rsr';
    protected const SESSION = RsrSession::class;
    protected const FAULTS = [
        ...Transfer::FAULTS,
        Fault::Growing,
        Fault::Replaced,
        Fault::Missing,
        Fault::Unavailable,
        Fault::Endless,
    ];

    /** A client waits for a younger file to settle. */
    private const SETTLED_SECONDS = 5;

    public function endpoint(): string
    {
        return "ftps://127.0.0.1:{$this->port}";
    }

    /**
     * A `.jpg` is found among the pictures, and any other file among the feeds.
     *
     * @param string|iterable<string> $contents
     * @param ?int $mtime Without it: within the last minute, settled, and later than the file's previous time.
     */
    public function publish(string $file, string|iterable $contents, ?int $mtime = null): void
    {
        $this->write($file, $contents, $mtime ?? $this->nextTime($file));
    }

    /** Publishes the catalog and the quantity file that agrees with it. */
    public function publishAll(RsrCatalog $catalog, ?int $mtime = null): void
    {
        $this->publish(self::CATALOG, $catalog->catalogFile(), $mtime);
        $this->publish(self::QUANTITIES, $catalog->quantityFile(), $mtime);
    }

    /** The next download is torn: the old file's first half, then the rest of this one, which stays published. */
    public function replaceDuringDownload(string $file, string $contents): void
    {
        $this->state->set('replacement', $contents);
        $this->inject(Fault::Replaced, 1, $file);
    }

    public function actAsKeyDealer(bool $keyDealer = true): void
    {
        $this->state->set('key_dealer', $keyDealer);
    }

    private function nextTime(string $file): int
    {
        clearstatcache();
        $previous = is_file($this->state->feed($file)) ? filemtime($this->state->feed($file)) : 0;
        $time = max($previous + 1, time() - 60);
        // A file dated ahead belongs to a test with its own clock, and no wait would settle it.
        if ($previous <= time()) {
            sleep(max(0, $time + self::SETTLED_SECONDS - time()));
        }

        return $time;
    }
}
