<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\SupplierException;
use Supplyline\Tests\Sandbox\Dice;

final class PromoStandardsTest extends PreviewTestCase
{
    private const PRODUCT = 'promostandards-product';
    private const PRICING = 'promostandards-pricing';
    private const INVENTORY = 'promostandards-inventory';

    private const ROOTS = [
        self::PRODUCT => 'GetProductResponse',
        self::PRICING => 'GetConfigurationAndPricingResponse',
        self::INVENTORY => 'GetInventoryLevelsResponse',
    ];

    public function testColourAndSizeComeFromWhereverTheSupplierPutsThem(): void
    {
        $colour = static fn (string $colorName, string $standardColorName = '') => [
            'Color' => compact('colorName', 'standardColorName'),
        ];
        $preview = self::product(
            self::part('A', 'Navy', 'M'),
            ['partId' => ' B ', 'ApparelSize' => ['labelSize' => 'CUSTOM', 'customSize' => '32x30']],
            ['partId' => 'C', 'ColorArray' => [$colour('Red'), $colour('Tan')]],
            ['partId' => 'D', 'ColorArray' => '', 'primaryColor' => $colour('Teal')],
            ['partId' => 'E', 'ColorArray' => $colour('JetGray', 'Jet Gray')],
            ['partId' => 'F', 'ColorArray' => $colour('Moss', 'Green')],
            self::part('G', 'N/A', 'S'),
        );

        self::assertSame(
            ['Navy, M', '32x30', 'Red/Tan', 'Teal', 'Jet Gray', 'Moss', 'S'],
            str_replace('Tee® - ', '', array_column($preview['rows'], 'name')),
        );
        self::assertSame(range('A', 'G'), array_column($preview['rows'], 'sku'));
    }

    public function testPartsThatShareColourAndSizeAreToldApart(): void
    {
        $preview = self::product(
            self::part('A', 'Navy', 'M', 'Mens'),
            self::part('B', 'NAVY', 'M', 'Youth'),
            self::part('C', 'Red', 'M') + ['description' => 'Tall'],
            self::part('D', 'Red', 'M') + ['description' => 'Short'],
            self::part('E', 'Red', 'L'),
            self::part('F', 'Red', 'L'),
            self::part('G', 'Red', 'S'),
            self::part('G', 'Red', 'S'),
        );

        self::assertSame(
            ['M (Mens)', 'M (Youth)', 'M (Tall)', 'M (Short)', 'L (E)', 'L (F)', 'S'],
            array_column($preview['rows'], 'size'),
        );
    }

    public function testOnlyAnEndDateThatHasPassedDiscontinues(): void
    {
        $dates = ['2020-05-01T00:00:00', '2020-05-01', '2020-05-01T10:00:00.5-08:00', '2999-01-01', '1900-01-01', ''];
        $parts = array_map(static fn (string $date) => ['partId' => "P{$date}", 'endDate' => $date], $dates);

        $discontinued = array_column(self::product(...$parts)['rows'], 'discontinued');

        self::assertSame([true, true, true, false, false, false], $discontinued);
    }

    /** @dataProvider stock */
    public function testTheWarehousesAddUpToTheTotal(array $part, ?int $quantity, array $warehouses): void
    {
        [$row] = self::inventory($part)['rows'];

        self::assertSame($quantity, $row['quantity']);
        self::assertSame($warehouses, array_column($row['warehouses'] ?? [], 'quantity', 'location'));
    }

    public static function stock(): array
    {
        $two = [['Reno', '7'], ['Erie', '5']];
        $madeToOrder = ['manufacturedItem' => 'true'];

        return [
            'as they should' => [self::counted('12.0000', $two), 12, ['Reno' => 7, 'Erie' => 5]],
            'no total' => [self::counted(null, $two), 12, ['Reno' => 7, 'Erie' => 5]],
            'a lower total' => [self::counted('9', $two), 9, ['Reno' => 7, 'Erie' => 2]],
            'a higher total' => [self::counted('20', $two), 20, ['Reno' => 7, 'Erie' => 5]],
            'one name twice' => [self::counted('12', [['Reno', '7'], ['Reno', '5']]), 12, ['Reno' => 12]],
            'no name' => [self::counted('7', [['', '7']]), 7, ['W0' => 7]],
            'no counts by warehouse' => [self::counted('30', [['Reno', '']]), 30, []],
            'sold out' => [self::counted('0', []), 0, []],
            'oversold' => [self::counted('-4', []), 0, []],
            'nothing' => [self::counted(null, []), null, []],
            'prose' => [['quantityAvailable' => 'Call us'], null, []],
            'plain text' => [['quantityAvailable' => ' 41 '], 41, []],
            'grouped, and at least' => [['quantityAvailable' => '1,250+'], 1250, []],
            'a decimal comma' => [['quantityAvailable' => '1,5'], null, []],
            'none, but made to order' => [self::counted('0', [['Reno', '0']]) + $madeToOrder, null, []],
            'some, and made to order' => [self::counted('3', []) + $madeToOrder, 3, []],
        ];
    }

