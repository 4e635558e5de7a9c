<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use SoapClient;
use stdClass;
use Supplyline\Tests\Bench\ReplyWork;

/**
 * PHP's own SoapClient, and no more than picking the fields out: nothing is checked or tidied.
 * It has no WSDL, which would take time to load and makes the decoding no faster.
 */
final class DecodeSoap extends ReplyWork
{
    private SoapClient $client;

    public function prepare(): void
    {
        $this->client = new class (null, ['location' => '-', 'uri' => '-']) extends SoapClient {
            public function __doRequest($request, $location, $action, $version, $oneWay = false): ?string
            {
                return file_get_contents($location);
            }
        };
    }

    protected function read(string $feed, string $path): array
    {
        $reply = $this->client->__soapCall($feed, [], ['location' => $path]);

        return match ($feed) {
            'product' => self::product($reply),
            'pricing' => self::pricing($reply),
            'inventory' => self::inventory($reply),
        };
    }

    private static function product(stdClass $product): array
    {
        $rows = [];
        $msrp = $product->ProductPriceGroupArray->ProductPriceGroup->ProductPriceArray->ProductPrice->price;
        foreach ($product->ProductPartArray->ProductPart as $part) {
            $rows[] = [
                'sku' => $part->partId,
                'style' => $product->productId,
                'colour' => $colour = $part->ColorArray->Color->colorName,
                'size' => $size = $part->ApparelSize->labelSize,
                'name' => "{$product->productName} - {$colour}, {$size}",
                'brand' => $product->productBrand,
                'category' => $product->ProductCategoryArray->ProductCategory->category,
                'gtin' => $part->gtin,
                'msrp' => $msrp,
            ];
        }

        return $rows;
    }

    private static function pricing(stdClass $configuration): array
    {
        $rows = [];
        foreach ($configuration->PartArray->Part as $part) {
            $breaks = [];
            foreach ($part->PartPriceArray->PartPrice as $price) {
                $breaks[] = ['from' => (int) $price->minQuantity, 'cost' => $price->price];
            }
            $rows[] = [
                'sku' => $part->partId,
                'style' => $configuration->productId,
                'cost' => $breaks[0]['cost'],
                'minimum' => $breaks[0]['from'],
                'breaks' => $breaks,
            ];
        }

        return $rows;
    }

    private static function inventory(stdClass $inventory): array
    {
        $rows = [];
        foreach ($inventory->PartInventoryArray->PartInventory as $part) {
            $warehouses = [];
            foreach ($part->InventoryLocationArray->InventoryLocation as $place) {
                $quantity = (int) $place->inventoryLocationQuantity->Quantity->value;
                $warehouses[] = ['location' => $place->inventoryLocationName, 'quantity' => $quantity];
            }
            $rows[] = [
                'sku' => $part->partId,
                'style' => $inventory->productId,
                'colour' => $part->partColor,
                'size' => $part->labelSize,
                'quantity' => (int) $part->quantityAvailable->Quantity->value,
                'warehouses' => $warehouses,
            ];
        }

        return $rows;
    }
}
