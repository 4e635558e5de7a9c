<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Files;

use Supplyline\InputException;
use Supplyline\Tests\Extension\FileTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Sandbox\Vsftpd;

final class SourcesTest extends FileTestCase
{
    private ?Vsftpd $ftp = null;

    protected function tearDown(): void
    {
        $this->ftp?->stop();
        parent::tearDown();
    }

    public static function sources(): array
    {
        return ['HTTPS' => ['https'], 'FTP' => ['ftp'], 'FTPS' => ['ftps'], 'upload' => ['upload']];
    }

    /** @dataProvider sources */
    public function testEverySourceGoesThroughTheSameGuards(string $source): void
    {
        $deliver = $this->connect($source);
        $stock = array_fill_keys(array_map(static fn (int $n) => "S{$n}", range(10, 59)), 5);
        self::assertFields(['outcome' => 'updated', 'rows' => 50], $deliver(Spreadsheet::priceList($stock)));

        $badFiles = [
            'much smaller' => Spreadsheet::priceList(['S10' => 1]),
            'malformed' => Spreadsheet::priceList($stock, 'call us'),
            'empty' => '',
            'page' => '<!DOCTYPE html><html><body>Down for maintenance</body></html>',
        ];
        foreach ($badFiles as $cause => $contents) {
            $report = $deliver($contents);
            self::assertSame('refused', $report['outcome'], $cause);
            self::assertStringContainsString($cause, $report['message']);
            self::assertSame($stock, $this->offers('quantity'));
        }

        $stock['S10'] = 2;
        $next = str_replace('Item S11,20.00', 'Item S11,0.00', Spreadsheet::priceList($stock));
        self::assertFields(['outcome' => 'updated', 'changed' => 2, 'quarantined' => 1], $deliver(gzencode($next)));
        self::assertSame($stock, $this->offers('quantity'));
    }

    public function testAFileIsLookedAtEveryHalfHourAndReadOnlyWhenItsDateMoves(): void
    {
        $this->connect('https')(Spreadsheet::priceList(['A' => 5]));
        self::$host->publish(Spreadsheet::priceList(['A' => 4]), $this->now);

        $this->advance(29 * self::MINUTE);
        self::assertSame([], $this->tick());
        $this->advance(2 * self::MINUTE);
        self::assertOutcomes(['unchanged'], $this->tick());
        self::assertSame(['A' => 5], $this->offers('quantity'));

        self::$host->publish(Spreadsheet::priceList(['A' => 4]), $this->now);
        $this->advance(31 * self::MINUTE);
        self::assertOutcomes(['updated'], $this->tick());
        self::assertSame(['A' => 4], $this->offers('quantity'));
    }

    public function testAnUndatedFileIsAlwaysReadAndGoesStaleIfItNeverChanges(): void
    {
        $this->engine->addSupplier('alder', self::$host->settings(['ffl_required' => 'no']));
        $stockAfter = function (int $days, int $quantity): int {
            $this->advance($days * self::DAY);
            self::$host->publish(Spreadsheet::priceList(['A' => $quantity]));
            self::assertOutcomes(['updated'], $this->tick());

            return $this->offers('stock')['A'];
        };

        self::assertSame([5, 4, 4, 0], [$stockAfter(0, 5), $stockAfter(3, 4), $stockAfter(3, 4), $stockAfter(3, 4)]);
    }

    public function testADownloadThatBreaksOffChangesNothing(): void
    {
        $deliver = $this->connect('https');
        $deliver(Spreadsheet::priceList(['A' => 5]));
        self::$host->inject(Fault::Dropped);

        self::assertSame('failed', $deliver(Spreadsheet::priceList(['A' => 1, 'B' => 1, 'C' => 1]))['outcome']);
        self::assertSame(['A' => 5], $this->offers('quantity'));
    }

    public function testARedirectIsFollowedAndTheLoginIsNotPassedOn(): void
    {
        $mirror = (new FileHost())->start();
        $mirror->publish(Spreadsheet::priceList(['A' => 5]));
        self::$host->requireLogin();
        self::$host->redirectTo($mirror->endpoint());
        $this->engine->addSupplier('alder', self::$host->settings());

        $reports = $this->sync();
        $mirror->stop();

        self::assertOutcomes(['updated'], $reports);
        self::assertSame([1, 0], [self::$host->logins(), $mirror->logins()]);
    }

