<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\Vsftpd;

final class TransportTest extends EngineTestCase
{
    public function testAKeyDealersFolderIsFoundOnTheSameOneLogin(): void
    {
        self::$rsr->actAsKeyDealer();

        $this->loadRsr($catalog = RsrCatalog::generate(5));

        $this->assertArchiveHolds($catalog);
        self::assertSame(1, self::$rsr->logins());
    }

    public function testVsftpdWithSessionReuseRequiredServesThreeFilesInOneRun(): void
    {
        $server = (new Vsftpd())->start();
        $catalog = RsrCatalog::generate(2000);
        $server->publish(Rsr::CATALOG, $catalog->catalogFile(), $this->now);
        $server->publish(Rsr::QUANTITIES, $catalog->quantityFile(), $this->now);
        $server->publish(Rsr::DELETED, RsrCatalog::deletedFile('GONE'), $this->now);
        $this->engine->addSupplier('rsr', $server->settings());

        $reports = $this->sync();
        $server->stop();

        self::assertOutcomes(['updated'], $reports);
        $this->assertArchiveHolds($catalog);
    }

    public function testATokenIsKeptBetweenCallsAndRenewedWhenRefused(): void
    {
        $this->loadLipseys(LipseysCatalog::generate(5));
        self::assertOutcomes(['updated'], $this->sync());
        self::assertSame(1, self::$lipseys->logins());

        self::$lipseys->expireTokens();

        self::assertOutcomes(['updated'], $this->sync());
        self::assertSame(2, self::$lipseys->logins());
    }

    public function testALongChunkedReplyIsReadWhole(): void
    {
        self::$lipseys->useChunkedEncoding();

        $this->loadLipseys($catalog = LipseysCatalog::generate(500));

        $this->assertArchiveHolds($catalog);
    }

    public function testARedirectIsNotFollowed(): void
    {
        $this->loadLipseys(LipseysCatalog::generate(5));
        self::$lipseys->inject(Fault::Redirect);

        self::assertOutcomes(['failed'], $this->sync());
        self::assertStringNotContainsString(Lipseys::ELSEWHERE, implode("\n", self::$lipseys->log()));
    }

    public function testNoPasswordGoesToAServerWithAnUntrustedCertificate(): void
    {
        $this->addRsr(RsrCatalog::generate(1), ['ca_file' => null]);
        $this->addLipseys(LipseysCatalog::generate(1), ['ca_file' => null]);

        foreach (['rsr', 'lipseys'] as $supplier) {
            $report = $this->sync(['supplier' => $supplier])['catalog'];
            self::assertStringContainsString('certificate', $report['message']);
        }
        self::assertSame([0, 0], [self::$rsr->logins(), self::$lipseys->logins()]);
    }

    public function testOneSuppliersFailureDoesNotStopAnother(): void
    {
        $this->addRsr(RsrCatalog::generate(5));
        $this->addLipseys($catalog = LipseysCatalog::generate(5));
        self::$rsr->inject(Fault::Unavailable);

        $this->sync();

        $this->assertArchiveHolds($catalog);
    }
}
