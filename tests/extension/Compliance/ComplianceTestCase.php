<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Compliance;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Spreadsheet;

abstract class ComplianceTestCase extends EngineTestCase
{
    protected const DAY = 24 * self::HOUR;

    protected function licence(int $sequence, int $months = 24, string $type = '01'): string
    {
        return AtfList::licence($sequence, $this->now, $months, $type);
    }

    protected function import(AtfList|array $list, array $options = []): array
    {
        $list = is_array($list) ? new AtfList($list) : $list;

        return $this->engine->importDealers(Spreadsheet::save($list->csv()), $options);
    }

    /** The owner's own store, in Dallas. */
    protected function openStore(): void
    {
        $this->engine->updateShippingSettings([
            'store_licence' => $this->licence(900),
            'store_name' => 'Our Store',
            'store_street' => '2 Test Ave',
            'store_city' => 'Dallas',
            'store_state' => 'TX',
            'store_zip' => '75201',
        ]);
    }
}