    public static function excesses(): array
    {
        $many = array_fill_keys(array_map(static fn (int $n) => "X-{$n}", range(1, 100)), 'x');

        return [
            'its stated length' => ['limit of 2 GB', ['Content-Length' => (2 << 30) + 1]],
            'many headers' => ['head is too large', $many],
            'a long header' => ['head is too large', ['X-Long' => str_repeat('x', 1 << 20)]],
        ];
    }

    /** @dataProvider excesses */
    public function testAReplyPastALimitIsRefusedByItsHeaders(string $cause, array $headers): void
    {
        self::$host->sendHeaders($headers);

        $report = $this->connect('https')(Spreadsheet::priceList(['A' => 5]));

        self::assertStringContainsString($cause, $report['message']);
    }

    public function testAnUploadPastTheLimitIsNotRead(): void
    {
        $this->connect('upload');
        ftruncate(fopen($file = Spreadsheet::save(''), 'w'), (2 << 30) + 1);

        $report = $this->tick(['supplier' => 'alder', 'file' => $file])['catalog'];

        self::assertStringContainsString('limit of 2 GB', $report['message']);
    }

    public function testRedirectsEndAfterFive(): void
    {
        self::$host->redirectTo(self::$host->endpoint());

        self::assertStringContainsString('too many redirects', $this->connect('https')('')['message']);
        self::assertCount(6, preg_grep('/^GET/', self::$host->log()));
    }

    public function testAFileThatTricklesIsGivenUpWithTheBudget(): void
    {
        $this->connect('https');
        self::$host->publish(Spreadsheet::priceList(['A' => 5]));
        self::$host->slowDown(60);

        self::assertStringContainsString('time budget', $this->tick(['budget' => 1])['catalog']['message']);
    }

    public function testARefusedLoginIsToldToTheOwner(): void
    {
        self::$host->requireLogin();

        $report = $this->connect('https', ['password' => 'mistyped'])(Spreadsheet::priceList(['A' => 5]));

        self::assertSame('failed', $report['outcome']);
        $this->assertAlertedOnce('check the login');
    }

    public function testATokenInTheAddressReachesNoLogOrMessage(): void
    {
        // The capitals make the address that is sent differ from the one that was given.
        $source = str_replace('127.0.0.1', 'LOCALHOST', self::$host->endpoint()) . '?key=SecondTokenOfTheLink';
        $deliver = $this->connect('https', ['source' => $source]);

        $reports = [$this->sync()['catalog'], $deliver(Spreadsheet::priceList(['A' => 5]))];

        self::assertOutcomes(['failed', 'updated'], $reports);
        $calls = array_map($this->engine->auditCall(...), array_column($this->engine->auditLog()['rows'], 'id'));
        self::assertCount(2, $calls);
        $shown = json_encode([$reports, $calls, $this->engine->suppliers(), $this->engine->status()]);
        self::assertStringNotContainsString('TokenOfTheLink', $shown);
        self::assertStringNotContainsString(FileHost::PASSWORD, $shown);
    }

    public function testAnUploadOlderThanTheFileInUseIsRefused(): void
    {
        $this->load('alder', Spreadsheet::priceList(['A' => 5]));

        $report = $this->upload('alder', Spreadsheet::priceList(['A' => 9]), ['as_of' => $this->now - self::HOUR]);

        self::assertStringContainsString('older than the one in use', $report['message']);
        self::assertSame(['A' => 5], $this->offers('quantity'));
    }

    public function testAnAddressWithoutTlsIsRefused(): void
    {
        $settings = self::$host->settings(['source' => str_replace('https', 'http', self::$host->endpoint())]);

        self::assertRefused(InputException::class, 'https://', fn () => $this->engine->addSupplier('alder', $settings));
    }

    /** @return callable(string): array Puts out a new file, and returns the report on it. */
    private function connect(string $source, array $settings = []): callable
    {
        if ($source === 'upload') {
            $this->engine->addSupplier('alder', ['kind' => 'file']);

            return fn (string $contents) => $this->upload('alder', $contents);
        }
        if ($source !== 'https') {
            $this->ftp = (new Vsftpd(hasTls: $source === 'ftps'))->start();
            $settings += [
                'source' => "{$this->ftp->endpoint()}/ftpdownloads/price list.csv",
                'username' => Vsftpd::USERNAME,
                'password' => $this->ftp->password,
            ];
        }
        $this->engine->addSupplier('alder', self::$host->settings($settings));

        return function (string $contents): array {
            $this->advance(self::MINUTE);
            $this->ftp?->publish('price list.csv', $contents, $this->now);
            self::$host->publish($contents, $this->now);

            return $this->sync()['catalog'];
        };
    }
}