    /** @dataProvider prices */
    public function testTheBreaksAreThoseInEffect(array $prices, ?string $cost, array $breaks, ?string $flag): void
    {
        [$row] = self::pricing([['partId' => 'A'] + self::priced(...$prices)])['rows'];

        self::assertSame([$cost, $flag], [$row['cost'], $row['flag'] ?? null]);
        self::assertSame($breaks, array_column($row['breaks'] ?? [], 'cost', 'from'));
        self::assertSame(array_key_first($breaks), $row['minimum'] ?? null);
    }

    public static function prices(): array
    {
        $coming = ['priceEffectiveDate' => '2999-01-01T00:00:00'];
        $past = ['priceExpiryDate' => '2020-01-01T00:00:00'];

        return [
            'out of order' => [[[50, '4.1234'], [12, '5']], '5.00', [12 => '5.00', 50 => '4.1234'], null],
            'one still to come' => [[[1, '5'], [1, '6', $coming]], '5.00', [1 => '5.00'], null],
            'one replaced' => [[[1, '6', $past], [1, '5']], '5.00', [1 => '5.00'], null],
            'one never replaced' => [[[1, '6', $past]], '6.00', [1 => '6.00'], null],
            'zero' => [[[1, '0.00']], null, [], null],
            'by the dozen' => [[[1, '48', ['priceUom' => 'DZ']]], '48.00', [1 => '48.00'], 'packed'],
            'by both' => [[[1, '48', ['priceUom' => 'CA']], [1, '5']], '5.00', [1 => '5.00'], null],
        ];
    }

    public function testAnUnreadableBreakRejectsItsPartAlone(): void
    {
        $preview = self::pricing([
            ['partId' => 'A'] + self::priced([1, '5']),
            ['partId' => 'B'] + self::priced([1, '1,50'], [12, '1']),
        ]);

        self::assertSame([['A']], self::pick($preview, 'sku'));
        self::assertSame([2], array_column($preview['rejected'], 'line'));
        self::assertStringContainsString('"1,50"', $preview['rejected'][0]['reason']);
    }

    public function testAnOptionalExtraIsFlaggedAndARequiredOneMakesAKit(): void
    {
        $flags = static fn (string $isRequired) => array_column(self::pricing([
            ['partId' => 'MUG', 'partGroup' => '1', 'partGroupRequired' => 'true'],
            ['partId' => 'LID', 'partGroup' => '2', 'partGroupRequired' => $isRequired],
        ])['rows'], 'flag', 'sku');

        self::assertSame(['LID' => 'kit'], $flags('false'));
        self::assertSame(['MUG' => 'kit', 'LID' => 'kit'], $flags('true'));
    }

    public function testAnotherCurrencyIsRefused(): void
    {
        $read = static fn () => self::pricing([['partId' => 'A'] + self::priced([1, '5'])], 'CAD');

        self::assertRefused(SupplierException::class, 'the prices are in CAD', $read);
    }

    public function testALimitCountsPartsAndNotWarehouses(): void
    {
        $preview = self::read(self::INVENTORY, self::sound(), ['limit' => 1]);

        self::assertSame([['A', 12]], self::pick($preview, 'sku', 'quantity'));
    }

