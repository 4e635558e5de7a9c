<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Engine;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\MariaDb;
use Supplyline\Tests\Support\Releases;
use Supplyline\Tests\Support\ShopTestCase;
use WC_Product;
use WC_Product_Simple;

/**
 * A shop with simulated suppliers and a stopped clock.
 *
 * A plain item costs 20.00, so it sells at 25.00 over a floor of 20.91, and the supplier has 10.
 */
abstract class SuppliedShopTestCase extends ShopTestCase
{
    /** The engine's time. PHP's own clock runs on. */
    protected int $now;
    /** What RSR last published. */
    protected RsrCatalog $catalog;
    private static ?Rsr $rsr = null;
    private static ?Lipseys $lipseys = null;

    protected function setUp(): void
    {
        parent::setUp();
        self::$rsr?->reset();
        self::$lipseys?->reset();
        array_map(unlink(...), [...glob(self::$shop->content('mu-plugins/test-*')), ...self::logFiles()]);
        $this->catalog = RsrCatalog::of();
        $this->now = static::startTime();
        $this->pass(0);
        add_filter('wp_insert_post_data', [self::class, 'neverScheduled']);
    }

    /** The database's clock runs ahead of PHP's, so WordPress would take a new product for a scheduled one. */
    public static function neverScheduled(array $post): array
    {
        return $post['post_status'] === 'future' ? ['post_status' => 'publish'] + $post : $post;
    }

    protected function assertPostConditions(): void
    {
        // The download cache has our name in its path, but what is logged from there is not ours.
        $logged = explode("\n", str_replace(Releases::path(''), '', self::$shop->errorLog()));
        self::assertSame([], preg_grep('~php-plugin|Supplyline|supplyline[_/]~', $logged));
        self::assertSame('', $this->takePluginLog());
    }

    protected static function startTime(): int
    {
        return time();
    }

    protected static function rsr(): Rsr
    {
        return self::$rsr ??= (new Rsr())->start();
    }

    protected static function lipseys(): Lipseys
    {
        return self::$lipseys ??= (new Lipseys())->start();
    }

    protected function engine(): Engine
    {
        return Connection::engine();
    }

    protected function pass(int $minutes): void
    {
        $this->now += $minutes * 60;
        MariaDb::shared()->setClock($this->now);
        $GLOBALS['wpdb']->query("SET timestamp = {$this->now}");
    }

    /**
     * A minute on, RSR publishes these changes to its catalog. The account is connected if it is not yet.
     *
     * @param RsrCatalog|array<string, array> $changes A whole catalog, or the fields that differ by SKU.
     */
    protected function rsrPublishes(RsrCatalog|array $changes = []): void
    {
        if ($changes instanceof RsrCatalog) {
            [$this->catalog, $changes] = [$changes, []];
        }
        foreach ($changes as $sku => $fields) {
            $this->catalog = $this->catalog->with($sku, $fields);
        }
        $this->pass(1);
        self::rsr()->publishAll($this->catalog, $this->now - 10);
        self::rsr()->publish(Rsr::DELETED, RsrCatalog::deletedFile('GONE'), $this->now - 10);
        $this->connect('rsr', self::rsr()->settings());
    }

    protected function lipseysPublishes(array ...$items): void
    {
        self::lipseys()->publishAll(LipseysCatalog::of(...$items), $this->now + 3600);
        $this->connect('lipseys', self::lipseys()->settings());
    }

    protected function connect(string $supplier, array $settings): void
    {
        if (!in_array($supplier, array_column($this->engine()->suppliers(), 'name'), true)) {
            $this->engine()->addSupplier($supplier, $settings);
        }
    }

    /** Fetches every feed, none of which may fail, and does what the plugin then does. */
    protected function sync(): void
    {
        $report = $this->engine()->sync(['force' => true]);
        self::assertSame([], array_filter(array_column($report['feeds'], 'message')));
        $this->deliver();
    }

