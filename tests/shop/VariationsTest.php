<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use DOMDocument;
use DOMXPath;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\HookLog;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\RedisServer;

/** Listed variations and their parents, through syncs, sales and the owner's edits. */
final class VariationsTest extends SuppliedShopTestCase
{
    use Commands;
    use HookLog;
    use Styles;

    /**
     * @testWith [false]
     *           [true]
     */
    public function testOneRestockedVariationBringsItsParentBack(bool $withRedis): void
    {
        $this->useObjectCache($withRedis ? RedisServer::shared() : null);
        update_option('woocommerce_hide_out_of_stock_items', 'yes');
        $id = $this->listedStyle();
        $shown = fn () => [
            count(self::$shop->storeApi('products')),
            (int) get_term_meta($this->product('TEE')->get_category_ids()[0], 'product_count_product_cat', true),
        ];
        $this->assertShopperSeesRange('TEE', '6.25', '6.25');

        $this->supplyStyles($this->styles->restyled('TEE', ['quantity' => 0]));
        self::assertSame([0, 0], $shown());

        $this->supplyStyles(['TEE-RED-L' => ['quantity' => 3, 'cost' => '6.00']]);
        self::assertSame([1, 1], $shown());
        $this->assertShopperSeesRange('TEE', '7.50', '7.50');
        self::assertSame(['7.50'], get_post_meta($id, '_price'));
    }

    public function testOtherPluginsHearOfVariationsAndThenOfTheirParent(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', ['Navy']));
        $this->listenToHooks();
        $this->succeeds('listing add --all');
        $this->runCron();
        self::assertSame(
            [
                'new_product TEE 6.25 ',
                'new_product_variation TEE-NAVY-M 6.25 100',
                'new_product_variation TEE-NAVY-L 6.25 100',
            ],
            array_values(preg_grep('/^(new|update)/', $this->heard())),
        );

        $this->forgetHooks();
        $this->succeeds("listing shelf {$this->product('TEE-NAVY-L')->get_id()} 2");
        $this->runCron();

        self::assertSame(
            [
                'variation_set_stock TEE-NAVY-L 6.25 102',
                'update_product_variation TEE-NAVY-L 6.25 102',
                'update_product TEE 6.25 ',
            ],
            $this->heard(),
        );
    }

    public function testAParentThatIsInUseIsPassedByAndCatchesUp(): void
    {
        $id = $this->listedStyle();
        $this->engine()->addRule(['markup' => '100']);
        $GLOBALS['wpdb']->query('START TRANSACTION');
        $GLOBALS['wpdb']->query("SELECT * FROM {$GLOBALS['wpdb']->posts} WHERE ID = {$id} FOR UPDATE");

        self::assertSame(4, $this->engine()->publish()['written']);

        $GLOBALS['wpdb']->query('COMMIT');
        $this->deliver();
        self::assertSame(['6.25'], get_post_meta($id, '_price'));
        $this->publish();
        self::assertSame(['10.00'], get_post_meta($id, '_price'));
    }

    /**
     * @testWith ["classic"]
     *           ["block"]
     */
    public function testASoldVariationStaysSold(string $form): void
    {
        Shopper::openCheckout();
        $this->listedStyle();
        $id = $this->product('TEE-RED-L')->get_id();

        self::assertNull((new Shopper(self::$shop))->{$form}($id, 3));
        $this->supplyStyles(['TEE-RED-L' => ['quantity' => 90]]);

        $this->assertSells('TEE-RED-L', '6.25', 87);
        $this->assertSells('TEE-RED-M', '6.25', 100);
        self::assertSame(3, $this->listing($id)['held']);
    }

