<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Admin_Duplicate_Product;
use WC_Product_CSV_Exporter;
use WC_Product_Grouped;
use WC_REST_Products_Controller;
use WP_REST_Request;

/** A has a MAP of 40.00, and the rules alone would price it at 25.00. */
final class AdvertisingTest extends SuppliedShopTestCase
{
    use Styles;

    protected function setUp(): void
    {
        parent::setUp();
        $this->supply(['A' => ['map' => '40.00', 'brand' => 'Alder'], 'B' => ['map' => '40.00', 'brand' => 'Birch']]);
        $this->list();
        Shopper::openCheckout();
    }

    public function testASaleUnderMapIsNeitherShownNorCharged(): void
    {
        $this->engine()->countShelf($this->product('A')->get_id(), 1);
        $this->edit('A', ['sale_price' => '33.33']);
        $this->publish();
        $this->assertAdvertisedAtMap('33.33');
        self::assertSame('4000', $this->inCart('A'));
        self::assertSame('33.33', $this->product('A')->get_sale_price('edit'));
    }

    public function testAConfirmedPriceUnderMapIsShownOnlyInTheCart(): void
    {
        $this->edit('A', ['regular_price' => '33.33']);
        $this->publish();
        $this->engine()->confirmPrices([$this->product('A')->get_id()]);
        $this->publish();
        $this->assertAdvertisedAtMap('33.33');
        self::assertSame('3333', $this->inCart('A'));
    }

    /**
     * @testWith ["3.33", null]
     *           ["45.00", "35.00"]
     */
    public function testAConfirmationDoesNotCoverALaterPrice(string $regular, ?string $sale): void
    {
        $this->engine()->countShelf($this->product('A')->get_id(), 1);
        $this->edit('A', ['regular_price' => '33.33']);
        $this->publish();
        $this->engine()->confirmPrices([$this->product('A')->get_id()]);
        $this->publish();

        foreach ([['regular_price' => $regular], ['sale_price' => $sale]] as $edit) {
            $this->edit('A', $edit);
            $this->publish();
        }

        self::assertSame('4000', $this->inCart('A'));
    }

    public function testAGroupedProductStaysAtMap(): void
    {
        $this->edit('A', ['sale_price' => '33.33']);
        $group = new WC_Product_Grouped();
        $group->set_props(['name' => 'Kit', 'children' => [$this->product('A')->get_id()]]);
        $id = $group->save();
        $this->publish();

        self::assertSame('4000', self::$shop->storeApi("products/{$id}")['prices']['price']);
    }

    public function testTheOwnersExportAndRestApiGiveTheStoredSalePrice(): void
    {
        $this->edit('A', ['sale_price' => '33.33']);
        $this->publish();
        require_once WC_ABSPATH . 'includes/export/class-wc-product-csv-exporter.php';
        $exporter = new WC_Product_CSV_Exporter();
        $exporter->set_columns_to_export(['sku', 'sale_price']);
        $exporter->prepare_data_to_export();
        $request = new WP_REST_Request();
        $served = (new WC_REST_Products_Controller())->prepare_object_for_response($this->product('A'), $request)->data;

        $exported = (fn () => $this->get_data_to_export())->call($exporter);
        self::assertEquals(['A' => '33.33', 'B' => ''], array_column($exported, 'sale_price', 'sku'));
        self::assertSame(['33.33', '40.00'], [$served['sale_price'], $served['price']]);
    }

    public function testABrandsCartPriceIsChargedAndNeverAdvertised(): void
    {
        $this->engine()->addRule(['brand' => 'Alder', 'cart_price' => true]);
        $this->publish();
        $this->assertAdvertisedAtMap('25.00');
        self::assertStringContainsString('to see our price', $this->pageOf('A'));
        self::assertSame(['2500', '4000'], [$this->inCart('A'), $this->inCart('B')]);

        self::assertNull((new Shopper(self::$shop))->classic($this->product('A')->get_id(), 2));
        $this->startNewRequest();
        self::assertEquals(50, current(wc_get_orders([]))->get_subtotal());
    }