    /** RSR publishes, and the shop syncs. */
    protected function supply(RsrCatalog|array $changes = []): void
    {
        $this->rsrPublishes($changes);
        $this->sync();
    }

    /** Writes what is waiting, without fetching. */
    protected function publish(): void
    {
        $this->engine()->publish();
        $this->deliver();
    }

    /** As `Engine::listProducts()`, and then what the plugin does. */
    protected function list(array $options = []): array
    {
        $report = $this->engine()->listProducts($options);
        $this->publish();

        return $report;
    }

    /** Supplies and lists one item, and returns its product's id. */
    protected function listed(string $sku = 'A', array $fields = []): int
    {
        $this->supply([$sku => $fields]);
        $this->list(['sku' => $sku]);

        return $this->product($sku)->get_id();
    }

    /** A product that the owner made. */
    protected function ownProduct(array $props): int
    {
        $product = new WC_Product_Simple();
        $product->set_props($props + ['name' => 'Our own', 'regular_price' => '30.00']);

        return $product->save();
    }

    protected function product(string $sku): WC_Product
    {
        $this->startNewRequest();

        return wc_get_product(wc_get_product_id_by_sku($sku)) ?: self::fail("No product has the SKU {$sku}.");
    }

    /** Saves as the owner, or another plugin, would. */
    protected function edit(string $sku, array $props): void
    {
        $product = $this->product($sku);
        $product->set_props($props);
        $product->save();
    }

    /** @return list<string> Of every product outside the trash. */
    protected function skus(): array
    {
        $this->startNewRequest();
        $skus = array_map(static fn (WC_Product $product) => $product->get_sku(), wc_get_products(['limit' => -1]));
        sort($skus);

        return $skus;
    }

    protected function listing(int $id): ?array
    {
        return $this->engine()->listings(['products' => [$id]])['rows'][0] ?? null;
    }

    protected function assertSells(string $sku, string $price, int $stock, string $message = ''): void
    {
        $product = $this->product($sku);
        self::assertSame(
            [$price, $stock, $stock > 0],
            [wc_format_decimal($product->get_price(), 2), $product->get_stock_quantity(), $product->is_in_stock()],
            $message,
        );
    }

    /** The same, asked of the Store API under PHP-FPM. */
    protected function assertShopperSees(string $sku, string $price, int $stock): void
    {
        $product = self::$shop->product($sku) ?? self::fail("A shopper cannot find {$sku}.");
        $units = $product['is_in_stock'] ? $product['add_to_cart']['maximum'] : 0;
        self::assertSame([$price, $stock], [Goods::dollars((int) $product['prices']['price']), $units], $sku);
    }

    protected function pageOf(string $sku): string
    {
        $page = self::$shop->get(wp_make_link_relative($this->product($sku)->get_permalink()));
        self::assertSame(200, $page->status);

        return $page->body;
    }

    /** @return list<array{to: string, subject: string, message: string}> */
    protected function alerts(): array
    {
        $isOurs = static fn (array $mail) => str_contains($mail['subject'], 'Supplyline:');

        return array_values(array_filter(self::$shop->mail(), $isOurs));
    }

    /** Runs in PHP-FPM and WP-CLI, but not in this process, until the test ends. */
    protected function addPlugin(string $code): void
    {
        file_put_contents(self::$shop->content('mu-plugins/test-' . uniqid() . '.php'), "<?php {$code}");
    }

    /** What the plugin has written to WooCommerce's log. Anything that a test leaves there fails it. */
    protected function takePluginLog(): string
    {
        $log = implode(array_map(file_get_contents(...), self::logFiles()));
        array_map(unlink(...), self::logFiles());

        return $log;
    }

    protected function deliver(): void
    {
        Outbox::deliver($this->engine(), INF);
        $this->startNewRequest();
    }

    private static function logFiles(): array
    {
        return glob(self::$shop->content('uploads/wc-logs/supplyline-*'));
    }
}
