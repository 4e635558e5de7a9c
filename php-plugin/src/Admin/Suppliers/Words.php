<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Suppliers;

/** What the engine's names are called on screen. One that is not here is shown as it is. */
final class Words
{
    /** @return array{string, string} Its title, and what it is for. */
    public static function kind(string $kind): array
    {
        return match ($kind) {
            'rsr' => ['RSR Group', __('Have your account number and FTP password ready.', 'supplyline')],
            'lipseys' => ['Lipsey’s', __('Ask them to allow this server’s IP address first.', 'supplyline')],
            'promostandards' => ['PromoStandards', __('Most apparel and promotional-goods suppliers.', 'supplyline')],
            'file' => [
                __('Any other supplier', 'supplyline'),
                __('A CSV or Excel price list, from a link or uploaded by you.', 'supplyline'),
            ],
            'stores' => [__('Your own stores', 'supplyline'), __('The stock report from your till.', 'supplyline')],
            default => [$kind, ''],
        };
    }

    /** What an account is called unless the owner says otherwise. A kind that serves many suppliers has none. */
    public static function usualName(string $kind): ?string
    {
        return in_array($kind, ['promostandards', 'file'], true) ? null : $kind;
    }

    /** A feed, or any other of a supplier's services. */
    public static function service(string $service): string
    {
        return match ($service) {
            'feeds' => __('Prices and stock', 'supplyline'),
            'catalog' => __('Catalog', 'supplyline'),
            'quantity', 'inventory' => __('Stock', 'supplyline'),
            'deleted' => __('Deleted items', 'supplyline'),
            'restrictions' => __('Shipping restrictions', 'supplyline'),
            'attributes' => __('Specifications', 'supplyline'),
            'descriptions' => __('Descriptions', 'supplyline'),
            'product' => __('Product data', 'supplyline'),
            'media' => __('Pictures', 'supplyline'),
            'pricing' => __('Pricing', 'supplyline'),
            'order', 'orders' => __('Orders', 'supplyline'),
            'drop_ship' => __('Drop-shipping', 'supplyline'),
            'status' => __('Order status', 'supplyline'),
            'shipment' => __('Shipments', 'supplyline'),
            'invoice' => __('Invoices', 'supplyline'),
            default => $service,
        };
    }

    /** @return array{0: string, 1?: string} A connection field's label, and any help. */
    public static function field(string $kind, string $field): array
    {
        return match ("{$kind} {$field}") {
            'rsr username' => [__('Account number', 'supplyline')],
            'rsr password' => [__('FTP password', 'supplyline'), __('For prices and stock.', 'supplyline')],
            'lipseys username' => [__('Login email address', 'supplyline')],
            'file username', 'stores username' => [
                __('Username', 'supplyline'),
                __('Only if the link asks for a login.', 'supplyline'),
            ],
            default => self::everyday($field) ?? self::advanced($field),
        };
    }

    /** @return ?array{0: string, 1?: string} Null for a field that few owners need. */
    public static function everyday(string $field): ?array
    {
        return match ($field) {
            'username' => [__('Username', 'supplyline')],
            'password' => [__('Password', 'supplyline')],
            'api_password' => [__('Website password', 'supplyline'), __('For placing orders.', 'supplyline')],
            'email' => [__('Your email address', 'supplyline'), __('It goes on each order.', 'supplyline')],
            'dropship_username' => [
                __('Drop-ship login', 'supplyline'),
                __('The separate account that ships to buyers and dealers.', 'supplyline'),
            ],
            'dropship_password' => [__('Drop-ship password', 'supplyline')],
            'source' => [
                __('Link to the file', 'supplyline'),
                __('https://, ftps:// or ftp://. Without one, you upload each file yourself.', 'supplyline'),
            ],
            'order_email' => [__('Email purchase orders to', 'supplyline')],
            'styles' => [
                __('Only these styles', 'supplyline'),
                __('Product ids, with commas between. Leave empty to read them all.', 'supplyline'),
            ],
            default => null,
        };
    }

    /** @return array{0: string, 1?: string} */
    private static function advanced(string $field): array
    {
        if (str_ends_with($field, '_namespace')) {
            /* translators: %s: a service, such as Pricing */
            return [sprintf(__('%s: XML namespace', 'supplyline'), self::service(explode('_', $field)[0]))];
        }
        $usual = __('Leave empty for the usual one.', 'supplyline');
        return match ($field) {
            'endpoint' => [__('Server address', 'supplyline'), $usual],
            'api_endpoint' => [__('Order server address', 'supplyline'), $usual],
            'ca_file' => [
                __('Certificate authority', 'supplyline'),
                __('The path of a file on this server, if the supplier has given you one.', 'supplyline'),
            ],
            'soap_actions' => [__('SOAP actions', 'supplyline')],
            'pace' => [__('Seconds between calls', 'supplyline')],
            'daily_limits' => [__('Calls a day', 'supplyline'), __('Such as total=5000,status=3.', 'supplyline')],
            'stock_every' => [__('Minutes between stock counts', 'supplyline')],
            'price_type' => [__('Price list', 'supplyline'), __('Customer, Net or List.', 'supplyline')],
            'fob_id' => [__('Warehouse for prices', 'supplyline'), __('Its FOB id.', 'supplyline')],
            'carrier' => [__('Carrier', 'supplyline'), __('UPS, if left empty.', 'supplyline')],
            'shipping_service' => [__('Shipping service', 'supplyline'), __('Ground, if left empty.', 'supplyline')],
            default => [$field],
        };
    }
}
