<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Process;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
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

    public function testHalfAMillionRestrictionsTakeAtMost24Megabytes(): void
    {
        $this->loadRsr(RsrCatalog::generate(1));
        $this->publishFile(Rsr::RESTRICTIONS, RsrCatalog::restrictionsStream(22_000));

        $this->assertSyncStaysSmall(528_000, ['feed' => 'restrictions', 'force' => true]);
    }

    private function assertSyncStaysSmall(int $rows, array $options = []): void
    {
        [$reports, $megabytes] = self::inAnotherProcess(<<<'PHP'
            $resident = new Supplyline\Tests\Support\Resident();
            $reports = $engine->sync(['budget' => 300] + $input['options'])['feeds'];
            echo json_encode([$reports, $resident->peakGrowth()]);
            PHP, ['options' => $options])->wait()->json();

        self::assertOutcomes(['updated'], $reports);
        self::assertSame($rows, $reports[0]['rows']);
        self::assertLessThanOrEqual(24, $megabytes);
    }
}
