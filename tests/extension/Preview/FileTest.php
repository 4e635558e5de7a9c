<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Sandbox\Spreadsheet;

final class FileTest extends PreviewTestCase
{
    private const FIELDS = ['sku', 'gtin', 'name', 'cost', 'quantity'];
    private const HEADER = "Item #,UPC,Description,Dealer Price,Qty\n";
    private const FIRST = "A-100,798681234561,Crème sling,1234.50,1500\n";
    private const SECOND = "00345,012345678905,Case,19.99,100\n";
    private const CLEAN = self::HEADER . self::FIRST . self::SECOND;
    private const ROWS = [
        ['A-100', '00798681234561', 'Crème sling', '1234.50', 1500],
        ['00345', '00012345678905', 'Case', '19.99', 100],
    ];

    public static function savedForms(): array
    {
        $with = static fn (array $changes) => strtr(self::CLEAN, $changes);

        return array_map(static fn (string $bytes) => [$bytes], [
            'clean' => self::CLEAN,
            'semicolons and decimal commas' => $with([',' => ';', '.' => ',', '1234.50' => '1.234,50']),
            'bars' => $with([',' => '|']),
            'a BOM' => "\u{feff}" . self::CLEAN,
            'UTF-16 with tabs' => iconv('UTF-8', 'UTF-16LE', "\u{feff}" . $with([',' => "\t", "\n" => "\r\n"])),
            'old Mac line ends' => $with(["\n" => "\r"]),
            'a title' => "Alder Gear price list\nJune, 2025\n\n" . self::CLEAN,
            'empty rows' => $with(["\n" => "\n,,,,\n\n"]) . str_repeat(",,,,\n", 50_000),
            'a repeated header' => self::HEADER . self::FIRST . self::HEADER . self::SECOND,
            'dollars and thousands' => $with(['1234.50' => '"$1,234.50"', '1500' => '"1,500"']),
            'at least' => $with([",100\n" => ",100+\n"]),
            'a lost zero' => $with(['012345678905' => '12345678905']),
            'a grouped UPC' => $with(['798681234561' => "798\u{202f}681\u{a0}234 561"]),
            'guarded text' => $with(['00345' => '"=""00345"""']),
            'a total that sums the UPCs' => self::CLEAN . "Total,811026913466,,1254.49,1600\n",
            'other usual names' => "SKU,Barcode,Name,Cost,On Hand\n" . self::FIRST . self::SECOND,
            'short names' => "Item No.,UPC #,Title,Cost Each,Qty Avail\n" . self::FIRST . self::SECOND,
            'gzipped' => gzencode(self::CLEAN),
            'zipped on a Mac' => Spreadsheet::zip(['a.csv' => self::CLEAN, '__MACOSX/._a.csv' => 'x']),
        ]);
    }

    public function testAColumnThatMaySayWhatIsAFirearmIsNotOverruledByTheOwnersNo(): void
    {
        $file = static fn (string $header) => "SKU,Qty,Cost,{$header}\nGUN,5,300,Y\n";
        $answer = static fn (string $header, array $options = [])
            => self::read('file', $file($header), $options + ['ffl_required' => 'no'])['rows'][0]['ffl_required'];

        self::assertSame([true, true, false], array_map($answer, ["FFL Req'd", 'FFL (Y/N)', 'Baffle']));
        self::assertTrue($answer('Firearm', ['columns' => 'ffl_required=Firearm']));
        self::assertFalse($answer('Firearm', ['columns' => 'ffl_required=']));
        $this->expectExceptionMessage('"Ships to FFL" may say which rows need a dealer');
        $answer('Ships to FFL');
    }

    /** @dataProvider savedForms */
    public function testAFileAsPeopleSaveItReadsLikeACleanOne(string $bytes): void
    {
        $preview = self::read('file', $bytes);

        self::assertSame([self::ROWS, []], [self::pick($preview, ...self::FIELDS), $preview['rejected']]);
    }