    public function testAParentStandsForAllItsVariations(): void
    {
        $id = $this->listedStyle();
        $this->engine()->addRule(['product' => $this->product('TEE-RED-L')->get_id(), 'markup' => '200']);
        $this->succeeds("rule add --product={$id} --markup=100");
        $this->publish();
        $this->assertShopperSeesRange('TEE', '10.00', '15.00');

        $this->succeeds("listing lock {$id}");
        $this->supplyStyles($this->styles->restyled('TEE', ['cost' => '6.00']));
        $this->assertShopperSeesRange('TEE', '10.00', '15.00');
        self::assertSame(array_fill(0, 4, ['parent_id' => $id]), $this->rows("listing list {$id} --fields=parent_id"));
        $this->assertRefused("listing shelf {$id} 3", 'name one of its variations');

        $this->succeeds("listing remove {$id}");
        $this->supplyStyles($this->styles->withStyle('TEE', ['Gold']));
        $this->assertShopperSeesRange('TEE', '10.00', '15.00', inStock: false);
        self::assertSame([4, []], [count($this->variationSkus('TEE')), $this->engine()->listings()['rows']]);
    }

    public static function edits(): array
    {
        return [
            'the text' => [[], '7.50', 40, false],
            'the price' => [['variable_regular_price' => '44'], '44.00', 40, true],
            'two more in stock' => [['variable_stock' => '102'], '7.50', 42, false],
        ];
    }

    /** @dataProvider edits */
    public function testAnOldVariationsPanelSavesOnlyWhatTheOwnerChanged(
        array $typed,
        string $price,
        int $stock,
        bool $locked,
    ): void {
        $parent = $this->listedStyle();
        $id = $this->product('TEE-RED-L')->get_id();
        $owner = new Browser(self::$shop);
        $fields = $this->variationsPanel($owner, $parent);
        $this->supplyStyles($this->styles->restyled('TEE', ['cost' => '6.00', 'quantity' => 40]));

        foreach ($typed + ['variable_description' => 'Mine'] as $field => $value) {
            $fields[$field][array_search($id, $fields['variable_post_id'])] = $value;
        }
        self::assertSame('', $owner->post('/wp-admin/admin-ajax.php', $fields)->body);
        $this->supplyStyles();

        self::assertSame('Mine', $this->product('TEE-RED-L')->get_description());
        $this->assertSells('TEE-RED-L', $price, $stock);
        $this->assertSells('TEE-RED-M', '7.50', 40);
        $lockedRows = $this->engine()->listings(['locked' => true])['rows'];
        self::assertSame($locked ? [$id] : [], array_column($lockedRows, 'product_id'));
        $this->assertShopperSeesRange('TEE', '7.50', $price);
    }

    public function testAVariationIsAGapOnlyWhileShoppersCannotBuyIt(): void
    {
        $id = $this->listedStyle();
        $gaps = fn () => array_column($this->engine()->stockGaps('promo')['gaps'], 'why', 'sku');
        self::assertSame([], $gaps());

        $this->edit('TEE-RED-L', ['status' => 'private']);
        self::assertSame(['TEE-RED-L' => 'private'], $gaps());

        wp_update_post(['ID' => $id, 'post_status' => 'draft']);
        self::assertSame(array_fill(0, 4, 'draft'), array_values($gaps()));
    }

    /** What the panel's script would post. */
    private function variationsPanel(Browser $owner, int $id): array
    {
        $form = $owner->get("/wp-admin/post.php?post={$id}&action=edit")->body;
        preg_match_all('/"(load|save)_variations_nonce":"(\w+)"/', $form, $found);
        $request = static fn (string $verb) => [
            'action' => "woocommerce_{$verb}_variations",
            'security' => array_combine($found[1], $found[2])[$verb],
            'product_id' => $id,
        ];
        $panel = new DOMDocument();
        $rows = $owner->post('/wp-admin/admin-ajax.php', $request('load'))->body;
        $panel->loadHTML("<div id='panel'>{$rows}</div>", LIBXML_NOERROR | LIBXML_NOWARNING);

        return $request('save') + Browser::fields(new DOMXPath($panel), 'panel');
    }
}
