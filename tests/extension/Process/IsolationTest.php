<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Process;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\Database;
use Supplyline\Tests\Support\Wait;

final class IsolationTest extends EngineTestCase
{
    public function testOfTwoProcessesOneDoesTheWork(): void
    {
        $this->addRsr($catalog = RsrCatalog::generate(50));
        self::$rsr->inject(Fault::Stall, 1);
        $first = self::inAnotherProcess('echo json_encode($engine->sync());');
        self::$rsr->awaitStall();

        self::assertOutcomes(['busy'], $this->sync());

        self::$rsr->clearFaults();
        self::assertOutcomes(['updated'], $first->wait()->json()['feeds']);
        self::assertSame(1, self::$rsr->logins());
        $this->assertArchiveHolds($catalog);
    }

    /** 10,001 rows are one more than a slice of the merge. */
    public function testASyncDoesNotWaitForAnotherSuppliersDownload(): void
    {
        $this->addRsr($catalog = RsrCatalog::generate(10_001));
        $this->publishFile(Rsr::RESTRICTIONS, RsrCatalog::restrictionsStream(1));
        $download = self::$database->connect();
        $download->begin_transaction();
        $download->query(Database::prefixed("INSERT INTO wp_supplyline_staging (feed_id, line, sku, sku_hash)
            VALUES (0, 1, 'before', 1), (4000000000, 1, 'after', 1)"));

        $reports = $this->sync();

        $download->close();
        self::assertOutcomes(['updated'], $reports);
        self::assertSame(count($catalog->items), $this->engine->countItems());
        self::assertSame('0', self::$database->value('SELECT COUNT(*) FROM wp_supplyline_staging'));
    }

    public function testAnEngineThatHasBeenUsedWorksOnBothSidesOfAFork(): void
    {
        $this->addLipseys(LipseysCatalog::generate(5));

        $output = self::inAnotherProcess(<<<'PHP'
            $sync = fn () => print $engine->sync(['force' => true])['feeds'][0]['outcome'] . ' ';
            $sync();
            pcntl_fork() > 0 && pcntl_wait($status);
            $sync();
            PHP)->wait(30)->orFail();

        self::assertSame('updated updated updated ', $output);
    }

    /**
     * @testWith [false]
     *           [true]
     */
    public function testACallLeavesNoThreadDescriptorOrConnection(bool $stalls): void
    {
        $this->addRsr(RsrCatalog::generate(50));
        $this->addLipseys(LipseysCatalog::generate(50));
        if ($stalls) {
            self::$rsr->inject(Fault::Stall);
            self::$lipseys->inject(Fault::Stall);
        }
        $held = static fn () => [scandir('/proc/self/task'), scandir('/proc/self/fd')];
        $before = $held();

        $reports = $this->engine->sync(['budget' => $stalls ? 0.5 : 25])['feeds'];

        // The kernel lists a thread for a moment after it has been joined.
        Wait::atMost(1, static fn () => $held() === $before);
        self::assertSame($before, $held());
        self::assertTrue(self::connectionsEnd());
        self::assertSame($stalls ? 'failed' : 'updated', $reports[0]['outcome']);
    }

    /** @dataProvider misuses */
    public function testMisuseIsAnExceptionAndNeverACrash(string $code): void
    {
        $result = self::inAnotherProcess("try { {$code}; } catch (Throwable) { echo 'thrown'; }")->wait();

        self::assertSame([0, 'thrown'], [$result->exitCode, $result->stdout], $result->stderr);
    }

    public static function misuses(): array
    {
        return [
            'no constructor' => ['(new ReflectionClass($engine))->newInstanceWithoutConstructor()->status()'],
            'unserializing' => ['unserialize(\'O:17:"Supplyline\Engine":0:{}\')->status()'],
            'cloning' => ['(clone $engine)->removeRule(1)'],
            'an array that contains itself' => ['$a = []; $a["a"] = &$a; $engine->sync($a)'],
            'a key that is not UTF-8' => ['$engine->sync(["\xff" => 1])'],
            'a name that is not UTF-8' => ['$engine->removeSupplier("\xff")'],
            'a negative limit' => ['$engine->claimMessages("alert", -1)'],
            'text in place of options' => ['$engine->sync("rsr")'],
            'an enormous budget' => ['$engine->sync(["budget" => 1e300])'],
        ];
    }
}
