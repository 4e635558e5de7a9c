<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\SoapSupplier;

use Supplyline\Tests\Sandbox\State;

/** A method for each operation. One answer serves every version, since `SoapServer` writes only what the WSDL has. */
final class Answers
{
    private const STYLE = '0042';
    private const TIME = '2025-01-02T03:04:05Z';
    private const FOB = [
        'fobId' => 'W1',
        'fobCity' => 'Reno',
        'fobState' => 'NV',
        'fobPostalCode' => '89502',
        'fobCountry' => 'US',
    ];
    private const PARTS = [
        ['id' => '0042-1', 'color' => 'Navy & Gold', 'size' => 'M', 'gtin' => '00036000291452', 'stock' => 120],
        ['id' => '0042-2', 'color' => 'Écru', 'size' => '2XL', 'gtin' => '00012345678905', 'stock' => 7],
    ];
    private const PRICES = [
        'Customer' => [1 => '8.50', 12 => '7.25'],
        'Net' => [1 => '9.00', 12 => '8.00'],
        'List' => [1 => '17.00'],
    ];

    public function __construct(private readonly State $state, private readonly string $host)
    {
    }

    public function getProductSellable(): array
    {
        $row = static fn (array $part) => ['productId' => self::STYLE, 'partId' => $part['id']];

        return ['ProductSellableArray' => ['ProductSellable' => array_map($row, self::PARTS)]];
    }

    public function getProductDateModified(): array
    {
        return [];
    }

    public function getProduct(): array
    {
        $part = static fn (array $part) => [
            'partId' => $part['id'],
            'ColorArray' => ['Color' => [['colorName' => $part['color']]]],
            'ApparelSize' => ['apparelStyle' => 'Unisex', 'labelSize' => $part['size']],
            'gtin' => $part['gtin'],
        ];

        return ['Product' => [
            'productId' => self::STYLE,
            'productName' => 'Piqué Polo',
            'description' => ['Three buttons.', 'Side vents.'],
            'productBrand' => 'Larch & Co.',
            'ProductCategoryArray' => ['ProductCategory' => [['category' => 'Polos']]],
            'ProductPriceGroupArray' => ['ProductPriceGroup' => [[
                'ProductPriceArray' => ['ProductPrice' => [['quantityMin' => 1, 'price' => self::PRICES['List'][1]]]],
                'groupName' => 'List',
                'currency' => 'USD',
            ]]],
            'ProductPartArray' => ['ProductPart' => array_map($part, self::PARTS)],
            'lastChangeDate' => self::TIME,
            'creationDate' => self::TIME,
            'FobPointArray' => ['FobPoint' => [self::FOB]],
        ]];
    }

    public function getMediaContent(): array
    {
        return ['MediaContentArray' => ['MediaContent' => [[
            'productId' => self::STYLE,
            'url' => "https://{$this->host}/polo.png",
            'mediaType' => 'Image',
            'ClassTypeArray' => ['ClassType' => [['classTypeId' => 1006, 'classTypeName' => 'Primary']]],
            'singlePart' => false,
        ]]]];
    }

    public function getMediaDateModified(): array
    {
        return self::error(160, 'No Result Found');
    }

    public function getFobPoints(): array
    {
        return ['FobPointArray' => ['FobPoint' => [self::FOB]]];
    }

    public function getConfigurationAndPricing(array $request): array
    {
        $prices = [];
        foreach (self::PRICES[$request['priceType']] as $minQuantity => $price) {
            $prices[] = compact('minQuantity', 'price') + ['priceUom' => 'EA'];
        }
        $part = static fn (array $part) => [
            'partId' => $part['id'],
            'PartPriceArray' => ['PartPrice' => $prices],
            'partGroup' => 1,
            'partGroupRequired' => true,
            'partGroupDescription' => 'Polo',
            'ratio' => 1,
        ];

        return ['Configuration' => [
            'PartArray' => ['Part' => array_map($part, self::PARTS)],
            'FobArray' => ['Fob' => [self::FOB]],
        ] + $request];
    }

    public function getInventoryLevels(): array
    {
        $old = static fn (array $part) => ['partID' => $part['id'], 'quantityAvailable' => $part['stock']];
        $new = static fn (array $part) => [
            'partId' => $part['id'],
            'mainPart' => true,
            'quantityAvailable' => self::units($part['stock']),
            'manufacturedItem' => false,
            'buyToOrder' => false,
            'InventoryLocationArray' => ['InventoryLocation' => [
                ['inventoryLocationId' => 'W1', 'inventoryLocationQuantity' => self::units($part['stock'] - 2)],
                ['inventoryLocationId' => 'W2', 'inventoryLocationQuantity' => self::units(2)],
            ]],
        ];

        return [
            'productID' => self::STYLE,
            'ProductVariationInventoryArray' => ['ProductVariationInventory' => array_map($old, self::PARTS)],
            'Inventory' => [
                'productId' => self::STYLE,
                'PartInventoryArray' => ['PartInventory' => array_map($new, self::PARTS)],
            ],
        ];
    }

