<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use Supplyline\Tests\Sandbox\Catalog;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

/** A simulator with a catalog of the real one's size, which both sides fetch from. */
final class Supplier
{
    private const CHANGED_PERCENT = 2;

    public Catalog $catalog;
    private Rsr|Lipseys $simulator;

    /** @param array $fields Given to every item. */
    public function __construct(public readonly Feed $feed, array $fields = [])
    {
        [$this->simulator, $this->catalog] = $feed === Feed::LipseysCatalog
            ? [new Lipseys(), LipseysCatalog::generate(18_500, fields: $fields)]
            : [new Rsr(), RsrCatalog::generate(30_000, fields: $fields)];
        $this->simulator->start();
        array_map($this->publish(...), $feed->withItsCatalog());
    }

    /** Without allocated items, whose changes would not reach a shop. */
    public static function forShops(Feed $feed, array $fields = []): self
    {
        return new self($feed, ['status' => ''] + $fields);
    }

    public function account(): array
    {
        return $this->simulator->settings();
    }

    public function change(int $round): void
    {
        $this->catalog = $this->catalog->changed(self::CHANGED_PERCENT, $round, $this->feed !== Feed::RsrQuantity);
        $this->publish($this->feed);
    }

    private function publish(Feed $feed): void
    {
        match ($feed) {
            Feed::RsrCatalog => $this->simulator->publish(Rsr::CATALOG, $this->catalog->catalogFile()),
            Feed::RsrQuantity => $this->simulator->publish(Rsr::QUANTITIES, $this->catalog->quantityFile()),
            Feed::LipseysCatalog => $this->simulator->publishCatalog($this->catalog->catalogItems()),
        };
    }
}
