<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Sandbox\AtfList;

final class AtfListTest extends PreviewTestCase
{
    private const FIELDS = ['licence', 'name', 'holder', 'city', 'state', 'zip', 'phone'];
    private const ROWS = [
        ['6-04-017-07-9A-00007', '"BIG AL PEÑA', 'MADEUP WORKS LLC', 'AGAWAM', 'MA', '01001', ''],
        ['1-62-037-01-8K-00042', 'EXAMPLETON, PAT Q', 'EXAMPLETON, PAT Q', 'AUSTIN', 'TX', '78701', '5125550100'],
    ];

    private static function list(): AtfList
    {
        return new AtfList([
            '6-04-017-07-9A-00007' => [
                'holder' => 'MADEUP WORKS LLC',
                'name' => '"BIG AL PEÑA',
                'city' => 'AGAWAM',
                'state' => 'MA',
                'zip' => '010011234',
                'phone' => '',
            ],
            '1-62-037-01-8K-00042' => [],
        ]);
    }

    public static function savedForms(): array
    {
        [$csv, $txt] = [self::list()->csv(), self::list()->txt()];
        $reversed = static fn (string $line) => implode("\t", array_reverse(explode("\t", $line)));

        return array_map(static fn (string $bytes) => [$bytes], [
            'CSV with a BOM' => $csv,
            'txt' => $txt,
            'xlsx' => self::list()->xlsx(),
            'bars' => strtr($txt, "\t", '|'),
            'Windows-1252' => iconv('UTF-8', 'CP1252', $txt),
            'rows of tabs' => str_replace("\n", "\n" . str_repeat("\t", 16) . "\r\n", $txt),
            'lost zeros' => preg_replace('/\t0+/', "\t", $txt),
            'a blank header' => str_replace('LICENSE_NAME', '', $csv),
            'short headers' => str_replace('PREMISE_', 'PREM_', $csv),
            'unknown headers' => str_replace(AtfList::HEADER, 'X', $csv),
            'no header' => strstr($txt, "\n"),
            'columns in another order' => implode("\n", array_map($reversed, explode("\r\n", $txt))),
            'a repeated header and rows' => $txt . $txt,
            'no last line end' => rtrim($csv),
        ]);
    }

    /** @dataProvider savedForms */
    public function testEveryFormReadsAlike(string $bytes): void
    {
        $preview = self::read('atf-list', $bytes);

        self::assertSame([self::ROWS, []], [self::pick($preview, ...self::FIELDS), $preview['rejected']]);
    }

    /**
     * @testWith ["9A", "9I", "not a licence number"]
     *           ["\tMA\t", "\tXX\t", "not a US state"]
     *           ["010011234", "1.0011E+07", "not a ZIP code"]
     *           ["\tAGAWAM", "\t", "no city"]
     *           ["WORKS LLC", "WORKS\tLLC", "not a ZIP code"]
     */
    public function testABadRowIsNamedAndTheRestAreRead(string $good, string $bad, string $reason): void
    {
        $preview = self::read('atf-list', str_replace($good, $bad, self::list()->txt()));

        self::assertSame([self::ROWS[1]], self::pick($preview, ...self::FIELDS));
        self::assertSame([2], array_column($preview['rejected'], 'line'));
        self::assertStringContainsString($reason, $preview['rejected'][0]['reason']);
    }

    public function testAFileThatIsNotAWholeListIsRefused(): void
    {
        self::assertUnusable('empty', 'atf-list', '');
        self::assertUnusable('empty', 'atf-list', (new AtfList([]))->csv());
        self::assertUnusable('HTML', 'atf-list', '<!DOCTYPE html><title>Access denied</title>');
        self::assertUnusable('not ATF', 'atf-list', "SKU,Qty\nA,1\n");
        self::assertUnusable('cut short', 'atf-list', substr(self::list()->csv(), 0, -30));
        self::assertUnusable('cut short', 'atf-list', substr(self::list()->txt(), 0, -6));
        self::assertUnusable('cut short', 'atf-list', substr(self::list()->xlsx(), 0, -60));
        self::assertUnusable('malformed', 'atf-list', str_replace('"TX"', '"??"', AtfList::generate(200, 0)->csv()));
    }
}
