<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Styles;

use Supplyline\Tests\Extension\Orders\OrderTestCase;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;

/** A PromoStandards account called `promo`. By default it has 100 of each TEE, in navy and red, M and L, at 5.00. */
abstract class StyleTestCase extends OrderTestCase
{
    protected const DAY = 24 * self::HOUR;

    protected static PromoStandards $promo;

    protected function setUp(): void
    {
        self::$promo ??= (new PromoStandards())->start();
        self::$promo->reset();
        parent::setUp();
    }

    protected function addPromo(?PromoStandardsCatalog $catalog = null, array $settings = []): void
    {
        self::$promo->publish($catalog ?? PromoStandardsCatalog::style('TEE'));
        $atOnce = ['ordering' => 'automatic', 'order_delay' => 0];
        $this->engine->addSupplier('promo', self::$promo->settings($settings + $atOnce));
    }

    protected function openPromo(?PromoStandardsCatalog $catalog = null, array $settings = []): void
    {
        $this->addPromo($catalog, $settings);
        self::assertTrue($this->engine->sync()['done']);
    }

    protected function save(array $units, array $fields = [], string $price = '30.00'): void
    {
        $lines = [];
        foreach ($units as $sku => $quantity) {
            $lines[] = ['id' => count($lines) + 1, 'supplier' => 'promo'] + compact('sku', 'quantity', 'price');
        }
        $this->engine->saveOrder($fields + ['id' => 1, 'address' => self::ADDRESS, 'lines' => $lines]);
    }

    protected function sleep(int $minutes): void
    {
        parent::sleep($minutes);
        self::$promo->clock()->set($this->now);
    }

    /** @return list<string> The calls that `$work` makes, each with its style if it has one, sorted. */
    protected static function callsDuring(callable $work): array
    {
        $before = count(self::$promo->requests());
        $work();
        $name = static fn (array $request) => trim("{$request['call']} {$request['style']}");
        $calls = array_map($name, array_slice(self::$promo->requests(), $before));
        sort($calls);

        return $calls;
    }
}
