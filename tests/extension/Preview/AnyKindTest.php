<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use Supplyline\InputException;
use Supplyline\SupplierException;
use Supplyline\Tests\Sandbox\Dice;
use Supplyline\Tests\Support\Folder;

use function Supplyline\preview;

final class AnyKindTest extends PreviewTestCase
{
    /** @dataProvider kinds */
    public function testHowAFileWasSavedMakesNoDifference(string $kind): void
    {
        $feed = self::goodFeed($kind);
        $expected = self::read($kind, $feed);
        self::assertSame([['A'], ['B'], ['C']], self::pick($expected, 'sku'));

        $forms = [
            'CRLF' => str_replace("\n", "\r\n", $feed),
            'a byte-order mark' => "\u{feff}{$feed}",
            'UTF-16LE' => mb_convert_encoding("\u{feff}{$feed}", 'UTF-16LE', 'UTF-8'),
            'UTF-16BE' => mb_convert_encoding("\u{feff}{$feed}", 'UTF-16BE', 'UTF-8'),
            'no final newline' => rtrim($feed),
            'blank lines' => str_replace("\n", "\n\n", $feed),
        ];
        foreach ($forms as $form => $bytes) {
            self::assertSame($expected, self::read($kind, $bytes), $form);
        }
    }

    /** @dataProvider kinds */
    public function testBareCarriageReturnsLoseNoRowSilently(string $kind): void
    {
        try {
            $preview = self::read($kind, strtr(self::goodFeed($kind), "\n", "\r"));
            self::assertSame([['A'], ['B'], ['C']], self::pick($preview, 'sku'));
        } catch (SupplierException $exception) {
            self::assertStringContainsString('line 1', $exception->getMessage());
        }
    }

    /** @dataProvider kinds */
    public function testALimitGivesTheFirstRows(string $kind): void
    {
        self::assertSame([['A'], ['B']], self::pick(self::read($kind, self::goodFeed($kind), ['limit' => 2]), 'sku'));
    }

    /** @dataProvider kinds */
    public function testAFileCutInItsLastRowIsUnusableWhateverTheLimit(string $kind): void
    {
        $read = static fn () => self::read($kind, substr(self::goodFeed($kind), 0, -3), ['limit' => 1]);

        self::assertRefused(SupplierException::class, 'cut short', $read);
    }

    /** @dataProvider kinds */
    public function testWhatIsNotDataIsNamedForWhatItIs(string $kind): void
    {
        self::assertUnusable('HTML', $kind, "\n<!DOCTYPE html><html><body>Bad gateway</body></html>\n");
        self::assertUnusable('gzip', $kind, gzencode(self::goodFeed($kind)));
        self::assertUnusable('longer than', $kind, '["' . str_repeat('x', 3_000_000) . "\"]\n");
    }

    /** @dataProvider kinds */
    public function testNoOtherKindPassesForThisOne(string $kind): void
    {
        foreach (array_diff(self::KINDS, [$kind]) as $other) {
            self::assertUnusable('', $kind, self::goodFeed($other));
        }
    }

    /**
     * @testWith ["rsr-catalog"]
     *           ["rsr-quantity"]
     *           ["lipseys-catalog"]
     *           ["lipseys-quantity"]
     */
    public function testAnEmptyFileIsCalledEmpty(string $kind): void
    {
        self::assertUnusable('empty', $kind, '');
    }

    public function testBadArgumentsAreNamed(): void
    {
        $absent = Folder::scratch('preview') . '/absent';
        $with = static fn (array $options) => static fn () => self::read('rsr-quantity', "A,0000001\n", $options);

        self::assertRefused(InputException::class, $absent, static fn () => preview('rsr-catalog', $absent));
        self::assertRefused(InputException::class, 'rsr-catalog', static fn () => self::read('rsr', ''));
        self::assertRefused(InputException::class, 'limit', $with(['limit' => -1]));
        self::assertRefused(InputException::class, 'limt', $with(['limt' => 1]));
    }

    /** @dataProvider kinds */
    public function testADamagedFeedGivesSoundRowsOrAClearRefusal(string $kind): void
    {
        $dice = new Dice("damage {$kind}");
        $good = self::goodFeed($kind);
        $refused = 0;
        for ($round = 1; $round <= 1000; $round++) {
            $bytes = self::damaged($good, $dice);
            try {
                $preview = self::read($kind, $bytes);
            } catch (SupplierException $exception) {
                self::assertDoesNotMatchRegularExpression('/internal|panic/', $exception->getMessage());
                $refused++;
                continue;
            }
            $skus = array_column($preview['rows'], 'sku');
            self::assertSame(array_unique($skus), $skus, "Round {$round}");
            foreach (self::pick($preview, 'gtin', 'cost', 'quantity', 'sku') as $row) {
                self::assertMatchesRegularExpression('/^(\d{14})? (\d+\.\d{2,4})? \d* \S/u', implode(' ', $row));
            }
        }
        self::assertNotContains($refused, [0, 1000], 'The damage should spoil some feeds and not others.');
    }

    private static function damaged(string $bytes, Dice $dice): string
    {
        $splinters = [
            '', ';', ',', '"', '\\', "\n", "\r", "\0", "\xff", "\xc3", 'é', '{', '}', '[', ']', '-', '.', 'e999',
            'null', '\ud800', str_repeat('9', 28), str_repeat('é', 300), chr($dice->between(0, 255)),
        ];
        for ($blows = $dice->between(1, 4); $blows > 0; $blows--) {
            $lost = $dice->pick([0, 0, 0, 1, 1, 5, 40, strlen($bytes)]);
            $bytes = substr_replace($bytes, $dice->pick($splinters), $dice->between(0, strlen($bytes)), $lost);
        }

        return $bytes;
    }
}
