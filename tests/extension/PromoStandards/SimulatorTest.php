<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\PromoStandards;

use CurlHandle;
use DateTimeImmutable;
use PHPUnit\Framework\TestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandards\Element;
use Supplyline\Tests\Sandbox\PromoStandards\NotFound;
use Supplyline\Tests\Sandbox\PromoStandards\Service;
use Supplyline\Tests\Sandbox\PromoStandards\Xml;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Support\Samples;
use Supplyline\Tests\Support\Schemas;

/** Other tests trust the simulator to keep to the standard and to notice a bad caller. No engine is involved here. */
final class SimulatorTest extends TestCase
{
    private const LOCALE = ['localizationCountry' => 'US', 'localizationLanguage' => 'en'];
    private const LONG_AGO = '2001-01-01T00:00:00Z';
    /** The sample order's number. */
    private const PO = 'WC-1001-1';

    private static PromoStandards $supplier;

    protected function setUp(): void
    {
        self::$supplier ??= (new PromoStandards())->start();
        self::$supplier->reset();
        self::$supplier->publish(
            PromoStandardsCatalog::style('K500', ['Navy', null], ['M', 'Tall', null], ['breaks' => [12 => '4.1250']])
                ->with('240831', ['style' => 'K500', 'expires' => time()])
                ->with('K500-NAVY-M', ['counted' => false, 'cost' => null])
                ->withStyle('KIT', fields: ['kit' => true]),
        );
    }

    public function testEveryReplyKeepsToItsSchema(): void
    {
        $order = file_get_contents(Samples::path('promostandards/minimal-po-sendPO-request.constructed.xml'));
        $login = ['EXAMPLE-ID' => PromoStandards::USERNAME, 'EXAMPLE-PASSWORD' => PromoStandards::PASSWORD];
        curl_exec(self::post('order/1.0.0', 'sendPO', strtr($order, $login)));
        self::$supplier->dock()->ship(self::PO, ['240831' => 1]);
        self::$supplier->hold(self::PO, 'creditHold');
        self::askEverything();
        $replies = array_column(self::$supplier->requests(), 'reply');
        self::assertSame([], preg_grep('/errorMessage|>Error<|:Fault/i', $replies));

        self::$supplier->sayNotFound(NotFound::DummyRow);
        self::ask('status/2.0.0', 'getOrderStatus', ['queryType' => 'poSearch', 'referenceNumber' => 'NONE']);
        self::$supplier->inject(Fault::LoginRefused);
        self::askEverything();

        // The standard's own examples of an Order Status 1.0.0 error break its schema in the same way.
        $errors = array_map(static fn (array $it) => Schemas::errors($it, 'reply'), self::$supplier->requests());
        $isKnown = '/^getOrderStatus 1\.0\.0: .*errorMessage.*Expected is .*OrderStatusArray/';
        self::assertCount(2, preg_grep($isKnown, array_merge(...$errors)));
        self::assertSame([], preg_grep($isKnown, array_merge(...$errors), PREG_GREP_INVERT));
    }

    public function testAWrongActionLoginOrVersionIsRefused(): void
    {
        $code = static fn (array $fields) => self::ask('order/1.0.0', 'getSupportedOrderTypes', $fields)
            ->text('ServiceMessageArray/ServiceMessage/code');

        self::assertNull($code([]));
        self::assertSame('105', $code(['password' => 'wrong']));
        self::assertSame('115', $code(['wsVersion' => '2.0.0']));
        $reply = curl_exec(self::post('media/1.1.0', 'getMediaDateModified', ''));
        self::assertStringContainsString('Unknown SOAPAction', $reply);
    }

    public function testAFaultCanBeAimedAtOneStyle(): void
    {
        self::$supplier->inject(Fault::SoapFault, only: PromoStandards::about(PromoStandards::INVENTORY, 'KIT'));

        curl_exec(self::stockCheck('K500'));
        curl_exec(self::stockCheck('KIT'));
        self::ask('product/2.0.0', 'getProduct', ['productId' => 'KIT'] + self::LOCALE);

        self::assertSame([200, 500, 200], array_column(self::$supplier->requests(), 'status'));
    }

    public function testAnEndlessReplyGoesOnUntilTheClientLeaves(): void
    {
        self::$supplier->inject(Fault::Endless);
        $request = self::stockCheck('KIT');
        $bytes = 0;
        curl_setopt($request, CURLOPT_WRITEFUNCTION, static function ($request, string $piece) use (&$bytes): int {
            return ($bytes += strlen($piece)) < 20_000_000 ? strlen($piece) : 0;
        });
        curl_exec($request);

        self::assertSame(CURLE_WRITE_ERROR, curl_errno($request));
    }

    public function testRequestsThatComeTooSoonOrTooOftenAreViolations(): void
    {
        curl_exec(self::stockCheck('KIT'));
        curl_exec(self::stockCheck('KIT'));

        self::assertSame([], self::$supplier->violations(0, ['total' => 2, 'product' => 0]));
        self::assertStringContainsString('after another ended', implode(self::$supplier->violations(3600)));
        self::assertCount(2, self::$supplier->violations(0, ['total' => 1, 'inventory' => 1]));
    }

