<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Process;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class MemoryTest extends EngineTestCase
{
    public function testThirtyThousandRsrRowsTakeAtMost24Megabytes(): void
    {
        $this->addRsr(RsrCatalog::generate(30_000));

        $this->assertSyncStaysSmall(30_000);
    }

    public function testEighteenThousandFiveHundredLipseysItemsTakeAtMost24Megabytes(): void
    {
        $this->addLipseys(LipseysCatalog::generate(18_500));

        $this->assertSyncStaysSmall(18_500);
    }

    private function assertSyncStaysSmall(int $rows): void
    {
        [$reports, $megabytes] = self::inAnotherProcess(<<<'PHP'
            $resident = new Supplyline\Tests\Support\Resident();
            $reports = $engine->sync(['budget' => 300])['feeds'];
            echo json_encode([$reports, $resident->peakGrowth()]);
            PHP)->wait()->json();

        self::assertOutcomes(['updated'], $reports);
        self::assertSame($rows, $reports[0]['rows']);
        self::assertLessThanOrEqual(24, $megabytes);
    }
}
