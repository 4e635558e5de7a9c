<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Checkout\Terms;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Admin_Duplicate_Product;

/** A part that sells at 6.25 from its minimum of 12, at 5.00 from 36 and at 3.75 from 72. */
final class QuantitiesTest extends SuppliedShopTestCase
{
    use Styles;

    private const TERMS = ['minimum' => 12, 'breaks' => [36 => '4.00', 72 => '3.00']];
    private const REFUSAL = 'The minimum order for "Alder Tee TEE - Red, L" is 12.';

    private int $id;
    private Shopper $shopper;

    protected function setUp(): void
    {
        parent::setUp();
        Shopper::openCheckout();
        $this->listedStyle(self::TERMS);
        $this->id = $this->product('TEE-RED-L')->get_id();
        $this->shopper = new Shopper(self::$shop);
    }

    /**
     * @testWith ["classic"]
     *           ["block"]
     */
    public function testAnOrderIsChargedAtTheBreakThatItReaches(string $form): void
    {
        self::assertNull($this->shopper->{$form}($this->id, 40));

        self::assertSame(200.0, wc_get_orders(['status' => 'processing'])[0]->get_subtotal());
        $this->publish();
        $this->assertSells('TEE-RED-L', '6.25', 60);
        self::assertFalse($this->listing($this->id)['price_locked']);
    }

    public function testThePriceFollowsTheQuantityBothWays(): void
    {
        self::assertSame(['625', '500', '375', '500', '625'], $this->centsEach(35, 36, 72, 71, 12));
    }

    public function testAnAddOnStaysOnTopOfEveryBreak(): void
    {
        $this->addPlugin('add_filter("woocommerce_get_cart_item_from_session",
            fn ($line) => $line["data"]->set_price($line["data"]->get_price("edit") + 2) ?? $line);');

        self::assertSame(['825', '700', '575', '825'], $this->centsEach(35, 36, 72, 12));
    }

    public function testASaleStandsWhereItIsLowerThanABreak(): void
    {
        $this->engine()->addRule(['markup' => '100']);
        $this->publish();
        $this->edit('TEE-RED-L', ['sale_price' => '7.00']);
        $this->publish();

        self::assertSame(['700', '700', '600'], $this->centsEach(12, 36, 72));
    }

    public function testTheOwnersPriceGetsNoBreaksEvenBeforeTheEngineHearsOfIt(): void
    {
        $this->edit('TEE-RED-L', ['regular_price' => '9.00']);
        self::assertSame(['900'], $this->centsEach(72));
        $this->publish();
        self::assertSame(['900'], $this->centsEach(72));
        self::assertSame(12, self::$shop->storeApi("products/{$this->id}")['add_to_cart']['minimum']);
    }

    public function testTooFewCannotBeAddedToEitherCart(): void
    {
        $page = $this->shopper->request(wp_make_link_relative($this->product('TEE')->get_permalink()), [
            'add-to-cart' => $this->product('TEE')->get_id(),
            'variation_id' => $this->id,
            'attribute_pa_color' => 'red',
            'attribute_pa_size' => 'l',
            'quantity' => 11,
        ]);
        self::assertStringContainsString('Red, L" is 12.', html_entity_decode($page));
        self::assertSame(self::REFUSAL, html_entity_decode($this->add(11)['message']));
        self::assertSame([], $this->shopper->storeApi('cart')['items']);

        $this->add(12);
        $line = $this->add(1)['items'][0];
        self::assertSame([13, 12], [$line['quantity'], $line['quantity_limits']['minimum']]);
        $lowered = $this->shopper->storeApi('cart/update-item', ['key' => $line['key'], 'quantity' => 11]);
        self::assertSame('invalid_quantity', $lowered['code']);
    }

    public function testALineCannotBeLoweredInTheClassicCart(): void
    {
        wp_update_post(['ID' => wc_get_page_id('cart'), 'post_content' => '[woocommerce_cart]']);
        $key = $this->add(12)['items'][0]['key'];
        preg_match('/name="(woocommerce-cart-nonce)" value="(\w+)"/', $this->shopper->request('/cart/'), $nonce);

        $fields = ['cart' => [$key => ['qty' => 11]], 'update_cart' => 'Update', $nonce[1] => $nonce[2]];
        $page = $this->shopper->request('/cart/', $fields);

        self::assertStringContainsString('Red, L" is 12.', html_entity_decode($page));
        self::assertSame(12, $this->shopper->storeApi('cart')['items_count']);
    }