    public function testARequestInsideARetryAfterIsAViolation(): void
    {
        foreach ([3600, new DateTimeImmutable('+1 hour')] as $retryAfter) {
            self::$supplier->clearLog();
            self::$supplier->throttle($retryAfter, times: 1, status: 503);
            curl_exec(self::stockCheck('KIT'));
            curl_exec(self::stockCheck('KIT'));

            self::assertSame([503, 200], array_column(self::$supplier->requests(), 'status'));
            self::assertStringContainsString('inside a Retry-After', implode(self::$supplier->violations()));
        }
    }

    public function testOverlapIsAViolation(): void
    {
        self::$supplier->inject(Fault::Stall, 1);
        curl_multi_add_handle($background = curl_multi_init(), self::stockCheck('KIT'));
        do {
            curl_multi_exec($background, $running);
            curl_multi_select($background, 0.01);
        } while ($running && !self::$supplier->isStalled());
        curl_exec(self::stockCheck('K500'));

        self::assertSame(['Request 2, getInventoryLevels K500, overlapped another.'], self::$supplier->violations());
    }

    private static function askEverything(): void
    {
        $style = ['productId' => 'K500'] + self::LOCALE;
        $byPo = ['queryType' => 1, 'referenceNumber' => self::PO];
        $times = ['status', 'change', 'available', 'shipmentDate'];
        $since = array_fill_keys(array_map(static fn (string $it) => "{$it}TimeStamp", $times), self::LONG_AGO)
            + ['shipmentDateTimestamp' => self::LONG_AGO];
        foreach (Service::Product->versions() as $version) {
            self::ask("product/{$version}", 'getProductSellable', ['isSellable' => true]);
            self::ask("product/{$version}", 'getProduct', $style);
            self::ask("product/{$version}", 'getProductDateModified', $since);
        }
        self::ask('media/1.1.0', 'getMediaContent', $style + ['mediaType' => 'Image']);
        self::ask('media/1.1.0', 'urn:getMediaDateModified', $since);
        self::ask('pricing/1.0.0', 'getFobPoints', $style);
        foreach (['Customer' => 'K500', 'Net' => 'K500', 'List' => 'KIT'] as $priceType => $productId) {
            $terms = ['currency' => 'USD', 'fobId' => 1, 'configurationType' => 'Blank'] + self::LOCALE;
            self::ask('pricing/1.0.0', 'getConfigurationAndPricing', compact('priceType', 'productId') + $terms);
        }
        self::ask('inventory/1.2.1', 'getInventoryLevels', ['productID' => 'K500', 'productIDtype' => 'Supplier']);
        self::ask('inventory/2.0.0', 'getInventoryLevels', $style);
        self::ask('order/1.0.0', 'getSupportedOrderTypes', []);
        self::ask('status/1.0.0', 'getOrderStatusDetails', $byPo);
        self::ask('status/1.0.0', 'getOrderStatusDetails', ['queryType' => 3] + $since);
        self::ask('status/2.0.0', 'getOrderStatus', ['queryType' => 'poSearch', 'returnProductDetail' => true] + $byPo);
        self::ask('status/2.0.0', 'getOrderStatus', ['queryType' => 'lastUpdate'] + $since);
        foreach (Service::Shipment->versions() as $version) {
            self::ask("shipment/{$version}", 'getOrderShipmentNotification', $byPo);
            self::ask("shipment/{$version}", 'getOrderShipmentNotification', ['queryType' => 3] + $since);
        }
        self::ask('invoice/1.0.0', 'getInvoices', $byPo);
        self::ask('invoice/1.0.0', 'getInvoices', ['queryType' => 4] + $since);
    }

    private static function ask(string $place, string $action, array $fields): Element
    {
        return Element::inEnvelope(curl_exec(self::request($place, $action, $fields)));
    }

    private static function stockCheck(string $style): CurlHandle
    {
        return self::request('inventory/2.0.0', 'getInventoryLevels', ['productId' => $style]);
    }

    /** The simulator reads fields by name, in any order and namespace. */
    private static function request(string $place, string $action, array $fields): CurlHandle
    {
        [$service, $version] = Service::at("/{$place}");
        $root = $service->roots($version, $service->operations($version)[$action])[0];
        $fields += ['wsVersion' => $version, 'id' => PromoStandards::USERNAME, 'password' => PromoStandards::PASSWORD];

        return self::post($place, $action, Xml::message($service->namespace($version), $root, $fields));
    }

    private static function post(string $place, string $action, string $body): CurlHandle
    {
        $request = curl_init(self::$supplier->endpoint() . "/{$place}");
        curl_setopt_array($request, [
            CURLOPT_CAINFO => self::$supplier->caFile(),
            CURLOPT_HTTPHEADER => ['Content-Type: text/xml; charset=utf-8', "SOAPAction: \"{$action}\"", 'Expect:'],
            CURLOPT_POSTFIELDS => $body,
            CURLOPT_RETURNTRANSFER => true,
        ]);

        return $request;
    }
}
