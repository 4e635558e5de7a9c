<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\PromoStandards;

use Supplyline\InputException;
use Supplyline\Tests\Extension\Styles\StyleTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;

/** The settings, and the calls that a reading of a style is made of. */
final class ConnectorTest extends StyleTestCase
{
    /**
     * @testWith ["username", " "]
     *           ["password", "\uffff"]
     *           ["media_endpoint", "http://localhost/media"]
     *           ["inventory_version", "1.0.0"]
     *           ["product_namespace", "no scheme"]
     *           ["soap_actions", "getProducts=urn:x"]
     *           ["soap_actions", "getProduct=a\"b"]
     *           ["pace", "11"]
     *           ["pace", "-1"]
     *           ["pace", "NaN"]
     *           ["daily_limits", "stock=300"]
     *           ["daily_limits", "total=0"]
     *           ["daily_limits", "total=5,total=6"]
     *           ["styles", "A,\ufffe"]
     *           ["stock_every", "0"]
     *           ["stock_every", "1440"]
     *           ["price_type", "Gross"]
     *           ["email", "a@example.com,b@example.com"]
     */
    public function testABadSettingIsNamed(string $name, string $value): void
    {
        $add = fn () => $this->engine->addSupplier('promo', [$name => $value] + self::$promo->settings());

        self::assertRefused(InputException::class, "{$name}: ", $add);
    }

    public function testANamespaceCanBeOverridden(): void
    {
        $this->addPromo(null, ['product_namespace' => 'urn:own urn:shared']);
        $this->sync();

        self::assertStringContainsString('xmlns="urn:own" xmlns:s="urn:shared"', self::$promo->requests()[0]['body']);
    }

    public function testAPasswordIsKeptOutOfTheLogInItsEscapedSpelling(): void
    {
        self::$promo->acceptLogin(PromoStandards::USERNAME, $password = 'hunter2<&\'>');
        $this->openPromo(null, compact('password'));

        $log = implode(self::$database->column('SELECT request FROM wp_supplyline_audit'));
        self::assertStringContainsString('password>[secret]<', $log);
        self::assertStringNotContainsString('hunter2', $log);
    }

    public function testEachStyleHasTheAccountsOwnPriceIfThereIsOne(): void
    {
        $netOnly = ['price_types' => ['Net']];
        $this->openPromo(PromoStandardsCatalog::style('A', ['Red'], ['M'], $netOnly)->withStyle('B', ['Red'], ['M']));

        self::assertSame(['5.50', '5.00'], array_values($this->offers('cost')));
    }

    public function testAnotherPriceTypeIsReadAtOnceAndAlone(): void
    {
        $this->openPromo();

        $this->engine->updateSupplier('promo', ['price_type' => 'Net']);
        $this->tick();

        self::assertSame(['5.50'], array_values(array_unique($this->offers('cost'))));
        self::assertSame(['Customer' => 1, 'Net' => 1], self::priceTypesAsked());
    }

    public function testTheWarehouseIsRememberedUntilItIsRefused(): void
    {
        $this->openPromo($catalog = PromoStandardsCatalog::style('TEE'), PromoStandards::OLD_VERSIONS);
        $this->sync(['feed' => 'pricing']);
        self::assertCount(1, self::$promo->requests(PromoStandards::FOB_POINTS));

        self::$promo->publish($catalog->restyled('TEE', ['warehouses' => ['2' => 1], 'cost' => '6.00']));
        $this->sync(['feed' => 'pricing']);
        self::assertSame('6.00', $this->offers('cost')['TEE-RED-M']);
    }

