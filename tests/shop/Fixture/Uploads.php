<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use Supplyline\Tests\Sandbox\Spreadsheet;

/** Files that the owner uploads, each dated a minute after whatever came before. */
trait Uploads
{
    protected function upload(string $supplier, string $contents, array $settings = []): void
    {
        $this->pass(1);
        $this->connect($supplier, $settings + ['kind' => 'file', 'ffl_required' => 'no']);
        $file = Spreadsheet::save($contents);
        [$report] = $this->engine()->sync(['supplier' => $supplier, 'file' => $file, 'as_of' => $this->now])['feeds'];
        self::assertSame('updated', $report['outcome'], (string) $report['message']);
        $this->deliver();
    }

    /** @param array ...$rows As `Spreadsheet::stockReport()` takes them. */
    protected function storesReport(array ...$rows): void
    {
        $this->upload('stores', Spreadsheet::stockReport(...$rows), ['kind' => 'stores']);
    }
}
