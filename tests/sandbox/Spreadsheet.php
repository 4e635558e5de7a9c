<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Supplyline\Tests\Support\Folder;

/** The files that suppliers and tills write. */
final class Spreadsheet
{
    /** @param array<string, int> $quantities By SKU. Each item has the UPC that other catalogs give that SKU. */
    public static function priceList(array $quantities, string $cost = '20.00'): string
    {
        $row = static fn (string $sku, int $units) => "{$sku}," . Goods::upc($sku) . ",Item {$sku},{$cost},{$units}\n";

        return "SKU,UPC,Name,Cost,Qty\n" . implode(array_map($row, array_keys($quantities), $quantities));
    }

    /**
     * @param int|list<int> $rows How many, or their numbers.
     * @return iterable<string> A price list with a long description on each row.
     */
    public static function longPriceList(int|array $rows, int $descriptionBytes, ?callable $quantityOf = null): iterable
    {
        yield "SKU,Name,Cost,Qty,Long Description\n";
        $text = str_pad('', $descriptionBytes, 'Lorem ipsum ');
        $quantityOf ??= static fn (): int => 5;
        $row = static fn (int $n) => "S{$n},Item {$n},20.00,{$quantityOf($n)},{$text}\n";
        foreach (array_chunk(is_int($rows) ? range(1, $rows) : $rows, 1000) as $numbers) {
            yield implode(array_map($row, $numbers));
        }
    }

    /** @param array{0: string, 1: string, 2: int, 3?: ?int, 4?: int} ...$rows Store, SKU, stock, sold, reorder point. */
    public static function stockReport(array ...$rows): string
    {
        $line = static fn (array $row) => Goods::upc($row[1]) . ",Item {$row[1]},18.00,"
            . implode(',', array_pad($row, 5, '')) . "\n";

        return "UPC,Name,Cost,Store,SKU,On Hand,Units Sold,Reorder Point\n" . implode(array_map($line, $rows));
    }

    /** @return string Its path. */
    public static function save(string $contents): string
    {
        file_put_contents($path = Folder::scratch('upload') . '/file', $contents);

        return $path;
    }

    /** @param array<string, string> $files By name. PHP's own zip extension is seldom installed. */
    public static function zip(array $files): string
    {
        [$entries, $index] = ['', ''];
        foreach ($files as $name => $contents) {
            $packed = gzdeflate($contents, 1);
            $sizes = [strlen($packed), strlen($contents), strlen($name), 0];
            $header = pack('vvvvvVVVvv', 20, 0, 8, 0, 33, crc32($contents), ...$sizes);
            $index .= "PK\1\2\24\0{$header}" . pack('vvvVV', 0, 0, 0, 0, strlen($entries)) . $name;
            $entries .= "PK\3\4{$header}{$name}{$packed}";
        }
        $end = pack('vvvvVVv', 0, 0, count($files), count($files), strlen($index), strlen($entries), 0);

        return "{$entries}{$index}PK\5\6{$end}";
    }
}
