<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Engine;
use Supplyline\Tests\Sandbox\PromoStandards\MediaDesk;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

/** A second RSR account, which gives the ticks their bulk: feeds that keep changing, and pictures to copy. */
final class Wholesaler
{
    public const NAME = 'wholesaler';

    private const ITEMS = 3_000;
    private const CHANGED_PERCENT = 2;

    public readonly Rsr $server;
    private RsrCatalog $catalog;
    private int $listed = 0;
    private int $editions = 0;

    public function __construct(private readonly int $seed)
    {
        $this->server = (new Rsr())->start();
        $this->server->publish(Rsr::DELETED, RsrCatalog::deletedFile('RETIRED'));
        $fields = ['status' => '', 'vendor_approval' => '', 'department' => 14];
        $this->catalog = RsrCatalog::generate(self::ITEMS, $seed, $fields);
    }

    /** Quantities each time, and the catalog each hour. */
    public function publish(int $now): void
    {
        $withCatalog = $this->editions++ % 12 === 0;
        $this->catalog = $this->catalog->changed(self::CHANGED_PERCENT, $this->seed + $this->editions, $withCatalog);
        $this->server->publish(Rsr::QUANTITIES, $this->catalog->quantityFile(), $now - 10);
        if ($withCatalog) {
            $this->server->publish(Rsr::CATALOG, $this->catalog->catalogFile(), $now - 10);
        }
    }

    public function listMore(Engine $engine, int $count): void
    {
        foreach (array_slice($this->catalog->allSkus(), $this->listed, $count) as $sku) {
            $this->server->publish("{$sku}_1.jpg", base64_decode(MediaDesk::PNG));
            $engine->listProducts(['supplier' => self::NAME, 'sku' => $sku]);
            $this->listed++;
        }
    }

    /** @return array<string, int> By SKU, of the listed items. */
    public function quantities(): array
    {
        return array_column(array_slice($this->catalog->items, 0, $this->listed), 'quantity', 'sku');
    }
}
