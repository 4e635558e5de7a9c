<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\Tests\Sandbox\RsrCatalog;

final class RsrSupplementsTest extends PreviewTestCase
{
    private const GOOD = "Z;\"ALL\";NY;S;Y\n";

    public function testASkusLinesBecomeOneRowWhereverTheyLie(): void
    {
        $preview = self::read('rsr-restrictions', <<<'FILE'
            B;"ALL";NY;S;F
            A;"COOK";IL;T;H
            B;"ALL";CA;S;Y;
            A;"O'FALLON; WEST";IL;C;Y
            B;"ALL";NY;S;F
            FILE);

        $expected = [
            ['B', [['CA', 'state', '', 'block'], ['NY', 'state', '', 'no_drop_ship']]],
            ['A', [['IL', 'county', 'COOK', 'capacity_permit'], ['IL', 'city', "O'FALLON; WEST", 'block']]],
        ];
        self::assertSame([$expected, []], [self::pick($preview, 'sku', 'restrictions'), $preview['rejected']]);
    }

    public function testEachCodeHasItsMeaning(): void
    {
        $meanings = [
            'Y' => 'block', 'F' => 'no_drop_ship', 'A' => 'affidavit', 'L' => 'licence', 'H' => 'capacity_permit',
            'O' => 'sot', 'S' => 'assault_permit', 'R' => 'short_barrel_permit', 'Q' => 'other', 'y' => 'block',
        ];
        foreach ($meanings as $code => $meaning) {
            [$row] = self::read('rsr-restrictions', "A;\"ALL\";CA;S;{$code}\n")['rows'];
            self::assertSame([['CA', 'state', '', $meaning]], $row['restrictions']);
        }
    }

    /**
     * @testWith ["A;\"ALL\";CA;X;Y", "scope", 1]
     *           ["A;\"\";CA;C;Y", "blank", 1]
     *           ["A;\"LA CAÑADA\";CA;C;Y", "plain letters", 1]
     *           ["A;\"ALL\";CA;S;", "code", 1]
     *           ["A;\"ALL\";CA", "scope", 1]
     *           ["A;\"ALL\";ZZ;S;Y", "ZZ", 59]
     *           ["A;CA;S;Y", "state", 59]
     */
    public function testAMalformedLineHoldsOrdersWhereverItMightApply(string $line, string $cause, int $states): void
    {
        $preview = self::read('rsr-restrictions', "{$line}\n" . self::GOOD);

        $restrictions = $preview['rows'][0]['restrictions'];
        self::assertCount($states, $restrictions);
        self::assertContains(['CA', 'state', '', 'other'], $restrictions);
        self::assertSame([1], array_column($preview['rejected'], 'line'));
        self::assertStringContainsString($cause, $preview['rejected'][0]['reason']);
    }

    /**
     * @testWith [";\"ALL\";CA;S;Y"]
     *           ["ZZH-10"]
     *           ["A;\"ALB;\"ALL\";NY;S;Y"]
     *           ["A;\"ALL\";CA;S;YB;\"ALL\";NY;S;Y"]
     */
    public function testALineThatMayBeAnySkusSpoilsTheFile(string $line): void
    {
        self::assertUnusable('line 2', 'rsr-restrictions', self::GOOD . "{$line}\n" . self::GOOD);
    }

    public function testRestrictionsThatAreEmptyCutShortOrPastALimitAreUnusable(): void
    {
        self::assertUnusable('empty', 'rsr-restrictions', '');
        self::assertUnusable('cut short', 'rsr-restrictions', self::GOOD . 'A;"ALL";CA;S;');
        self::assertUnusable('more than 10000 lines', 'rsr-restrictions', str_repeat(self::GOOD, 10_001));
    }

    public function testAttributesAreNamedAndAShiftedRowIsRejected(): void
    {
        $preview = self::read('rsr-attributes', implode([
            RsrCatalog::attributesLine('A', [6 => '4.5"', 21 => '223 Rem', 22 => '556NATO', 30 => 'Z', 31 => 'Z']),
            RsrCatalog::attributesLine('B', [3 => 'Case; lock']),
        ]));

        $attributes = [['Model', 'Z'], ['Caliber', '223 Rem, 556NATO'], ['Barrel length', '4.5"']];
        self::assertSame([['A', $attributes]], self::pick($preview, 'sku', 'attributes'));
        self::assertSame([2], array_column($preview['rejected'], 'line'));
    }

    /**
     * @testWith [";"]
     *           [","]
     */
    public function testDescriptionsKeepTheirInchMarksAndSeparators(string $separator): void
    {
        $preview = self::read('rsr-descriptions', strtr(<<<'FILE'
            SELLCOPY|A|"Fits 3.5" barrels; light, and 4"" wide"
            FEATURES|A|"Length: 7""|""|"Black; matte"|
            SELLCOPY|B|"Cut off
            SELLCOPY|C|Plain

            FILE, '|', $separator));

        [$copy, $features, $plain] = $preview['rows'];
        self::assertSame('Fits 3.5" barrels; light, and 4" wide', $copy['text']);
        self::assertSame(['Length: 7"', 'Black; matte'], $features['features']);
        self::assertSame(['Plain', [3]], [$plain['text'], array_column($preview['rejected'], 'line')]);
    }
}
