<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\PromoStandards;

use Supplyline\Tests\Extension\Orders\OrderTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandards\Element;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Support\Samples;
use Supplyline\Tests\Support\Schemas;

/** Every request that the engine sends in any of these tests must validate against the published XSD. */
final class RequestSchemaTest extends OrderTestCase
{
    use WholeRun;

    private const DAY_IN_MINUTES = 24 * 60;
    private const OPERATIONS = [
        PromoStandards::SELLABLE,
        PromoStandards::PRODUCT,
        PromoStandards::PRODUCTS_MODIFIED,
        PromoStandards::MEDIA,
        PromoStandards::MEDIA_MODIFIED,
        PromoStandards::FOB_POINTS,
        PromoStandards::PRICING,
        PromoStandards::INVENTORY,
        PromoStandards::SEND_PO,
        PromoStandards::STATUS,
        PromoStandards::SHIPMENTS,
        PromoStandards::INVOICES,
        PromoStandards::VOIDS,
    ];

    private static PromoStandards $supplier;

    protected function setUp(): void
    {
        Samples::schemas('purchase-order-1.0.0');
        self::$supplier ??= (new PromoStandards())->start();
        self::$supplier->reset();
        parent::setUp();
        self::$supplier->publish(PromoStandardsCatalog::style('TEE', fields: ['breaks' => [12 => '4.1275']]));
    }

    protected function assertPostConditions(): void
    {
        self::assertSame([], array_merge(...array_map(Schemas::errors(...), self::$supplier->requests())));
    }

    /** @dataProvider versions */
    public function testEveryOperationAndQuery(array $versions): void
    {
        $this->open(self::$supplier->settings($versions));
        $this->sleep(2 * self::DAY_IN_MINUTES);
        $this->crawl();
        $this->dispatch();
        self::$supplier->inject(Fault::ReplyLost, 1);
        $this->buy(['TEE-NAVY-M' => 13, 'TEE-RED-L' => 1]);
        $this->wait(70);
        self::$supplier->refuseChangedSince();
        self::$supplier->alterInvoices($this->number(), fields: ['reissued' => true]);
        self::$supplier->dock()->ship($this->number(), ['TEE-NAVY-M' => 13]);
        $this->wait(70);
        self::$supplier->dock()->ship($this->number());
        $this->wait(130);
        $this->assertStates('done');

        // Product Data 2.0.0 gives the FOB points, which then need not be asked for.
        $spared = isset($versions['product_version']) ? [] : [PromoStandards::FOB_POINTS];
        self::assertSame([], array_diff(self::OPERATIONS, $spared, array_column(self::$supplier->requests(), 'call')));
        foreach ([PromoStandards::STATUS, PromoStandards::SHIPMENTS, PromoStandards::INVOICES] as $call) {
            self::assertCount(2, array_unique(self::sent($call, 'queryType')), "{$call} by number and by time");
        }
    }

    /** @dataProvider versions */
    public function testAnAwkwardLoginAndAwkwardIdsArriveUnchanged(array $versions): void
    {
        $login = ['username' => "o'neil&sons<1>", 'password' => str_pad('<![CDATA["é&amp;\']]>', 65, '%')];
        self::$supplier->acceptLogin(...$login);
        self::$supplier->publish(PromoStandardsCatalog::style("007 A&B'1", ['Écru'], ['10½']));
        $this->open(self::$supplier->settings($versions + $login + ['carrier' => 'R&L', 'shipping_service' => '<2d>']));
        $sku = array_key_first($this->offers());

        $this->buy([$sku => 2]);
        $this->wait(70);

        self::assertBooked(["dealer: 2 {$sku}"], self::$supplier);
        self::assertSame(['carrier' => 'R&L', 'service' => '<2d>'], self::$supplier->books()->orders()[0]['freight']);
    }

    public static function addresses(): iterable
    {
        yield 'markup' => [['name' => '<b>Pat</b> & "Jo"', 'line1' => '1 O\'Hare ]]> &lt; St', 'company' => '<!-- A']];
        yield 'other scripts' => [['name' => '山田 太郎 🎽', 'line1' => '12 Calle Añasco', 'city' => 'Mayagüez']];
        yield 'the longest, in two-byte letters' => [
            ['name' => str_repeat('é', 35), 'line1' => str_repeat('ü', 35), 'city' => str_repeat('ñ', 30)],
        ];
        yield 'control characters' => [['name' => "Pat\x01\tDoe\u{FFFE}", 'line1' => " 12\r\nElm  Street\x0B"]];
        yield 'a company and no name or phone' => [['name' => '', 'company' => 'Doe, Roe & Co.', 'phone' => '']];
        yield 'loosely written' => [['state' => 'tx', 'zip' => ' 78701 ', 'line2' => '#4', 'phone' => '+1 5125550100']];
        yield 'armed forces' => [['line1' => 'PSC 802 Box 74', 'city' => 'APO', 'state' => 'AE', 'zip' => '09499']];
    }

    /** @dataProvider addresses */
    public function testAnAwkwardAddress(array $address): void
    {
        $this->open(self::$supplier->settings());

        $this->buy(['TEE-NAVY-M' => 1], $address);

        $this->assertStates('placed');
    }

    public static function overlongFields(): iterable
    {
        foreach (['name', 'company', 'line1', 'line2', 'city'] as $field) {
            yield $field => [[$field => str_repeat('Long ', 20)]];
        }
    }

    /** @dataProvider overlongFields */
    public function testAnAddressThatCannotFitGoesToTheOwner(array $address): void
    {
        $this->open(self::$supplier->settings());

        $this->buy(['TEE-NAVY-M' => 1], $address);

        $this->assertNeedsOwner('cannot be sent');
        self::assertSame([], self::$supplier->requests(PromoStandards::SEND_PO));
    }

    public function testAnOrderWithNoContactEmail(): void
    {
        $this->open(self::$supplier->settings(['email' => '']));

        $this->buy(['TEE-NAVY-M' => 1]);

        $this->assertStates('placed');
    }

    public function testTheCheckCanFail(): void
    {
        $this->open(self::$supplier->settings());
        $request = self::$supplier->requests(PromoStandards::PRICING)[0];

        $errors = Schemas::errors(['body' => str_replace('>Blank<', '>Plain<', $request['body'])] + $request);

        self::assertStringContainsString('Plain', implode($errors));
    }

    protected function sleep(int $minutes): void
    {
        parent::sleep($minutes);
        self::$supplier->clock()->set($this->now);
    }

    /** @return list<?string> */
    private static function sent(string $call, string $field): array
    {
        $read = static fn (array $request) => Element::inEnvelope($request['body'])->text($field);

        return array_map($read, self::$supplier->requests($call));
    }
}
