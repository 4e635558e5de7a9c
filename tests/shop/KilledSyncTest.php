<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\HookLog;
use Supplyline\Tests\Shop\Fixture\ProductRows;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Php;
use Supplyline\Tests\Support\RedisServer;
use Supplyline\Tests\Support\Wait;

/** `kill -9` at any point of a sync leaves the store whole, and the next run heals it. */
final class KilledSyncTest extends SuppliedShopTestCase
{
    use HookLog;

    private const PRODUCTS = 40;
    private const STRETCHES = 8;

    /** Points are counted in statements that the server has run, one in each stretch of the engine's work. */
    public function testKilledInTheEngine(): void
    {
        $this->stockTheShop();
        $dice = new Dice('kill');
        $this->publishRound(1);
        $start = self::statements();
        $this->engine()->sync(['force' => true]);
        $stretch = intdiv(self::statements() - $start, self::STRETCHES);
        $this->assertHealed(1);

        $killed = 0;
        for ($round = 2; $round < 2 + self::STRETCHES; $round++) {
            $this->publishRound($round);
            $point = self::statements() + $stretch * ($round - 2) + $dice->between(1, $stretch);
            $sync = Php::start(
                '(new Supplyline\Engine($input))->sync(["force" => true]);',
                self::$shop->database->settings(['key' => wp_salt('secure_auth')]),
            );
            while (self::statements() < $point && $sync->isRunning()) {
                continue;
            }
            $sync->signal(SIGKILL);
            $killed += (int) ($sync->wait()->exitCode === 128 + SIGKILL);

            $this->assertWhole($round);
            $this->assertHealed($round);
        }
        self::assertGreaterThan(0, $killed);
    }

    /**
     * @testWith ["clean_post_cache", 1]
     *           ["woocommerce_update_product", 17]
     *           ["pre_set_transient_product_query-transient-version", 1]
     */
    public function testKilledInThePlugin(string $hook, int $call): void
    {
        $this->stockTheShop();
        $this->publishRound(1);

        $killed = self::$shop->wp('eval', "
            \$calls = 0;
            add_action('{$hook}', function () use (&\$calls) {
                ++\$calls === {$call} && posix_kill(getmypid(), SIGKILL);
            });
            do_action('supplyline_tick');");

        self::assertSame(128 + SIGKILL, $killed->exitCode);
        $this->assertWhole(1);
        $this->assertHealed(1);
    }

    private function stockTheShop(): void
    {
        $this->useObjectCache(RedisServer::shared());
        $this->listenToHooks();
        $this->supply(RsrCatalog::of(...array_fill(0, self::PRODUCTS, ['quantity' => 0])));
        $this->list();
        self::$shop->storeApi('products', ['per_page' => 100]);
    }

    /** Every product changes price, and goes in or out of stock. */
    private function publishRound(int $round): void
    {
        $this->forgetHooks();
        $this->pass(20);
        $fields = ['cost' => (string) (20 + $round), 'quantity' => self::stock($round)];
        $this->rsrPublishes(array_fill_keys($this->catalog->allSkus(), $fields));
    }

    private function assertWhole(int $round): void
    {
        // Until the server has noticed the death, it still holds that connection's locks.
        $connections = "SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE USER = '" . MariaDb::USER . "'";
        Wait::until(static fn () => $GLOBALS['wpdb']->get_var($connections) === '1', 'the connections to close');
        foreach ($this->engine()->listings()['rows'] as ['product_id' => $id]) {
            ['meta' => $meta, 'lookup' => $lookup, 'terms' => $terms] = ProductRows::of($id);
            [[$price], [$stock]] = [$meta['_price'], $meta['_stock']];
            self::assertContainsEquals($price, [self::price($round - 1), self::price($round)]);
            self::assertContainsEquals($stock, [self::stock($round - 1), self::stock($round)]);
            $status = $stock > 0 ? 'instock' : 'outofstock';
            self::assertEquals([[$price], [$status]], [$meta['_regular_price'], $meta['_stock_status']]);
            self::assertEquals([$price, $stock], [$lookup['min_price'], $lookup['stock_quantity']]);
            self::assertSame($stock <= 0, in_array('outofstock', array_column($terms, 'slug'), true));
        }
    }

    private function assertHealed(int $round): void
    {
        $this->pass(180);
        $this->rsrPublishes();
        $this->runCron();

        [$price, $stock, $heard] = [self::price($round), self::stock($round), $this->heard()];
        $served = self::$shop->storeApi('products', ['per_page' => 100]);
        self::assertCount(self::PRODUCTS, $served);
        foreach ($served as $product) {
            self::assertEquals([$price * 100, $stock > 0], [$product['prices']['price'], $product['is_in_stock']]);
            self::assertContains("update_product {$product['sku']} {$price} {$stock}", $heard);
        }
        $status = $this->engine()->status();
        self::assertSame([0, 0, []], [$status['dirty'], $status['outbox'], $status['problems']]);
    }

    private static function price(int $round): string
    {
        return sprintf('%.2F', (20 + $round) * 1.25);
    }

    private static function stock(int $round): int
    {
        return $round % 2 * 7;
    }

    private static function statements(): int
    {
        $names = "'Com_select', 'Com_insert', 'Com_update', 'Com_delete', 'Com_load', 'Com_commit'";

        return array_sum($GLOBALS['wpdb']->get_col("SHOW GLOBAL STATUS WHERE Variable_name IN ({$names})", 1));
    }
}
