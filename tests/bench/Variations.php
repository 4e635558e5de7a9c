<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

use RuntimeException;
use Supplyline\Tests\Bench\Baseline\SaveNewStyles;
use Supplyline\Tests\Bench\Ours\Crawl;
use Supplyline\Tests\Bench\Ours\ListProducts;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\MariaDb;

/** 625 styles of 8 colours and 6 sizes become 30,000 variations in an empty shop. */
final class Variations implements Scenario
{
    private const STYLES = 625;
    private const BASELINE_STYLES = 20;
    private const HOOK_SECONDS = 2;

    private PromoStandardsCatalog $catalog;
    private TwinShops $shops;
    /** Holds our tables as the crawl left them, which is far quicker than crawling for each round. */
    private Database $spare;

    public function __construct()
    {
        $this->catalog = PromoStandardsCatalog::grid(self::STYLES, colors: 8, sizes: 6);
        $supplier = (new PromoStandards())->start();
        $supplier->publish($this->catalog);
        $shop = TwinShops::bare()->ours;
        $shop->addSupplier(Feed::SUPPLIER, $supplier->settings(PromoStandards::lacking('media')));
        (new Crawl($shop))->measure();
        $this->spare = MariaDb::shared()->freshDatabase();
        self::copyArchive($shop->database, $this->spare);
    }

    public function rounds(): int
    {
        return 3;
    }

    public function conditions(): string
    {
        return sprintf(
            'no transport, no images; baseline scaled from %d of %d styles, hooks from %d s',
            self::BASELINE_STYLES,
            self::STYLES,
            self::HOOK_SECONDS,
        );
    }

    public function beginRound(int $round): void
    {
        $this->shops = TwinShops::bare();
        self::copyArchive($this->spare, $this->shops->ours->database);
    }

    public function ours(): Work
    {
        return new ListProducts($this->shops->ours, self::HOOK_SECONDS);
    }

    public function baseline(): Work
    {
        $sample = array_slice($this->catalog->styles(), 0, self::BASELINE_STYLES);

        return new SaveNewStyles($this->shops->baseline, $sample, self::STYLES / self::BASELINE_STYLES);
    }

    public function results(): array
    {
        [$ours, $sample] = $this->shops->products();
        if (count($ours) !== count($this->catalog->items) + self::STYLES) {
            throw new RuntimeException(sprintf('We made %d products, which is not all of them.', count($ours)));
        }

        return [array_intersect_key($ours, $sample), $sample];
    }

    private static function copyArchive(Database $from, Database $to): void
    {
        $root = MariaDb::shared()->root($to->name);
        foreach ($from->column("SHOW TABLES LIKE '%supplyline%'") as $table) {
            $root->query("CREATE TABLE IF NOT EXISTS {$table} LIKE {$from->name}.{$table}");
            $root->query("REPLACE INTO {$table} SELECT * FROM {$from->name}.{$table}");
        }
    }
}