    public function testHowAReplyIsWrittenMakesNoDifference(): void
    {
        $reply = self::sound();
        $declared = static fn (string $encoding) => "<?xml version=\"1.0\" encoding=\"{$encoding}\"?>{$reply}";
        $note = ['ServiceMessageArray' => ['ServiceMessage' => ['code' => '299', 'severity' => 'information']]];
        $forms = [
            'indented' => str_replace('><', ">\r\n\t<", $reply),
            'prefixed' => preg_replace('~<(/?)(\w+)>~', '<$1ns2:$2>', $reply),
            'a byte-order mark' => "\u{feff}{$declared('UTF-8')}",
            'Latin-1' => mb_convert_encoding($declared('ISO-8859-1'), 'ISO-8859-1', 'UTF-8'),
            'UTF-16' => mb_convert_encoding("\u{feff}{$declared('UTF-16')}", 'UTF-16LE', 'UTF-8'),
            'UTF-16 in name only' => $declared('utf-16'),
            'references' => str_replace('é', '&#xE9;', $reply),
            'CDATA and comments' => str_replace('Café', 'C<!-- - --><![CDATA[afé]]>', $reply),
            'unknown elements' => str_replace('<partId>', '<Extra><partId>X</partId></Extra><partId>', $reply),
            'a header' => str_replace('<s:Body>', '<s:Header><Fault/></s:Header><s:Body>', $reply),
            'an error that is none' => self::adding('<errorMessage>OK</errorMessage>')($reply),
            'a note of success' => self::adding(self::xml($note))($reply),
        ];
        $expected = self::read(self::INVENTORY, $reply);
        self::assertSame([['A', 'Café & Cream'], ['B', 'Red']], self::pick($expected, 'sku', 'colour'));
        foreach ($forms as $form => $bytes) {
            self::assertSame($expected, self::read(self::INVENTORY, $bytes), $form);
        }
    }

    /** @dataProvider unusable */
    public function testWhatIsNotASoundReplyIsRefused(string $cause, callable $spoil): void
    {
        self::assertUnusable($cause, self::INVENTORY, $spoil(self::sound()));
    }

    public static function unusable(): array
    {
        $adding = self::adding(...);
        $fault = '<Envelope><Body><Fault><faultstring>Out of order</faultstring></Fault></Body></Envelope>';
        $error = ['ServiceMessage' => ['code' => '999', 'description' => 'Partial results', 'severity' => 'Error']];

        return [
            'a DOCTYPE' => ['DOCTYPE', static fn (string $it) => "<!DOCTYPE a [<!ENTITY b 'c'>]>{$it}"],
            'an entity' => ['entity "&b;"', $adding('<Unread>&b;</Unread>')],
            'deep nesting' => ['more than 32 deep', $adding(str_repeat('<a>', 1_000_000))],
            'a tag left open' => ['not well-formed', $adding('<a>')],
            'too long' => ['longer than 16 MB', static fn (string $it) => $it . str_repeat(' ', 16 << 20)],
            'too many parts' => ['more than 50000', static fn (string $it) => str_replace(
                '<PartInventoryArray>',
                '<PartInventoryArray>' . str_repeat('<PartInventory/>', 50_000),
                $it,
            )],
            'two replies' => ['second root', static fn (string $it) => $it . $it],
            'a warning before it' => ['not XML', static fn (string $it) => "Warning: no such file\n{$it}"],
            'another reply' => ['<GetProductResponse>', static fn () => self::reply(self::PRODUCT, [])],
            'a page' => ['HTML', static fn () => '<html><body>Bad gateway<br></body></html>'],
            'an unknown encoding' => ['"X"', static fn (string $it) => "<?xml version='1.0' encoding='X'?>{$it}"],
            'nothing' => ['empty', static fn () => ''],
            'no parts' => ['empty', static fn () => self::reply(self::INVENTORY, ['Inventory' => ''])],
            'a fault' => ['Out of order', static fn () => $fault],
            'an error beside rows' => ['999: Partial results', $adding(self::xml(['ServiceMessageArray' => $error]))],
        ];
    }

    public function testAReplyThatIsCutAnywhereIsRefused(): void
    {
        $reply = self::sound();
        for ($length = 0; $length < strlen($reply); $length++) {
            self::assertUnusable('cannot be read', self::INVENTORY, substr($reply, 0, $length));
        }
    }

    public function testOddValuesGiveSoundRowsOrAClearRefusal(): void
    {
        $odd = [
            '', ' ', '-1', '0', '.', '1e9', str_repeat('9', 30), '0.' . str_repeat('3', 40), str_repeat('é', 300),
            '<a/>', '9999-12-31T23:59:59', 'éééééé-01T00:00', '&#1;', "\xff", '&lt;script&gt;', 'NULL', 'MR',
        ];
        $dimension = ['dimensionUom' => 'YD', 'depth' => '2', 'weightUom' => 'KG', 'weight' => '1'];
        $part = self::part('A', 'Red', 'M') + ['Dimension' => $dimension, 'endDate' => '1'];
        $prices = self::priced([1, '5', ['priceExpiryDate' => '1']]);
        $replies = [
            self::INVENTORY => self::sound(),
            self::PRODUCT => self::productReply([$part]),
            self::PRICING => self::pricingReply([['partId' => 'A'] + $prices]),
        ];
        $dice = new Dice('odd values');
        foreach ($replies as $kind => $reply) {
            $swap = static fn (array $match) => $dice->between(1, 4) === 1 ? ">{$dice->pick($odd)}<" : $match[0];
            for ($round = 1; $round <= 300; $round++) {
                try {
                    $rows = self::read($kind, preg_replace_callback('/>[^<]+</', $swap, $reply))['rows'];
                } catch (SupplierException $exception) {
                    self::assertDoesNotMatchRegularExpression('/internal|panic/', $exception->getMessage());
                    continue;
                }
                foreach (self::pick(compact('rows'), 'cost', 'quantity', 'sku') as $row) {
                    self::assertMatchesRegularExpression('/^(\d+\.\d{2,4})? \d* [^<\s]/u', implode(' ', $row));
                }
            }
        }
    }

