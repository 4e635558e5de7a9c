<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\HookLog;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Webhook;

/** Other plugins hear of a sync as they would of a save. */
final class HooksTest extends SuppliedShopTestCase
{
    use HookLog;

    public function testHooksFireOncePerChangedProductWithTheNewValues(): void
    {
        $this->supply(['PRICE' => [], 'STOCK' => [], 'SAME' => []]);
        $this->list();
        $this->listenToHooks();
        $this->pass(180);
        $this->rsrPublishes(['PRICE' => ['cost' => '24.00'], 'STOCK' => ['quantity' => 0], 'SAME' => ['ounces' => 9]]);

        $this->runCron();
        $this->runCron();

        self::assertEqualsCanonicalizing([
            'update_product PRICE 30.00 10',
            'product_set_stock STOCK 25.00 0',
            'product_set_stock_status STOCK 25.00 0',
            'update_product STOCK 25.00 0',
        ], $this->heard());
    }

    public function testANewProductIsAnnouncedAsNewAndNotAsUpdated(): void
    {
        $this->listenToHooks();
        $this->engine()->addStandingRule([]);
        $this->rsrPublishes(['A' => []]);

        $this->runCron();
        $this->runCron();

        self::assertSame(['new_product A 25.00 10'], array_values(preg_grep('/^(new|update)_/', $this->heard())));
    }

    public function testAWebhookIsQueued(): void
    {
        $id = $this->listed();
        // WooCommerce takes an update just after creation for part of the creation.
        wp_update_post(['ID' => $id, 'post_date' => '2020-01-01 00:00:00', 'post_date_gmt' => '2020-01-01 00:00:00']);
        $webhook = new WC_Webhook();
        $webhook->set_props(['topic' => 'product.updated', 'status' => 'active', 'delivery_url' => self::$shop->url]);
        $webhook->save();
        $this->pass(20);
        $this->rsrPublishes(['A' => ['quantity' => 3]]);

        $this->runCron();

        $queued = as_get_scheduled_actions(['hook' => 'woocommerce_deliver_webhook_async']);
        self::assertEquals(
            [['webhook_id' => $webhook->get_id(), 'arg' => $id]],
            array_values(array_map(static fn (object $action) => $action->get_args(), $queued)),
        );
    }

    public function testAHookThatThrowsStopsNeitherOtherProductsNorLaterHooks(): void
    {
        $this->listed('A');
        $this->listed('B');
        $this->listenToHooks();
        $this->addPlugin("add_action('woocommerce_product_set_stock', fn () => throw new Error('Broken plugin'));");
        $this->pass(20);
        $this->rsrPublishes(['A' => ['quantity' => 3], 'B' => ['quantity' => 4]]);

        $this->runCron();

        self::assertStringContainsString('Broken plugin', $this->takePluginLog());
        self::assertSame(0, $this->engine()->status()['outbox']);
        $this->assertShopperSees('B', '25.00', 4);
        self::assertContains('product_set_stock B 25.00 4', $this->heard());
        self::assertContains('update_product A 25.00 3', $this->heard());
    }

    public function testAHookThatEndsPhpForOneProductDoesNotHoldUpTheRest(): void
    {
        $culprit = $this->listed('A');
        $this->listed('B');
        $this->listenToHooks();
        $this->addPlugin("add_action('woocommerce_update_product', fn (\$id) => \$id === {$culprit} && exit, 1);");
        $this->pass(20);
        $this->rsrPublishes(['A' => ['quantity' => 3], 'B' => ['quantity' => 4]]);

        for ($run = 0; $run < 7; $run++) {
            $this->runCron();
            $this->pass(3);
        }

        self::assertContains('update_product B 25.00 4', $this->heard());
        self::assertStringContainsString('given up', implode($this->engine()->status()['problems']));
    }
}
