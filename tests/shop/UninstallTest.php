<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Cron\Tick;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\Network;
use Supplyline\Tests\Support\Shop;

/** Each shop is uninstalled by a PHP that has no extension. */
final class UninstallTest extends SuppliedShopTestCase
{
    private const UNINSTALL = ['plugin', 'uninstall', 'supplyline', '--deactivate', '--skip-delete'];

    private const FILL = <<<'PHP'
        Supplyline\Plugin\Connection::engine()->addRule(['markup' => 30]);
        $product = new WC_Product_Simple();
        $product->update_meta_data('_supplyline_quantities', 'ours');
        $product->save();
        $order = wc_create_order();
        $order->update_meta_data('_supplyline_dealer', 'store');
        $order->save();
        $instance = (new WC_Shipping_Zone(0))->add_shipping_method('supplyline');
        update_option("woocommerce_supplyline_{$instance}_settings", ['title' => 'Post']);
        update_option('supplyline_delete_data', 'yes');
        PHP;

    public function testNothingIsDeletedUnlessTheOwnerChoseThat(): void
    {
        $id = $this->listed();
        wp_schedule_event(time(), Tick::HOOK, Tick::HOOK);

        self::$shop->wpWithoutExtension(...self::UNINSTALL)->orFail();

        $this->startNewRequest();
        self::assertFalse(wp_next_scheduled(Tick::HOOK));
        self::assertSame('rsr', $this->listing($id)['supplier']);
    }

    public function testEachSiteOfANetworkHasItsOwnChoiceAndOnlyOurDataGoes(): void
    {
        $shop = Shop::scratch();
        $shop->wp('eval', self::FILL)->orFail();
        $database = $shop->database;
        $database->query('CREATE TABLE wp_supplyline_old_postmeta (id INT)');
        Network::convert($shop, ['keeps', 'deletes']);
        $database->query('CREATE TABLE wp_2_supplyline_rules (id INT)');
        $database->query('CREATE TABLE wp_3_supplyline_rules (id INT)');
        $database->query("INSERT INTO wp_3_options SET option_name = 'supplyline_delete_data', option_value = 'yes'");

        $shop->wpWithoutExtension(...self::UNINSTALL)->orFail();

        self::assertEqualsCanonicalizing(
            array_map(Database::prefixed(...), ['wp_2_supplyline_rules', 'wp_supplyline_old_postmeta']),
            $database->column("SHOW TABLES LIKE '%supplyline%'"),
        );
        self::assertSame([], $database->column(
            "SELECT option_name FROM wp_options WHERE option_name LIKE '%supplyline%'
             UNION SELECT method_id FROM wp_woocommerce_shipping_zone_methods
             UNION SELECT meta_key FROM wp_postmeta WHERE meta_key = '_supplyline_quantities'",
        ));
        $kept = 'echo count(wc_get_products([])), " ", wc_get_orders([])[0]->get_meta("_supplyline_dealer");';
        self::assertSame('1 store', $shop->wpWithoutExtension('eval', $kept)->orFail());
        self::assertStringNotContainsString('Uninstall', $shop->errorLog());
    }
}