    public function testAMinimumThatHasRisenStopsBothCheckoutsAndChangesNoCart(): void
    {
        $this->add(12);
        $this->supplyStyles(['TEE-RED-L' => ['minimum' => 24]]);

        self::assertStringContainsString('is 24.', (string) $this->shopper->payBlock());
        self::assertStringContainsString('issues with the items in your cart', $this->shopper->request('/checkout/'));
        self::assertSame(12, $this->shopper->storeApi('cart')['items_count']);
        self::assertSame([], wc_get_orders(['status' => 'processing']));
    }

    public function testMinimumsAndBreaksHoldWithoutTheExtension(): void
    {
        self::$shop->server->start(withExtension: false);
        try {
            self::assertSame(self::REFUSAL, html_entity_decode($this->add(11)['message']));
            self::assertSame(['500'], $this->centsEach(36));
        } finally {
            self::$shop->server->start();
        }
    }

    public function testTheOwnersOwnUnitsSellSinglyAndDoNotCountTowardsTheMinimum(): void
    {
        $this->engine()->countShelf($this->id, 2);
        $this->publish();

        self::assertStringContainsString('up to 2 of', $this->add(13)['message']);
        self::assertNull($this->shopper->block($this->id, 2));
        $this->publish();
        self::assertSame(self::REFUSAL, html_entity_decode($this->add(2)['message']));
    }

    public function testStockUnderTheMinimumIsNotForSale(): void
    {
        $this->supplyStyles(['TEE-RED-L' => ['quantity' => 11], 'TEE-RED-M' => ['quantity' => 12]]);

        $this->assertSells('TEE-RED-L', '6.25', 0);
        $this->assertSells('TEE-RED-M', '6.25', 12);
    }

    public function testProductPagesStartAtTheMinimumAndShowTheBreaks(): void
    {
        $this->supplyStyles($this->styles->withStyle('MUG', ['White'], [null], self::TERMS));
        $this->list();
        $text = static fn (string $html) => html_entity_decode(strip_tags($html));
        $table = 'Minimum order: 12QuantityPrice each12+$6.2536+$5.0072+$3.75';

        $page = $this->pageOf('MUG-WHITE-X');
        self::assertStringContainsString($table, $text($page));
        self::assertMatchesRegularExpression('/name="quantity"\s+value="12"[^>]+min="12"/', $page);

        preg_match('/data-product_variations="([^"]+)"/', $this->pageOf('TEE'), $found);
        [$variation] = json_decode(html_entity_decode($found[1]), true);
        self::assertSame(12, $variation['min_qty']);
        self::assertStringContainsString($table, $text($variation['availability_html']));
    }

    public function testNeitherACopyNorAnUnlistedVariationKeepsTheSuppliersTerms(): void
    {
        require_once WC_ABSPATH . 'includes/admin/class-wc-admin-duplicate-product.php';
        $copy = (new WC_Admin_Duplicate_Product())->product_duplicate($this->product('TEE'));
        $this->engine()->unlist([$this->id]);
        $this->publish();

        $copied = wc_get_product($copy->get_children()[0]);
        self::assertSame([null, 0], [Terms::of($copied), $copied->get_stock_quantity()]);
        self::assertNull(Terms::of($this->product('TEE-RED-L')));
        self::assertNotNull(Terms::of($this->product('TEE-RED-M')));
    }

    private function add(int $quantity): array
    {
        return $this->shopper->storeApi('cart/add-item', ['id' => $this->id, 'quantity' => $quantity]);
    }

    /** @return list<string> The unit price as one line is set to each quantity in turn. */
    private function centsEach(int ...$quantities): array
    {
        $line = ['key' => $this->add(12)['items'][0]['key']];
        $centsEach = function (int $units) use ($line): string {
            $cart = $this->shopper->storeApi('cart/update-item', $line + ['quantity' => $units]);

            return (string) ($cart['totals']['total_items'] / $units);
        };

        return array_map($centsEach, $quantities);
    }
}
