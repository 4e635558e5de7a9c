<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\PromoStandards;

/** The services, by their names in the settings, and what their WSDLs say of them. */
enum Service: string
{
    case Product = 'product';
    case Media = 'media';
    case Pricing = 'pricing';
    case Inventory = 'inventory';
    case Order = 'order';
    case Status = 'status';
    case Shipment = 'shipment';
    case Invoice = 'invoice';

    /** Each service's version, the newest unless `$chosen` says otherwise, and its address on a server. */
    public static function settings(string $server, array $chosen): array
    {
        $settings = [];
        foreach (self::cases() as $service) {
            $version = $chosen["{$service->value}_version"] ?? $service->versions()[0];
            $settings["{$service->value}_version"] = $version;
            $settings["{$service->value}_endpoint"] = "{$server}/{$service->value}/{$version}";
        }

        return $settings;
    }

    /** @return ?array{self, string} The service and version at a path. */
    public static function at(string $path): ?array
    {
        [, $name, $version] = explode('/', $path, 3) + ['', '', ''];
        $service = self::tryFrom($name);

        return in_array($version, $service?->versions() ?? [], true) ? [$service, $version] : null;
    }

    /** @return list<string> Newest first. */
    public function versions(): array
    {
        return match ($this) {
            self::Product, self::Status => ['2.0.0', '1.0.0'],
            self::Media => ['1.1.0'],
            self::Inventory => ['2.0.0', '1.2.1'],
            self::Shipment => ['2.1.0', '2.0.0', '1.0.0'],
            self::Pricing, self::Order, self::Invoice => ['1.0.0'],
        };
    }

    /** @return array<string, string> By SOAPAction. */
    public function operations(string $version): array
    {
        $named = static fn (string ...$operations) => array_combine($operations, $operations);

        return match ($this) {
            self::Product
                => $named(PromoStandards::SELLABLE, PromoStandards::PRODUCT, PromoStandards::PRODUCTS_MODIFIED),
            self::Media
                => $named(PromoStandards::MEDIA) + ['urn:getMediaDateModified' => PromoStandards::MEDIA_MODIFIED],
            self::Pricing => $named(PromoStandards::FOB_POINTS, PromoStandards::PRICING),
            self::Inventory => $named(PromoStandards::INVENTORY),
            self::Order => $named(PromoStandards::SEND_PO, PromoStandards::ORDER_TYPES),
            self::Status
                => [PromoStandards::STATUS . ($version === '1.0.0' ? 'Details' : '') => PromoStandards::STATUS],
            self::Shipment => $named(PromoStandards::SHIPMENTS),
            self::Invoice => $named(PromoStandards::INVOICES, PromoStandards::VOIDS),
        };
    }

    /** @return array{string, string} The root elements of an operation's request and response. */
    public function roots(string $version, string $operation): array
    {
        $name = ucfirst($operation) . ($this === self::Status && $version === '1.0.0' ? 'Details' : '');

        return $version === '1.2.1' ? ['Request', 'Reply'] : ["{$name}Request", "{$name}Response"];
    }

    public function namespace(string $version): string
    {
        return 'http://www.promostandards.org/WSDL/' . match ($this) {
            self::Product => "ProductDataService/{$version}/",
            self::Media => 'MediaService/1.0.0/',
            self::Pricing => 'PricingAndConfiguration/1.0.0/',
            self::Inventory => $version === '1.2.1' ? 'InventoryService/1.0.0/' : 'Inventory/2.0.0/',
            self::Order => 'PO/1.0.0/',
            self::Status => $version === '1.0.0' ? 'OrderStatusService/1.0.0/' : 'OrderStatus/2.0.0/',
            self::Shipment => "OrderShipmentNotificationService/{$version}/",
            self::Invoice => 'Invoice/1.0.0/',
        };
    }

    /** The element that carries an error, for `Xml`. */
    public function error(string $version, int $code, string $description, string $severity = 'Error'): array
    {
        $error = ['s:code' => $code, 's:description' => $description];
        $messages = ['s:ServiceMessage' => $error + ['s:severity' => $severity]];

        return match ("{$this->value} {$version}") {
            'product 1.0.0', 'pricing 1.0.0' => ['s:ErrorMessage' => $error],
            'media 1.1.0', 'shipment 1.0.0' => ['s:errorMessage' => $error],
            'inventory 1.2.1', 'status 1.0.0' => ['errorMessage' => "{$code}: {$description}"],
            'shipment 2.0.0' => ['ServiceMessageArray' => $messages],
            default => ['s:ServiceMessageArray' => $messages],
        };
    }
}
