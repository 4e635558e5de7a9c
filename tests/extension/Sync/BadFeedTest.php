<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Sync;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

/** Whatever goes wrong: the old data stays, the cause is named, the owner hears once, and a good run heals it. */
final class BadFeedTest extends EngineTestCase
{
    /** @dataProvider badRsrFiles */
    public function testABadRsrFileChangesNothing(string $feed, string $bytes, string $cause): void
    {
        $this->loadRsr(self::rsr());
        $this->publishFile($feed === 'catalog' ? Rsr::CATALOG : Rsr::QUANTITIES, $bytes);
        $this->assertChangesNothing($feed, $cause);

        $this->publishRsr(self::rsr()->changed(100));
        $this->assertHeals(self::rsr()->changed(100));
    }

    public static function badRsrFiles(): iterable
    {
        $next = self::rsr()->changed(100);
        foreach (['catalog' => $next->catalogFile(), 'quantity' => $next->quantityFile()] as $feed => $good) {
            $half = implode("\n", array_slice(explode("\n", $good), 0, 30)) . "\n";
            yield "{$feed}, empty" => [$feed, '', 'empty'];
            yield "{$feed}, an error page" => [$feed, '<html>Not found</html>', 'HTML'];
            yield "{$feed}, cut in a row" => [$feed, substr($good, 0, -4), 'cut short'];
            yield "{$feed}, half the size" => [$feed, $half, 'much smaller'];
            yield "{$feed}, many rows malformed" => [$feed, $good . str_repeat("junk\n", 20), 'malformed'];
        }
    }

    /** @dataProvider badLipseysReplies */
    public function testABadLipseysReplyChangesNothing(string $body, string $cause): void
    {
        $this->loadLipseys(self::lipseys());
        self::$lipseys->publish(Lipseys::CATALOG, $body);
        $this->assertChangesNothing('catalog', $cause);

        $this->publishLipseys(self::lipseys()->changed(100));
        $this->assertHeals(self::lipseys()->changed(100));
    }

    public static function badLipseysReplies(): array
    {
        $reply = static fn (?array $data) => json_encode(['success' => true, 'authorized' => true, 'data' => $data]);
        $items = [...self::lipseys()->changed(100)->catalogItems()];

        return [
            'no data' => [$reply(null), 'empty'],
            'half the size' => [$reply(array_slice($items, 0, 30)), 'much smaller'],
            'many items malformed' => [$reply([...$items, ...range(1, 20)]), 'malformed'],
        ];
    }

    /** @dataProvider rsrFaults */
    public function testAFaultAtRsrChangesNothing(Fault $fault, string $cause): void
    {
        $this->loadRsr(self::rsr());
        $this->publishRsr(self::rsr()->changed(100));
        self::$rsr->inject($fault);
        $this->assertChangesNothing('quantity', $cause, $fault === Fault::Stall ? 0.6 : 25);

        self::$rsr->clearFaults();
        $this->assertHeals(self::rsr()->changed(100));
    }

    public static function rsrFaults(): iterable
    {
        return self::byName([
            [Fault::LoginRefused, 'login was refused'],
            [Fault::LoginEchoesPassword, 'login was refused'],
            [Fault::Dropped, 'cut short'],
            [Fault::CutShort, 'cut short'],
            [Fault::Stall, 'time budget'],
            [Fault::Growing, 'while it was downloaded'],
            [Fault::Replaced, 'while it was downloaded'],
            [Fault::Missing, 'No such file'],
            [Fault::Unavailable, 'Too many connections'],
            [Fault::Endless, 'a reply larger than 262144 bytes'],
        ]);
    }

    /** @dataProvider lipseysFaults */
    public function testAFaultAtLipseysChangesNothing(Fault $fault, string $cause): void
    {
        $this->loadLipseys(self::lipseys());
        $this->publishLipseys(self::lipseys()->changed(100));
        self::$lipseys->expireTokens();
        self::$lipseys->inject($fault);
        $this->assertChangesNothing('quantity', $cause, $fault === Fault::Stall ? 0.6 : 25);

        self::$lipseys->clearFaults();
        $this->assertHeals(self::lipseys()->changed(100));
    }

