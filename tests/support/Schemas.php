<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use DOMDocument;
use LibXMLError;
use Supplyline\Tests\Sandbox\PromoStandards\Element;

/** The published PromoStandards schemas. Each method skips the calling test where they are absent. */
final class Schemas
{
    private const FOLDERS = [
        'product' => 'product-data',
        'media' => 'media-content',
        'pricing' => 'pricing-and-configuration',
        'inventory' => 'inventory',
        'order' => 'purchase-order',
        'status' => 'order-status',
        'shipment' => 'order-shipment-notification',
        'invoice' => 'invoice',
    ];

    public static function wsdl(string $service, string $version): string
    {
        return glob(self::folder($service, $version) . '/*.wsdl')[0];
    }

    /**
     * @param array $request One of `PromoStandards::requests()`.
     * @param string $side `body` or `reply`.
     * @return list<string> How it departs from its XSD.
     */
    public static function errors(array $request, string $side = 'body'): array
    {
        if ($request['version'] === null) {
            return ["There is no service at {$request['call']}."];
        }
        $folder = self::folder($request['service'], $request['version']);
        $root = Element::inEnvelope((string) $request[$side])?->node;
        $schema = "{$folder}/" . ($request['version'] === '1.2.1' ? 'Inventory' : '') . "{$root?->localName}.xsd";
        if (!is_file($schema)) {
            return ["{$request['call']} {$request['version']}: this is no message of the service: {$request[$side]}"];
        }
        // Canonical, to bring along the namespaces that the envelope declared.
        $document = new DOMDocument();
        $document->loadXML($root->C14N());
        $wasCollecting = libxml_use_internal_errors(true);
        libxml_clear_errors();
        $errors = $document->schemaValidate($schema) ? [] : libxml_get_errors();
        libxml_use_internal_errors($wasCollecting);
        $describe = static fn (LibXMLError $it) => "{$request['call']} {$request['version']}: " . trim($it->message);

        return array_map($describe, $errors);
    }

    private static function folder(string $service, string $version): string
    {
        return Samples::schemas(self::FOLDERS[$service] . "-{$version}");
    }
}
