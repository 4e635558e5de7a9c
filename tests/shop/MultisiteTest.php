<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use PHPUnit\Framework\TestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Network;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Releases;

/** One network, used by each test in turn. Both its shops call their supplier `rsr`, and list its item `A`. */
final class MultisiteTest extends TestCase
{
    private const MAIN = 1;
    private const SECOND = 2;
    private const TICK = ['cron', 'event', 'run', 'supplyline_tick'];

    private static Network $network;
    /** @var array<int, Rsr> By site. */
    private static array $rsr;

    public static function setUpBeforeClass(): void
    {
        if (!Releases::areAvailable()) {
            self::markTestSkipped(Releases::MISSING . '.');
        }
        MariaDb::shared()->resetGlobals();
        self::$network = new Network();
        foreach ([self::MAIN => 20, self::SECOND => 40] as $site => $cost) {
            $rsr = self::$rsr[$site] = (new Rsr())->start();
            $rsr->publishAll(RsrCatalog::of(['sku' => 'A', 'cost' => "{$cost}.00"]), time() - 10);
            $rsr->publish(Rsr::DELETED, RsrCatalog::deletedFile('GONE'), time() - 10);
            $settings = var_export($rsr->settings(), true);
            self::$network->run($site, "\$engine()->addSupplier('rsr', {$settings});");
        }
    }

    public function testOneSitesSyncHoldsUpNoOtherAndEachSellsItsOwnSuppliersGoods(): void
    {
        self::$rsr[self::MAIN]->inject(Fault::Stall, 1);
        $stalled = new Process(self::$network->command(self::MAIN, ...self::TICK));
        self::$rsr[self::MAIN]->awaitStall();
        Process::run(self::$network->command(self::SECOND, ...self::TICK))->orFail();
        self::assertSame([0, 1], self::counts('offers'));
        self::$rsr[self::MAIN]->clearFaults();
        $stalled->wait()->orFail();

        $prices = self::$network->run(self::MAIN, <<<'PHP'
            foreach ([1, 2] as $site) {
                switch_to_blog($site);
                $engine()->listProducts(['sku' => 'A']);
                Supplyline\Plugin\Outbox\Outbox::deliver($engine(), INF);
                $prices[] = (float) $product()->get_price();
            }
            return $prices;
            PHP);

        self::assertEquals([25, 50], $prices);
    }

    /** @depends testOneSitesSyncHoldsUpNoOtherAndEachSellsItsOwnSuppliersGoods */
    public function testAnEditIsReportedToTheSiteWhereItWasMade(): void
    {
        self::emptyInboxes();

        self::$network->run(self::MAIN, <<<'PHP'
            switch_to_blog(2);
            update_post_meta($product()->get_id(), '_regular_price', '60');
            restore_current_blog();
            PHP);

        self::assertSame([0, 1], self::counts('inbox'));
    }

    /** @depends testOneSitesSyncHoldsUpNoOtherAndEachSellsItsOwnSuppliersGoods */
    public function testASaleStaysWithItsSiteWhileAnotherPluginCopiesItsStockElsewhere(): void
    {
        self::emptyInboxes();

        self::$network->run(self::SECOND, <<<'PHP'
            add_action('woocommerce_product_set_stock', $copy = function () use (&$copy, $product) {
                remove_action('woocommerce_product_set_stock', $copy);
                switch_to_blog(1);
                wc_update_product_stock($product(), 9);
                restore_current_blog();
            });
            $order = wc_create_order();
            $order->add_product($product());
            $order->save();
            wc_get_order($order->get_id())->payment_complete();
            PHP);

        self::assertGreaterThan(0, self::counts('inbox')[0]);
        self::assertSame([0, 2], self::counts('inbox WHERE event IS NOT NULL'));
        self::$network->run(self::MAIN, <<<'PHP'
            foreach ([1, 2] as $site) {
                switch_to_blog($site);
                $engine()->publish();
                $engine()->dispatch();
            }
            PHP);
        self::assertSame([[0, 1], [0, 1]], [self::counts('holds'), self::counts('purchases')]);
    }

    public function testConfiguredCredentialsAndNoticesAreForOneSite(): void
    {
        $found = self::$network->run(self::MAIN, <<<'PHP'
            use Supplyline\Plugin\Admin\{Flash, Ui\Html};

            define('SUPPLYLINE_CREDENTIALS', ['first' => ['password' => 'one']]);
            define('SUPPLYLINE_CREDENTIALS_2', ['second' => ['password' => 'two']]);
            wp_set_current_user(1);
            Flash::keep(Html::trusted('Saved'));
            foreach ([2, 1] as $site) {
                switch_to_blog($site);
                foreach (['first', 'second'] as $name) {
                    $engine()->addSupplier($name, ['kind' => 'rsr', 'enabled' => false]);
                }
                $canLogIn = array_filter($engine()->suppliers(), fn (array $account) => $account['secrets'] !== []);
                $names = array_diff(array_column($canLogIn, 'name'), ['rsr']);
                $found[$site] = [...$names, (string) Flash::take()];
            }
            return $found;
            PHP);

        self::assertEquals([self::MAIN => ['first', 'Saved'], self::SECOND => ['second', '']], $found);
    }

    public function testDeletingASiteDropsItsTablesAndNoOthers(): void
    {
        $tables = static fn () => self::$network->database->column("SHOW TABLES LIKE '%supplyline%'");
        $before = $tables();
        self::$network->run(self::MAIN, <<<'PHP'
            switch_to_blog(wp_insert_site(['domain' => DOMAIN_CURRENT_SITE, 'path' => '/third/']));
            $engine();
            PHP);
        self::assertGreaterThan(count($before), count($tables()));

        self::$network->run(self::MAIN, 'wp_delete_site(3);');

        self::assertSame($before, $tables());
    }

    public function testDeactivatingForTheNetworkUnschedulesEverySite(): void
    {
        $select = "SELECT option_name FROM wp_options WHERE option_value LIKE '%supplyline_tick%'
            UNION ALL SELECT option_name FROM wp_2_options WHERE option_value LIKE '%supplyline_tick%'";
        self::assertSame(['cron', 'cron'], self::$network->database->column($select));

        Process::run(self::$network->command(self::MAIN, 'plugin', 'deactivate', 'supplyline', '--network'))->orFail();

        self::assertSame([], self::$network->database->column($select));
    }

    /** @return list<int> The rows that each site has in one of our tables. */
    private static function counts(string $table): array
    {
        return array_map(intval(...), self::$network->database->column(
            "SELECT COUNT(*) FROM wp_supplyline_{$table} UNION ALL SELECT COUNT(*) FROM wp_2_supplyline_{$table}",
        ));
    }

    private static function emptyInboxes(): void
    {
        self::$network->database->query('DELETE FROM wp_supplyline_inbox');
        self::$network->database->query('DELETE FROM wp_2_supplyline_inbox');
    }
}