    public function testAWorkbookIsReadPlainZippedOrGzipped(): void
    {
        $workbook = file_get_contents(__DIR__ . '/fixtures/prices.xlsx');

        foreach ([$workbook, Spreadsheet::zip(['prices.xlsx' => $workbook]), gzencode($workbook)] as $bytes) {
            $preview = self::read('file', $bytes);
            $rows = [...self::ROWS, ['D4', null, 'Patch kit', '0.85', null]];
            self::assertSame($rows, self::pick($preview, ...self::FIELDS));
            self::assertSame([7], array_column($preview['rejected'], 'line'));
            self::assertStringContainsString('a date', $preview['rejected'][0]['reason']);
        }
    }

    public static function ruinedRows(): array
    {
        return [
            ['B;7.98682E+11;Case;20;1', 'UPC: a spreadsheet has rounded it to "7.98682E+11"'],
            ['B;7,98682E11;Case;20;1', 'UPC: a spreadsheet has rounded it to "7,98682E11"'],
            ['B;798682000000;Case;20;1', 'UPC: a spreadsheet seems to have rounded it'],
            ['B;;Case;1.234;1', 'cost: "1.234" could be thousands or a decimal'],
            ['B;;Case;#REF!;1', 'cost: "#REF!"'],
            ['B;;Case;20;plenty', 'quantity: "plenty"'],
            ['B;;Case; black;20;1', 'the row has 6 cells, and the header 5'],
            ["B;;Cr\xe8me;20;1", 'name: it is not UTF-8 text'],
        ];
    }

    /** @dataProvider ruinedRows */
    public function testWhatIsAmbiguousOrRuinedIsNamedByRowAndCause(string $row, string $cause): void
    {
        $preview = self::read('file', "Price list\r\n\r\nSKU;UPC;Name;Cost;Qty\r\nA;;Sling;20;1\r\n{$row}\r\n");

        self::assertSame([['A']], self::pick($preview, 'sku'));
        self::assertSame(5, $preview['rejected'][0]['line']);
        self::assertStringContainsString($cause, $preview['rejected'][0]['reason']);
    }

    public function testTheOwnerSettlesWhatTheFileCannot(): void
    {
        $options = ['columns' => 'sku=Ref,cost=Net', 'decimal' => 'comma', 'encoding' => 'windows-1252'];

        $preview = self::read('file', "Ref;Name;Net;Cost;MAP\nA;Cr\xe8me;1.234;9;1.500\n", $options);

        self::assertSame([['A', 'Crème', '1234.00', '1500.00']], self::pick($preview, 'sku', 'name', 'cost', 'map'));
    }

    public function testATotalOverTheStoresIsNotOneMoreStore(): void
    {
        $report = Spreadsheet::stockReport(['Main St', 'A', 4, 9, 2], ['Airport', 'A', 1, 0], ['Total', 'A', 5, 9]);

        self::assertSame(
            [['Main St', 4, 9], ['Airport', 1, 0]],
            self::pick(self::read('stores', $report), 'location', 'quantity', 'sold'),
        );
    }

    public function testAFileThatCannotBeTrustedIsRefusedWhole(): void
    {
        $unclosed = self::HEADER . "B,,\"Case,20,1\n" . self::FIRST . self::SECOND;

        self::assertUnusable('line 2: a quotation mark', 'file', $unclosed);
        self::assertUnusable('both "Cost" and "Dealer Price"', 'file', "SKU,Cost,Dealer Price\nA,1,2\n");
        self::assertUnusable('no header names a SKU', 'file', self::FIRST . self::SECOND);
        self::assertUnusable('holds 2 files', 'file', Spreadsheet::zip(['a.csv' => self::CLEAN, 'b.csv' => 'x']));
        self::assertUnusable('cut short', 'file', substr(Spreadsheet::zip(['a.csv' => self::CLEAN]), 0, -30));
        self::assertUnusable('cannot be read', 'file', substr(gzencode(self::CLEAN), 0, -6));
    }
}
