<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\PromoStandards;

use Supplyline\Tests\Extension\Orders\OrderTestCase;
use Supplyline\Tests\Sandbox\SoapSupplier;

/** The other end of the wire is none of our making: PHP's `SoapServer`, with the published WSDLs. */
final class SoapServerTest extends OrderTestCase
{
    use WholeRun;

    private ?SoapSupplier $supplier = null;

    protected function tearDown(): void
    {
        $this->supplier?->stop();
        parent::tearDown();
    }

    protected function assertPostConditions(): void
    {
        self::assertSame([], $this->supplier->faults());
    }

    /** @dataProvider versions */
    public function testFromCatalogToInvoice(array $versions): void
    {
        $this->supplier = (new SoapSupplier())->start();

        $this->open($this->supplier->settings($versions));
        $offers = $this->offers();
        self::assertSame(['0042-1', '0042-2'], array_keys($offers), implode($this->supplier->faults()));
        $common = ['brand' => 'Larch & Co.', 'cost' => '8.50', 'ffl_required' => false];
        self::assertFields($common + ['gtin' => '00036000291452', 'quantity' => 120], $offers['0042-1']);
        self::assertFields($common + ['gtin' => '00012345678905', 'quantity' => 7], $offers['0042-2']);
        self::assertStringContainsString('Piqué Polo', $offers['0042-1']['name']);

        $this->buy(['0042-1' => 12, '0042-2' => 2], ['name' => "Zoë O'Neil & <Co>"]);
        $this->assertOrderWasUnderstood($this->supplier->understood()['sendPO']['PO']);

        $this->wait(70);
        self::assertFields(['state' => 'placed', 'reference' => 'SO-77', 'invoices' => []], $this->purchase());

        $this->supplier->shipAndBill();
        $this->wait(70);
        $this->assertStates('done');
        $purchase = $this->purchase();
        self::assertFields(['needs' => null, 'invoice_differences' => []], $purchase);
        self::assertSame(['1Z0000770300000077'], array_column($purchase['parcels'], 'tracking'));
        self::assertSame(['INV-77' => '115.00'], array_column($purchase['invoices'], 'total', 'number'));

        $this->sleep(2 * 24 * 60);
        $this->crawl();
        self::assertSame(['0042-1' => 120, '0042-2' => 7], $this->offers('quantity'));
        foreach (['getMediaContent', 'getProductDateModified', 'getMediaDateModified'] as $operation) {
            self::assertArrayHasKey($operation, $this->supplier->understood());
        }
    }

    private function assertOrderWasUnderstood(array $order): void
    {
        $describe = static fn (array $line) => sprintf(
            '%d of %s %s at %s',
            $line['PartArray']['Part'][0]['Quantity']['value'],
            $line['productId'],
            $line['PartArray']['Part'][0]['partId'],
            $line['unitPrice'],
        );

        self::assertFields(['orderType' => 'Blank', 'orderNumber' => $this->number()], $order);
        self::assertSame(104.0, (float) $order['totalAmount']);
        self::assertSame(
            ['12 of 0042 0042-1 at 7.25', '2 of 0042 0042-2 at 8.50'],
            array_map($describe, $order['LineItemArray']['LineItem']),
        );
        self::assertFields(
            ['attentionTo' => "Zoë O'Neil & <Co>", 'address1' => '12 Elm Street', 'region' => 'TX', 'country' => 'US'],
            $order['ShipmentArray']['Shipment'][0]['ShipTo']['ContactDetails'],
        );
    }
}
