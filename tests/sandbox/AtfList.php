<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Supplyline\Engine;

/** ATF's list of licensees, with invented people in it. */
final class AtfList
{
    public const HEADER = [
        'LIC_REGN', 'LIC_DIST', 'LIC_CNTY', 'LIC_TYPE', 'LIC_XPRDTE', 'LIC_SEQN', 'LICENSE_NAME', 'BUSINESS_NAME',
        'PREMISE_STREET', 'PREMISE_CITY', 'PREMISE_STATE', 'PREMISE_ZIP_CODE',
        'MAIL_STREET', 'MAIL_CITY', 'MAIL_STATE', 'MAIL_ZIP_CODE', 'VOICE_PHONE',
    ];

    private const PLAIN = [
        'holder' => 'EXAMPLETON, PAT Q',
        'name' => '',
        'street' => '1 SAMPLE RD',
        'city' => 'AUSTIN',
        'state' => 'TX',
        'zip' => '787011234',
        'phone' => '5125550100',
    ];

    /** Texas, as in the real list, has an eighth of the rows. */
    private const STATES = [
        'TX' => 750, 'FL' => 320, 'PA' => 150, 'OH' => 430, 'MO' => 630, 'NC' => 270, 'CA' => 900, 'GA' => 300,
    ];

    /** @param array<string, array> $licensees By licence number, the fields that differ from a plain dealer's. */
    public function __construct(public readonly array $licensees)
    {
    }

    /** A Texan number whose term ends so many months after `$now`. */
    public static function licence(int $sequence, int $now, int $months = 24, string $type = '01'): string
    {
        $month = (int) gmdate('Y', $now) * 12 + (int) gmdate('n', $now) - 1 + $months;

        return sprintf('5-74-453-%s-%d%s-%05d', $type, intdiv($month, 12) % 10, 'ABCDEFGHJKLM'[$month % 12], $sequence);
    }

    public static function generate(int $rows, int $now): self
    {
        [$licensees, $states] = [[], array_keys(self::STATES)];
        for ($n = 0; $n < $rows; $n++) {
            $state = $states[$n % count($states)];
            $licensees[self::licence($n, $now, 1 + $n % 35)] = [
                'holder' => "HOLDER {$n} ENTERPRISES LLC",
                'name' => ['ALDER', 'BIRCH', 'CEDAR'][$n % 3] . " GUNS {$n}",
                'city' => 'TOWN' . $n % 499,
                'state' => $state,
                'zip' => sprintf('%05d', self::STATES[$state] * 100 + $n % 1499),
            ];
        }

        return new self($licensees);
    }

    /** Readies an engine to send firearms, ammunition and magazines to any state, and to this Texan dealer. */
    public static function allow(Engine $engine, string $licence): void
    {
        $engine->importDealers(Spreadsheet::save((new self([$licence => []]))->csv()));
        $engine->updateShippingSettings(
            array_fill_keys(['firearms_states', 'ammunition_states', 'magazines_states'], 'all'),
        );
    }

    public function csv(): string
    {
        $quoted = static fn (string $cell) => '"' . str_replace('"', '""', $cell) . '"';
        $line = static fn (array $row) => implode(',', array_map($quoted, $row)) . "\r\n";

        return "\u{feff}" . implode(array_map($line, $this->rows()));
    }

    public function txt(): string
    {
        return implode(array_map(static fn (array $row) => implode("\t", $row) . "\r\n", $this->rows()));
    }

    /** As a spreadsheet keeps it: whatever looks like a number is one, and has lost its leading zeros. */
    public function xlsx(): string
    {
        $cell = static fn (string $text) => ctype_digit($text)
            ? '<c><v>' . (int) $text . '</v></c>'
            : '<c t="inlineStr"><is><t>' . htmlspecialchars($text, ENT_XML1) . '</t></is></c>';
        $row = static fn (array $cells) => '<row>' . implode(array_map($cell, $cells)) . '</row>';
        $rows = implode(array_map($row, $this->rows()));
        $relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
        $relation = static fn (string $type, string $target)
            => "<Relationships><Relationship Id='r1' Type='{$relations}/{$type}' Target='{$target}'/></Relationships>";
        $sheets = "<sheets><sheet name='List' sheetId='1' r:id='r1'/></sheets>";

        return Spreadsheet::zip([
            '_rels/.rels' => $relation('officeDocument', 'xl/workbook.xml'),
            'xl/workbook.xml' => "<workbook xmlns:r='{$relations}'>{$sheets}</workbook>",
            'xl/_rels/workbook.xml.rels' => $relation('worksheet', 'worksheets/sheet1.xml'),
            'xl/worksheets/sheet1.xml' => "<worksheet><sheetData>{$rows}</sheetData></worksheet>",
        ]);
    }

    /** @return list<list<string>> */
    private function rows(): array
    {
        $rows = [self::HEADER];
        foreach ($this->licensees as $licence => $fields) {
            $fields = array_values(array_replace(self::PLAIN, $fields));
            $mail = ['PO BOX 9', 'ELSEWHERE', 'OK', '73001'];
            $rows[] = [...explode('-', $licence), ...array_slice($fields, 0, 6), ...$mail, $fields[6]];
        }

        return $rows;
    }
}
