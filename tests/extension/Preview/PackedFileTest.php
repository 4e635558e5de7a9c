<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Sandbox\Spreadsheet;

/** Small files that would take far more time or memory than their size suggests. */
final class PackedFileTest extends PreviewTestCase
{
    private const TABLE = "SKU,Cost\nA,1\n";

    /** @dataProvider excesses */
    public function testAFilePastALimitIsRefused(string $cause, callable $file): void
    {
        self::assertUnusable($cause, 'file', $file());
    }

    public static function excesses(): array
    {
        $inline = static fn (string $xml) => "<row><c t=\"inlineStr\"><is>{$xml}</is></c></row>";
        $run = '<r><t>' . str_repeat('x', 1000) . '</t></r>';
        $ignored = '<row><c><v>1</v></c><c><v>1</v></c><c t="s"><v>2</v></c></row>';
        $names = static fn () => array_map(static fn (int $n) => str_pad("{$n}", 60_000), range(1, 150));

        return [
            ['a row is longer than', static fn () => self::TABLE . 'B,' . str_repeat('x', 200_000)],
            ['a row is longer than', static fn () => self::TABLE . 'B,' . str_repeat(',', 200_000)],
            ['10000000 lines', static fn () => gzencode(self::TABLE . str_repeat(str_pad(',', 100_000, "\n"), 102))],
            ['packed too many times', static fn () => gzencode(gzencode(gzencode(self::TABLE)))],
            ['list of files is longer than 8 MB', static fn () => Spreadsheet::zip(array_fill_keys($names(), ''))],
            ['unpacks to over 48 MB', static fn () => self::workbook('', str_repeat(' ', 49 << 20))],
            ['a cell is longer than', static fn () => self::workbook($inline(str_repeat('x', 1 << 20)))],
            ['a cell is longer than', static fn () => self::workbook($inline(str_repeat($run, 1000)))],
            ['more than 32 deep', static fn () => self::workbook(str_repeat('<a>', 100))],
            ['more than 256 sheets', static fn () => self::workbook('', sheets: 257)],
            ['line 2: a row is longer than', static fn () => self::workbook($ignored, str_repeat('x', 200_000))],
            ['over 1024 MB', static fn () => self::workbook(str_repeat($ignored, 9000), str_repeat('x', 130_000))],
        ];
    }

    /** Under a header of SKU and Cost. `$text` is the shared text numbered 2. */
    private static function workbook(string $rows, string $text = '', int $sheets = 1): string
    {
        $relation = static fn (string $kind, string $target) => "<Relationships><Relationship Id=\"r1\"
            Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{$kind}\"
            Target=\"{$target}\"/></Relationships>";
        $sheets = str_repeat('<sheet name="a" r:id="r1"/>', $sheets);
        $header = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>';

        return Spreadsheet::zip([
            '_rels/.rels' => $relation('officeDocument', 'xl/workbook.xml'),
            'xl/_rels/workbook.xml.rels' => $relation('worksheet', 'worksheets/a.xml'),
            'xl/workbook.xml' => "<workbook><sheets>{$sheets}</sheets></workbook>",
            'xl/sharedStrings.xml' => "<sst><si><t>SKU</t></si><si><t>Cost</t></si><si><t>{$text}</t></si></sst>",
            'xl/worksheets/a.xml' => "<worksheet><sheetData>{$header}{$rows}</sheetData></worksheet>",
        ]);
    }
}