    /**
     * @testWith ["add_filter('woocommerce_product_get_price', fn ($price) => $price + 10);", "3500"]
     *           ["add_filter('woocommerce_product_get_price', fn ($price) => $price * 0.8);", "2500"]
     *           ["add_filter('woocommerce_add_cart_item', fn ($it) => $price($it, '50'));", "3500"]
     *           ["add_filter('woocommerce_add_cart_item', fn ($it) => $price($it, '30'));", "2500"]
     */
    public function testAnAddOnStaysOnTopOfACartPriceAndADiscountDoesNotStack(string $plugin, string $cents): void
    {
        $this->engine()->addRule(['brand' => 'Alder', 'cart_price' => true]);
        $this->publish();
        $this->addPlugin('$price = fn ($line, $price) => $line["data"]->set_price($price) ?? $line;' . $plugin);

        self::assertSame($cents, $this->inCart('A'));
    }

    public function testAnotherPluginsDiscountIsLiftedToo(): void
    {
        $this->addPlugin("add_filter('woocommerce_product_get_price', fn () => '33.33', 9999);");
        $this->assertAdvertisedAtMap('33.33');
    }

    public function testAVariableProductStaysAtMapUnderACartPrice(): void
    {
        $this->linkedVariations();
        $this->engine()->addRule(['brand' => 'Alder', 'cart_price' => true]);
        $this->publish();

        $this->assertAdvertisedAtMap('25.00', 'VEST');
        self::assertStringContainsString('to see our price', $this->pageOf('VEST'));
        self::assertSame('2500', $this->inCart('VEST-M'));
    }

    public function testAVariableProductStaysAtMapUnderASaleEvenBeforeTheNextSync(): void
    {
        $this->linkedVariations();
        $this->edit('VEST-M', ['sale_price' => '33.33']);
        $this->endRequest();
        $this->assertShopperSeesRange('VEST', '40.00', '40.00');

        $this->publish();
        $this->assertAdvertisedAtMap('33.33', 'VEST');
    }

    public function testACopyOfAProductKeepsNeitherItsMapNorItsCartPrice(): void
    {
        $copy = (new WC_Admin_Duplicate_Product())->product_duplicate($this->product('A'));
        $copy->set_props(['sku' => 'USED', 'regular_price' => '19.00']);
        $copy->save();

        self::assertSame('19.00', $this->product('USED')->get_price());
    }

    /** VEST, whose two sizes are priced as A is. */
    private function linkedVariations(): void
    {
        $this->supply(array_fill_keys(['VEST-M', 'VEST-L'], ['map' => '40.00', 'brand' => 'Alder']));
        $size = $this->ownAttribute('Fit', ['m', 'l']);
        $variation = static fn (string $sku, string $slug) => [
            'sku' => $sku,
            'global_unique_id' => Goods::upc($sku),
            'attributes' => [$size => $slug],
        ];
        $id = $this->ownVariableProduct(['sku' => 'VEST'], [$variation('VEST-M', 'm'), $variation('VEST-L', 'l')]);
        $this->engine()->linkProducts(['products' => [$id]]);
        $this->publish();
    }

    private function assertAdvertisedAtMap(string $lower, string $sku = 'A'): void
    {
        $page = $this->pageOf($sku);
        self::assertStringContainsString('"price":"40.00"', $page);
        $mention = '/.{0,200}(?<![\d.])' . preg_quote($lower) . '(?![\d%]).{0,80}/';
        self::assertSame(0, preg_match($mention, $page, $found), $found[0] ?? '');
        $api = new Shopper(self::$shop);
        $prices = $api->storeApi("products/{$this->product($sku)->get_id()}")['prices'];
        self::assertSame(['4000', '4000', '4000'], [$prices['price'], $prices['regular_price'], $prices['sale_price']]);
        $range = $api->storeApi('products/collection-data?calculate_price_range=true')['price_range'];
        self::assertSame('4000', $range['min_price']);
    }

    private function inCart(string $sku): string
    {
        $cart = (new Shopper(self::$shop))->storeApi('cart/add-item', ['id' => $this->product($sku)->get_id()]);

        return $cart['items'][0]['totals']['line_total'];
    }
}
