<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\PromoStandards;

use Supplyline\Tests\Extension\Styles\StyleTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Support\Samples;

/** The recorded replies that `preview` does not read, each served in place of the simulator's own. */
final class SamplesTest extends StyleTestCase
{
    public function testTheSellableList(): void
    {
        self::serve('sanmar-product2-getProductSellable.guide', PromoStandards::SELLABLE);
        $this->openPromo(PromoStandardsCatalog::style('TEE')->withStyle('LOG105'));

        self::assertSame(['LOG105'], array_column(self::$promo->requests(PromoStandards::PRODUCT), 'style'));
    }

    public function testTheListOfChanges(): void
    {
        self::serve('sanmar-product2-getProductDateModified.guide', PromoStandards::PRODUCTS_MODIFIED);
        $this->openPromo(PromoStandardsCatalog::style('TEE')->withStyle('12000'));
        $this->sleep(25 * 60);

        self::assertSame(['getProduct 12000'], [...preg_grep('/^getProduct /', self::callsDuring($this->tick(...)))]);
    }

    public function testAnErrorWithoutASeverity(): void
    {
        self::serve('unknown-product2-error-104-no-severity.rebuilt', PromoStandards::SELLABLE);
        $this->addPromo();

        self::assertStringContainsString('104: This account is unauthorized', $this->sync()['product']['message']);
        self::assertCount(1, self::$promo->requests());
    }

    public function testFobPoints(): void
    {
        self::serve('sanmar-ppc-getFobPoints.guide', PromoStandards::FOB_POINTS);
        $this->openPromo(null, PromoStandards::OLD_VERSIONS);

        self::assertStringContainsString('fobId>1<', self::$promo->requests(PromoStandards::PRICING)[0]['body']);
    }

    /**
     * @testWith ["sanmar-media-getMediaContent.guide", "92032", "K420.jpg", "K420.jpg"]
     *           ["hit-media-getMediaContent.rebuilt", "5410SBLK", "55410_BLK_Front_Blank.jpg", "55410_group.jpg"]
     */
    public function testPictures(string $sample, string $sku, string $ofPart, string $ofStyle): void
    {
        self::serve($sample, PromoStandards::MEDIA);
        $this->openPromo(PromoStandardsCatalog::of(['sku' => $sku, 'color' => 'Black']), PromoStandards::OLD_VERSIONS);

        $details = json_decode(self::$database->column('SELECT details FROM wp_supplyline_offers')[0], true);
        self::assertSame([$ofPart, $ofStyle], [basename($details['image']), basename($details['style_image'])]);
    }

    public function testAnAcceptedOrder(): void
    {
        self::serve('sanmar-po-sendPO-ok.guide', PromoStandards::SEND_PO);
        $this->orderPart('538612');

        self::assertFields(['state' => 'placed', 'reference' => 'TEST01-p-5877-1679510682389'], $this->purchase());
    }

    public function testTheAnswerToAnotherCallAcceptsNoOrder(): void
    {
        self::serve('sanmar-po-getSupportedOrderTypes.guide', PromoStandards::SEND_PO);
        $this->orderPart('538612');

        $this->assertStates('unknown');
    }

    public function testAnOrderOnHold(): void
    {
        $this->orderPart('538612');
        self::serve('sanmar-status2-with-lines.guide', PromoStandards::STATUS, ['SS3820' => $this->number()]);
        $this->wait(130);

        self::assertFields(['state' => 'placed', 'reference' => '100267568'], $this->purchase());
        $this->assertAlertedOnce('general hold');
    }

    public function testAnOrderThatIsNotFound(): void
    {
        $settings = PromoStandards::OLD_VERSIONS + ['lookup_wait' => 30];
        $this->orderPart('538612', $settings);
        $this->wait(130);
        self::serve('official-status1-error-301-not-found.guide', PromoStandards::STATUS);
        self::$promo->inject(Fault::DroppedBeforeAcceptance, times: 1, only: PromoStandards::SEND_PO);
        $this->buy('538612', 2);
        $this->wait(130, 10);

        self::assertCount(3, self::$promo->requests(PromoStandards::SEND_PO));
    }

    public function testAShipment(): void
    {
        $this->orderPart('834732', PromoStandards::OLD_VERSIONS);
        self::serve('sanmar-osn1-shipment.guide', PromoStandards::SHIPMENTS, ['PONUMBER' => $this->number()]);
        $this->wait(130);

        $this->assertStates('done');
        self::assertSame(
            [['tracking' => 'TrackingNumber', 'carrier' => 'UPS', 'serials' => []]],
            $this->purchase()['parcels'],
        );
    }

    public function testAnInvoice(): void
    {
        $this->orderPart('1019704');
        self::serve('sanmar-invoice-getInvoices.guide', PromoStandards::INVOICES, ['112233445' => $this->number()]);
        $this->wait(130);

        self::assertSame([[
            'number' => '123456798',
            'date' => '2021-03-24',
            'due_date' => '2021-04-24',
            'is_credit' => false,
            'currency' => 'USD',
            'goods' => '15.67',
            'shipping' => '0.00',
            'tax' => '0.00',
            'total' => '15.67',
            'lines' => [[
                'part' => '1019704',
                'description' => 'ST Sport-Wick Textured 1/4-Zip Pullover',
                'units' => 1,
                'unit_price' => '15.67',
            ]],
        ]], $this->purchase()['invoices']);
    }

    private function orderPart(string $sku, array $settings = []): void
    {
        $this->openPromo(PromoStandardsCatalog::of(['sku' => $sku, 'cost' => '15.67']), $settings);
        $this->buy($sku, 1);
    }

    /** As an array's key, a part id of digits would become a number. */
    private function buy(string $sku, int $orderId): void
    {
        $line = ['id' => 1, 'supplier' => 'promo', 'sku' => $sku, 'quantity' => 1, 'price' => '30.00'];
        $this->order([], ['id' => $orderId, 'lines' => [$line]]);
    }

    private static function serve(string $sample, string $call, array $replacements = []): void
    {
        $reply = file_get_contents(Samples::path("promostandards/{$sample}.xml"));
        self::$promo->serve(strtr($reply, $replacements), only: $call);
    }
}
