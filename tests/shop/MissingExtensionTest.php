<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Plugin;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\Folder;

/** Without a usable extension the owner is told, and the shop goes on selling. */
final class MissingExtensionTest extends SuppliedShopTestCase
{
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

    public function testWithAnotherVersion(): void
    {
        $this->listed();
        // The plugin's own class, as another release would have it.
        $source = file_get_contents(Folder::checkout() . '/php-plugin/src/Plugin.php');
        $this->addPlugin(substr(str_replace(Plugin::VERSION, '99.0.0', $source), strlen('<?php')));

        $this->assertShopRunsWithNotice('the plugin 99.0.0');
        self::assertSame(1, self::$shop->wp('supplyline', 'sync')->exitCode);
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