    /**
     * @testWith ["2.0.0", "DZ", false]
     *           ["2.0.0", "EA", true]
     *           ["1.2.1", "DZ", true]
     */
    public function testAPriceByTheDozenNeedsStockByTheDozen(string $version, string $unit, bool $isFlagged): void
    {
        $this->openPromo(null, ['inventory_version' => $version]);
        foreach ([PromoStandards::PRICING => 'DZ', PromoStandards::INVENTORY => $unit] as $call => $newUnit) {
            $reply = self::$promo->requests($call)[0]['reply'];
            self::$promo->serve(str_replace('>EA<', ">{$newUnit}<", $reply), only: $call);
        }
        $this->sync(['feed' => 'pricing']);

        self::assertSame($isFlagged, str_contains($this->offers('unbuyable')['TEE-RED-M'] ?? '', 'by the pack'));
    }

    public function testAMediaServiceThatRefusesIsAskedOnceAndFailsNoProduct(): void
    {
        self::$promo->refuse(104, 'Not for this account', only: 'media');
        $this->openPromo(PromoStandardsCatalog::grid(2));

        self::assertCount(8, $this->offers());
        self::assertCount(1, self::$promo->requests(PromoStandards::MEDIA));
    }

    public function testASupplierMayLackTheListsOfChanges(): void
    {
        $this->openPromo();
        $fault = '<Envelope><Body><Fault><faultstring>Not implemented</faultstring></Fault></Body></Envelope>';
        self::$promo->serve($fault, only: PromoStandards::PRODUCTS_MODIFIED, status: 500);
        self::$promo->refuse(125, 'Not supported', only: PromoStandards::MEDIA_MODIFIED);

        self::assertOutcomes(['unchanged'], $this->sync());
    }

    /** @dataProvider replyLimits */
    public function testAnEndlessReplyIsGivenUpAndNotAskedForAgain(string $call, int $megabytes): void
    {
        self::$promo->inject(Fault::Endless, only: $call);
        $this->addPromo();

        self::assertStringContainsString("the reply is longer than {$megabytes} MB", json_encode($this->sync()));
        self::assertCount(1, self::$promo->requests($call));
    }

    public static function replyLimits(): array
    {
        return [[PromoStandards::PRODUCT, 16], [PromoStandards::SELLABLE, 128]];
    }

    public function testAListOfTooManyStylesIsRefused(): void
    {
        $row = static fn (int $n) => "<ProductSellable><productId>{$n}</productId></ProductSellable>";
        $list = '<ProductSellableArray>' . implode(array_map($row, range(0, 100_000))) . '</ProductSellableArray>';
        $reply = "<GetProductSellableResponse>{$list}</GetProductSellableResponse>";
        self::$promo->serve($reply, only: PromoStandards::SELLABLE);
        $this->addPromo();

        self::assertStringContainsString('more than 100000 styles', json_encode($this->sync()));
    }

    public function testAServersErrorPageIsCalledThat(): void
    {
        self::$promo->inject(Fault::ServerError, only: PromoStandards::SELLABLE);
        $this->addPromo();

        $message = implode(array_column($this->sync(), 'message'));
        self::assertStringContainsString('answered HTTP 500 Internal Server Error, with a web page', $message);
        self::assertStringNotContainsString('cannot be read', $message);
    }

    public function testASupplierThatListsNoLinesIsAskedWithoutThem(): void
    {
        $this->openPromo();
        self::$promo->inject(Fault::ReplyLost, times: 1, only: PromoStandards::SEND_PO);
        self::$promo->refuse(214, 'Product detail is not supported', times: 1, only: PromoStandards::STATUS);
        $this->order(['TEE-RED-M' => 1]);
        $this->wait(30, 10);

        $this->assertStates('placed');
        self::assertStringContainsString('Detail>false<', self::$promo->requests(PromoStandards::STATUS)[1]['body']);
    }

    /** @return array<string, int> */
    private static function priceTypesAsked(): array
    {
        $bodies = implode(array_column(self::$promo->requests(PromoStandards::PRICING), 'body'));
        preg_match_all('/priceType>(\w+)</', $bodies, $matches);

        return array_count_values($matches[1]);
    }
}