    public function sendPO(array $request): array
    {
        $this->state->set('order', $request['PO']);

        return ['transactionId' => 'T-77'];
    }

    public function getOrderStatusDetails(): array
    {
        return $this->getOrderStatus();
    }

    public function getOrderStatus(): array
    {
        return ['OrderStatusArray' => ['OrderStatus' => [[
            'purchaseOrderNumber' => $this->state->get('order')['orderNumber'],
            'OrderStatusDetailArray' => ['OrderStatusDetail' => [[
                'factoryOrderNumber' => 'SO-77',
                'statusID' => $this->state->get('shipped') ? 80 : 20,
                'salesOrderNumber' => 'SO-77',
                'status' => $this->state->get('shipped') ? 'complete' : 'confirmed',
                'validTimestamp' => self::TIME,
            ]]],
        ]]]];
    }

    public function getOrderShipmentNotification(): array
    {
        if (!$this->state->get('shipped')) {
            return self::error(301, 'referenceNumber not found');
        }
        $order = $this->state->get('order');
        $from = ['address1' => '1 Dock Road', 'city' => 'Reno', 'region' => 'NV', 'postalCode' => '89502'];
        $to = $order['ShipmentArray']['Shipment'][0]['ShipTo']['ContactDetails'];
        $flags = ['complete', 'purchaseOrderShippedInFull', 'salesOrderShippedInFull', 'destinationShippedInFull'];
        $inFull = array_fill_keys($flags, true);
        $shipment = $inFull + [
            'customerPickup' => false,
            'ShipFromAddress' => $from,
            'shipFromAddress' => $from,
            'ShipToAddress' => $to,
            'shipToAddress' => $to,
            'PackageArray' => ['Package' => [[
                'trackingNumber' => '1Z0000770300000077',
                'shipmentDate' => self::TIME,
                'carrier' => 'UPS',
                'FreightDetails' => ['carrier' => 'UPS', 'service' => 'Ground'],
                'preProductionProof' => 'No',
            ]]],
        ];

        return ['OrderShipmentNotificationArray' => ['OrderShipmentNotification' => [$inFull + [
            'purchaseOrderNumber' => $order['orderNumber'],
            'SalesOrderArray' => ['SalesOrder' => [$inFull + [
                'salesOrderNumber' => 'SO-77',
                'ShipmentLocationArray' => ['ShipmentLocation' => [$shipment]],
                'ShipmentArray' => ['Shipment' => [$shipment]],
            ]]],
        ]]]];
    }

    public function getInvoices(): array
    {
        if (!$this->state->get('shipped')) {
            return self::error(903, 'No invoices were found');
        }
        $order = $this->state->get('order');
        $lines = [];
        foreach (array_column($order['LineItemArray']['LineItem'], 'PartArray') as ['Part' => [$part]]) {
            $units = (int) $part['Quantity']['value'];
            $price = self::PRICES['Customer'][$units < 12 ? 1 : 12];
            $lines[] = [
                'partId' => $part['partId'],
                'invoiceQuantity' => $units,
                'quantityUOM' => 'EA',
                'lineItemDescription' => 'Polo',
                'unitPrice' => $price,
                'extendedPrice' => $price * $units,
            ];
        }
        $goods = array_sum(array_column($lines, 'extendedPrice'));

        return ['InvoiceArray' => ['Invoice' => [[
            'invoiceNumber' => 'INV-77',
            'invoiceType' => 'INVOICE',
            'invoiceDate' => '2025-01-02',
            'purchaseOrderNumber' => $order['orderNumber'],
            'paymentDueDate' => '2025-02-01',
            'currency' => 'USD',
            'salesAmount' => $goods,
            'shippingAmount' => 11,
            'handlingAmount' => 0,
            'taxAmount' => 0,
            'invoiceAmount' => $goods + 11,
            'advancePaymentAmount' => 0,
            'invoiceAmountDue' => $goods + 11,
            'InvoiceLineItemsArray' => ['InvoiceLineItem' => $lines],
        ]]]];
    }

    private static function error(int $code, string $description): array
    {
        $error = compact('code', 'description') + ['severity' => 'Error'];

        return ['errorMessage' => $error, 'ServiceMessageArray' => ['ServiceMessage' => [$error]]];
    }

    private static function units(int $value): array
    {
        return ['Quantity' => ['uom' => 'EA', 'value' => $value]];
    }
}
