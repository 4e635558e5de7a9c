<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Preview;

use PHPUnit\Framework\TestCase;
use Supplyline\SupplierException;
use Supplyline\Tests\Extension\Refusals;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Folder;

use function Supplyline\preview;

abstract class PreviewTestCase extends TestCase
{
    use Refusals;

    protected const KINDS = ['rsr-catalog', 'rsr-quantity', 'rsr-deleted', 'lipseys-catalog', 'lipseys-quantity'];

    private static string $file;

    protected static function read(string $kind, string $bytes, array $options = []): array
    {
        file_put_contents(self::$file ??= Folder::scratch('preview') . '/feed', $bytes);

        return preview($kind, self::$file, $options);
    }

    protected static function assertUnusable(string $cause, string $kind, string $bytes): void
    {
        self::assertRefused(SupplierException::class, $cause, static fn () => self::read($kind, $bytes));
    }

    /** A sound feed of three rows: A, B and C. */
    protected static function goodFeed(string $kind): string
    {
        $items = [['sku' => 'A', 'quantity' => 1], ['sku' => 'B', 'quantity' => 0], ['sku' => 'C', 'quantity' => 250]];
        $lipseys = LipseysCatalog::of(...$items);

        return match ($kind) {
            'rsr-catalog' => RsrCatalog::of(...$items)->catalogFile(),
            'rsr-quantity' => RsrCatalog::of(...$items)->quantityFile(),
            'rsr-deleted' => RsrCatalog::deletedFile('A', 'B', 'C'),
            'lipseys-catalog' => self::envelope([...$lipseys->catalogItems()]),
            'lipseys-quantity' => self::envelope(['nextUpdate' => null, 'items' => $lipseys->pricingItems()]),
        };
    }

    protected static function envelope(array $data): string
    {
        $reply = ['success' => true, 'authorized' => true, 'errors' => [], 'data' => $data];

        return json_encode($reply, JSON_PRETTY_PRINT) . "\n";
    }

    public static function kinds(): array
    {
        return array_combine(self::KINDS, array_chunk(self::KINDS, 1));
    }

    /** @return list<list<mixed>> */
    protected static function pick(array $preview, string ...$fields): array
    {
        $pick = static fn (array $row) => array_map(static fn (string $field) => $row[$field], $fields);

        return array_map($pick, $preview['rows']);
    }
}
