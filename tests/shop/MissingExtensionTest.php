<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Plugin;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\Folder;

/** Without a usable extension the owner is told, and the shop goes on selling. */
final class MissingExtensionTest extends SuppliedShopTestCase
{
    use Uploads;

    protected function tearDown(): void
    {
        isset(self::$shop) && self::$shop->server->start();
    }

    public function testWithNoExtension(): void
    {
        $this->listed();
        self::$shop->server->start(withExtension: false);

        $this->assertShopRunsWithNotice('extension is not loaded');
        $status = self::$shop->wpWithoutExtension('supplyline', 'status');
        self::assertSame(1, $status->exitCode);
        self::assertStringContainsString('extension is not loaded', $status->stderr);
    }

    public function testThePluginAloneRefusesWhatARuleCouldCoverAndSellsTheRest(): void
    {
        $this->supply([
            'PLAIN' => [],
            'GUN' => ['department' => 1],
            'UPPER' => ['department' => 41],
            'AMMO' => ['department' => 18],
            'LIMITED' => ['restricted_states' => ['CA']],
            'BRANDED' => ['brand' => 'Birch'],
        ]);
        $this->list();
        $used = wp_insert_term('Used', 'product_cat')['term_id'];
        $pistols = wp_insert_term('Used pistols', 'product_cat', ['parent' => $used])['term_id'];
        $this->engine()->addShippingRule(['effect' => 'dealer', 'category' => 'Used']);
        $this->engine()->addShippingRule(['effect' => 'age', 'age' => 21, 'brand' => 'Birch']);
        $this->engine()->addShippingRule(['effect' => 'block', 'states' => 'HI']);
        $this->ownProduct(['sku' => 'USED', 'regular_price' => '300', 'category_ids' => [$pistols]]);
        $this->supply(['RIFLE' => ['department' => 5], 'CARBINE' => ['department' => 5]]);
        $own = ['rifle', Goods::upc('CARBINE')];
        array_map(fn (string $sku) => $this->ownProduct(['sku' => $sku, 'regular_price' => '300']), $own);
        $this->ownProduct(['sku' => 'MUG', 'regular_price' => '9', 'global_unique_id' => Goods::upc('MUG')]);
        $this->connect('stores', ['kind' => 'stores']);
        $this->storesReport(['Main', 'MUG', 1]);
        $this->loseExtension();

        foreach (['GUN', 'UPPER', 'AMMO', 'LIMITED', 'BRANDED', 'USED', ...$own] as $sku) {
            self::assertStringContainsString('cannot sell it just now', $this->refusal($sku) ?? 'sold', $sku);
        }
        self::assertSame([null, null], [$this->refusal('PLAIN', 1, 'classic'), $this->refusal('MUG')]);
        $this->runCron();
        self::assertCount(1, preg_grep('/extension is missing/', array_column(self::$shop->mail(), 'subject')));
    }

    public function testOnlyTheShelfIsSoldOnceSupplierStockIsStale(): void
    {
        $this->engine()->countShelf($this->listed(), 2);
        $this->sync();
        $this->loseExtension();
        $this->pass(3 * 60);
        self::assertNotNull($this->refusal('A', 3));
        self::assertNull($this->refusal('A', 2));
        self::assertNotNull($this->refusal('A', 1, 'classic'));
    }

    public function testWithAnotherVersion(): void
    {
        $this->listed();
        // The plugin's own class, as another release would have it.
        $source = file_get_contents(Folder::checkout() . '/php-plugin/src/Plugin.php');
        $this->addPlugin(substr(str_replace(Plugin::VERSION, '99.0.0', $source), strlen('<?php')));

        $this->assertShopRunsWithNotice('the plugin 99.0.0');
        self::assertSame(1, self::$shop->wp('supplyline', 'sync')->exitCode);
    }

    private function loseExtension(): void
    {
        Shopper::openCheckout();
        self::$shop->server->start(withExtension: false);
    }

    private function refusal(string $sku, int $quantity = 1, string $form = 'block'): ?string
    {
        return (new Shopper(self::$shop))->$form($this->product($sku)->get_id(), $quantity);
    }

    private function assertShopRunsWithNotice(string $notice): void
    {
        $this->pass(20);
        $this->rsrPublishes(['A' => ['quantity' => 20]]);
        $this->runCron();
        $this->assertShopperSees('A', '25.00', 10);
        $browser = new Browser(self::$shop);
        $notices = $browser->open('/wp-admin/plugins.php')->evaluate("string(//p[strong = 'Supplyline:'])");
        self::assertStringContainsString($notice, $notices);

        update_option('woocommerce_cod_settings', ['enabled' => 'yes']);
        $id = $this->product('A')->get_id();
        $this->addPlugin("add_filter('woocommerce_store_api_disable_nonce_check', '__return_true');");
        $browser->post('/wp-json/wc/store/v1/cart/add-item', ['id' => $id, 'quantity' => 3])->json();
        $browser->post('/wp-json/wc/store/v1/checkout', ['payment_method' => 'cod', 'billing_address' => [
            'first_name' => 'Pat',
            'last_name' => 'Buyer',
            'address_1' => '1 Main St',
            'city' => 'Austin',
            'state' => 'TX',
            'postcode' => '78701',
            'country' => 'US',
            'email' => 'buyer@example.com',
        ]])->json();
        $this->assertSells('A', '25.00', 7);

        $this->sync();
        $this->assertSells('A', '25.00', 17);
    }
}