    /** Puts something after an inventory reply's data. */
    private static function adding(string $xml): callable
    {
        return static fn (string $reply) => str_replace('</Inventory>', "</Inventory>{$xml}", $reply);
    }

    private static function product(array ...$parts): array
    {
        return self::read(self::PRODUCT, self::productReply($parts));
    }

    private static function productReply(array $parts): string
    {
        return self::reply(self::PRODUCT, ['Product' => [
            'ProductPartArray' => self::each('ProductPart', $parts),
            'productName' => '<b>Tee</b>&reg;',
        ]]);
    }

    private static function part(string $id, string $colour, string $size, string $cut = 'Unisex'): array
    {
        return [
            'partId' => $id,
            'ColorArray' => ['Color' => ['colorName' => $colour]],
            'ApparelSize' => ['apparelStyle' => $cut, 'labelSize' => $size],
        ];
    }

    private static function pricing(array $parts, string $currency = 'USD'): array
    {
        return self::read(self::PRICING, self::pricingReply($parts, $currency));
    }

    private static function pricingReply(array $parts, string $currency = 'USD'): string
    {
        $configuration = ['PartArray' => self::each('Part', $parts), 'currency' => $currency];

        return self::reply(self::PRICING, ['Configuration' => $configuration]);
    }

    /** Each price is a quantity, a cost, and any other fields. */
    private static function priced(array ...$prices): array
    {
        $price = static fn (array $it) => ($it[2] ?? []) + ['minQuantity' => $it[0], 'price' => $it[1]];

        return ['PartPriceArray' => self::each('PartPrice', array_map($price, $prices))];
    }

    private static function inventory(array $part): array
    {
        return self::read(self::INVENTORY, self::inventoryReply([['partId' => 'A'] + $part]));
    }

    private static function inventoryReply(array $parts): string
    {
        $inventory = ['PartInventoryArray' => self::each('PartInventory', $parts)];

        return self::reply(self::INVENTORY, ['Inventory' => $inventory]);
    }

    private static function sound(): string
    {
        return self::inventoryReply([
            ['partId' => 'A', 'partColor' => 'Café & Cream'] + self::counted('12', [['Reno', '7'], ['Erie', '5']]),
            ['partId' => 'B', 'partColor' => 'Red'] + self::counted('1', []),
        ]);
    }

    /** Each warehouse also has stock due in later. */
    private static function counted(?string $total, array $warehouses): array
    {
        $quantity = static fn (string $value) => ['Quantity' => ['uom' => 'EA', 'value' => $value]];
        $location = static fn (array $warehouse, int $number) => [
            'inventoryLocationId' => "W{$number}",
            'inventoryLocationName' => $warehouse[0],
            'inventoryLocationQuantity' => $quantity($warehouse[1]),
            'FutureAvailabilityArray' => ['FutureAvailability' => $quantity('900')],
        ];
        $locations = self::each('InventoryLocation', array_map($location, $warehouses, array_keys($warehouses)));

        return ['InventoryLocationArray' => $locations]
            + ($total === null ? [] : ['quantityAvailable' => $quantity($total)]);
    }

    private static function reply(string $kind, array $content): string
    {
        $body = self::xml(['s:Body' => [self::ROOTS[$kind] => $content]]);

        return "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\">{$body}</s:Envelope>";
    }

    private static function each(string $name, array $items): array
    {
        return array_map(static fn (array $item) => [$name => $item], $items);
    }

    private static function xml(array|string|int $content): string
    {
        $element = static fn (int|string $name, mixed $inner) => is_int($name)
            ? self::xml($inner)
            : "<{$name}>" . self::xml($inner) . "</{$name}>";

        return is_array($content)
            ? implode(array_map($element, array_keys($content), $content))
            : htmlspecialchars((string) $content, ENT_XML1);
    }
}