    public static function lipseysFaults(): iterable
    {
        return self::byName([
            [Fault::LoginRefused, 'refused the login'],
            [Fault::LoginEchoesPassword, 'refused the login'],
            [Fault::Dropped, 'cut short'],
            [Fault::CutShort, 'cut short'],
            [Fault::Stall, 'time budget'],
            [Fault::Forbidden, 'allowlist'],
            [Fault::HtmlPage, 'HTML'],
            [Fault::ServerError, '500'],
            [Fault::Throttled, 'limiting'],
            [Fault::Redirect, '302'],
            [Fault::Unsuccessful, 'being rebuilt'],
            [Fault::Endless, 'the reply is longer than 2 MB'],
        ]);
    }

    public function testTheOwnerCanAcceptASmallerFeed(): void
    {
        $this->loadRsr(self::rsr());
        $this->publishRsr(RsrCatalog::generate(20));
        self::assertSame('refused', $this->sync()['catalog']['outcome']);

        $report = $this->sync(['accept_smaller' => true])['catalog'];

        self::assertFields(['outcome' => 'updated', 'rows' => 20, 'removed' => 40], $report);
        self::assertCount(20, array_filter($this->offers('price')));
    }

    public function testAcceptingASmallerFeedDoesNotAdmitAnEmptyOne(): void
    {
        $this->loadRsr(self::rsr());
        $this->publishFile(Rsr::CATALOG, '');

        self::assertSame('refused', $this->sync(['accept_smaller' => true])['catalog']['outcome']);
    }

    public function testTheOwnerHearsAgainWhenAHealedFeedFailsAgain(): void
    {
        $this->loadRsr(self::rsr());
        foreach (['', self::rsr()->quantityFile(), ''] as $bytes) {
            $this->publishFile(Rsr::QUANTITIES, $bytes);
            $this->sync();
        }

        self::assertCount(2, $this->alerts());
    }

    public function testOneWrongPasswordIsOneAlertAndOneLogin(): void
    {
        $this->addRsr(self::rsr(), ['password' => 'mistyped']);

        self::assertOutcomes(['failed'], $this->tick());
        self::assertSame(1, self::$rsr->logins());
        $this->assertAlertedOnce('login was refused');
    }

    public function testAnOutageAtLipseysLoginIsNotBlamedOnThePassword(): void
    {
        $this->addLipseys(self::lipseys());
        self::$lipseys->inject(Fault::Unsuccessful, only: Lipseys::LOGIN);

        self::assertStringContainsString('being rebuilt', $this->tick()['catalog']['message']);
    }

    private function assertChangesNothing(string $feed, string $cause, float $budget = 25): void
    {
        $before = $this->offers();
        foreach (range(1, 4) as $attempt) {
            $report = $this->sync(['feed' => $feed, 'budget' => $budget])[$feed];
            self::assertContains($report['outcome'], ['refused', 'failed']);
            self::assertStringNotContainsString('sandbox-secret', $report['message']);
            self::assertStringContainsString($cause, $report['message']);
        }
        self::assertSame($before, $this->offers());
        self::assertStringContainsString($cause, implode($this->engine->status()['problems']));
        $this->assertAlertedOnce($cause);
    }

    private function assertHeals(RsrCatalog|LipseysCatalog $catalog): void
    {
        $this->sync();
        $this->assertArchiveHolds($catalog);
        self::assertSame([[], []], [$this->engine->status()['problems'], $this->alerts()]);
    }

    private static function byName(array $cases): array
    {
        return array_combine(array_map(static fn (array $case) => $case[0]->name, $cases), $cases);
    }

    private static function rsr(): RsrCatalog
    {
        return RsrCatalog::generate(60);
    }

    private static function lipseys(): LipseysCatalog
    {
        return LipseysCatalog::generate(60);
    }
}
