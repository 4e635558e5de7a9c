<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Support\Process;

/** However an attempt ends, nothing is bought twice and nothing is forgotten. */
final class OutcomesTest extends OrderTestCase
{
    private const PLACE = RsrDirectConnect::PLACE_ORDER;

    /**
     * @testWith ["ReplyLost"]
     *           ["ServerErrorAfterAcceptance"]
     *           ["UnreadableAfterAcceptance"]
     *           ["FatalAfterAcceptance"]
     *           ["Queued"]
     *           ["ReplyLost", "Merged"]
     *           ["ReplyLost", "LateVisibility"]
     */
    public function testAnOrderThatRsrTookIsAdopted(string ...$faults): void
    {
        $this->openRsr();
        $this->openLipseys();
        foreach ($faults as $fault) {
            self::$api->inject(self::fault($fault), 1, self::PLACE);
        }

        $this->order(['A' => 2]);
        $this->wait(8, step: 2);

        $this->assertStates('placed');
        self::assertBooked(['dropship: 2 A'], self::$api);
        self::assertSame([], $this->alerts());
    }

    /**
     * @testWith ["Throttled"]
     *           ["LoginRefused"]
     *           ["Forbidden"]
     */
    public function testWhatWasCertainlyNotDeliveredIsTriedAgainLater(string $fault): void
    {
        $this->openRsr();
        self::$api->inject(self::fault($fault), 1);

        $this->order(['A' => 1]);
        $this->wait(1);
        $this->assertStates('queued');

        $this->wait(20);
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testASupplierThatStaysDownIsReportedOnceAndHoldsUpNoOther(): void
    {
        $this->openRsr(['freight' => '3.00']);
        $this->openLipseys();
        self::$api->stop();
        try {
            $this->save(['B' => 1]);
            $this->order(['LA' => 1], ['id' => 2]);
            $this->wait(120, step: 20);
        } finally {
            self::$api->start();
        }
        self::assertBooked(['dropship: 1 LA'], self::$lipseys);
        $this->assertAlertedOnce('still being tried');

        $this->wait(31);
        self::assertBooked(['dropship: 1 B'], self::$api);
    }

    /**
     * @testWith ["DroppedBeforeAcceptance", false]
     *           ["ServerError", true]
     *           ["Redirect", false]
     *           ["Fatal", false]
     */
    public function testItIsResentUnderItsNumberOnlyAfterTheWholeWait(string $fault, bool $asksForWebRef): void
    {
        $this->openProvenRsr();
        self::$api->askForWebRef($asksForWebRef);
        self::$api->inject(self::fault($fault), 1, self::PLACE);

        $this->order(['A' => 1]);
        $this->wait(55, step: 11);
        $this->assertStates('placed', 'unknown');

        $this->wait(22, step: 11);
        self::assertBooked(['dropship: 1 B', 'dropship: 1 A'], self::$api);
        self::assertCount(1, self::$api->books()->orders($this->number()));
    }

    /**
     * @testWith ["the lookup has never found an order"]
     *           ["resending is off"]
     *           ["lookups fail"]
     *           ["the login has changed"]
     *           ["it was resent before"]
     */
    public function testOtherwiseTheOwnerDecides(string $case): void
    {
        $case === 'the lookup has never found an order' ? $this->openRsr() : $this->openProvenRsr();
        $bought = count(self::$api->books()->orders());
        self::$api->inject(Fault::ServerError, $case === 'it was resent before' ? 2 : 1, self::PLACE);
        $this->order(['A' => 1]);
        match ($case) {
            'resending is off' => $this->engine->updateSupplier('rsr', ['resend' => false]),
            'lookups fail' => self::$api->inject(Fault::ServerError, only: RsrDirectConnect::CHECK_COMBINED_ORDER),
            'the login has changed' => $this->engine->updateSupplier('rsr', ['dropship_username' => '1']),
            default => null,
        };

        $this->wait(240, step: 40);

        $this->assertAlertedOnce('may or may not have reached rsr');
        self::assertCount($bought, self::$api->books()->orders());
    }

    public function testAResendThatRsrCallsADuplicateIsAdoptedAndNotRerouted(): void
    {
        $this->openProvenRsr();
        self::$api->refuseDuplicates();
        self::$api->delayVisibility(3 * self::HOUR);
        self::$api->inject(Fault::ReplyLost, 1, self::PLACE);

        $this->order(['A' => 1]);
        $this->wait(280, step: 40);

        $this->assertStates('placed', 'placed');
        self::assertCount(3, self::$api->requests(self::PLACE));
        self::assertBooked(['dropship: 1 B', 'dropship: 1 A'], self::$api);
    }

    public function testAWorkerThatIsKilledAfterSendingIsReconciled(): void
    {
        $this->openRsr();
        self::$api->inject(Fault::StallAfterAcceptance, 1);
        $worker = $this->stalledWorker();

        $worker->signal(SIGKILL);
        $this->wait(6);

        $this->assertStates('placed');
        self::assertBooked(['dropship: 1 A'], self::$api);
        self::assertCount(1, $this->engine->auditLog(['outcome' => 'unfinished', 'order' => 1])['rows']);
    }

    public function testWhatAFrozenWorkerMayStillSendIsNotResent(): void
    {
        $this->openProvenRsr();
        self::$api->holdHandshake();
        $worker = $this->stalledWorker();

        $this->wait(120, step: 40);
        $this->assertStates('placed', 'undecided');
        self::$api->clearFaults();
        $worker->wait()->orFail();

        $this->assertStates('placed', 'placed');
        self::assertBooked(['dropship: 1 B', 'dropship: 1 A'], self::$api);
    }

    public function testRunnersThatStartTogetherSendEachOrderOnce(): void
    {
        $this->openRsr();
        foreach (range(1, 9) as $id) {
            $this->save(['A' => 1], ['id' => $id]);
        }

        $runners = array_map(static fn () => self::inAnotherProcess('$engine->dispatch();'), [1, 2, 3]);
        array_map(static fn (Process $runner) => $runner->wait()->orFail(), $runners);

        self::assertBooked(array_fill(0, 9, 'dropship: 1 A'), self::$api);
    }

    public function testAnUnknownOutcomeAtLipseysWaitsForItsReport(): void
    {
        $this->openLipseys();
        self::$lipseys->inject(Fault::ReplyLost, 1);

        $this->order(['LA' => 1]);
        $this->assertAlertedOnce('may or may not have reached lipseys');
        self::$lipseys->dock()->ship($this->number(), tracking: '1Z1');
        $this->wait(21 * 60, step: 59);

        $this->assertStates('done');
        self::assertSame(['1Z1'], array_column($this->news('parcel'), 'tracking'));
        self::assertBooked(['dropship: 1 LA'], self::$lipseys);
        self::assertCount(1, self::$lipseys->requests(Lipseys::ONE_DAY));
    }

    public function testAReportThatShowsALostOrderDoesNotProveThatEveryUnitWasTaken(): void
    {
        $this->openLipseys();
        self::$lipseys->warehouse()->set('LA', 1);
        self::$lipseys->inject(Fault::ReplyLost, 1);
        $this->order(['LA' => 2]);
        self::$lipseys->dock()->ship($this->number());

        $this->wait(21 * 60, step: 59);

        self::assertBooked(['dropship: 1 LA'], self::$lipseys);
        $this->assertStates('placed');
        $this->assertNeedsOwner('may not have taken every unit');
        $this->act('dismiss');
        $this->assertStates('done');
    }

    public function testABreakInDispatchWarnsThatLaterOrdersMayBeMissing(): void
    {
        $this->openRsr();
        $this->order(['A' => 1]);

        $this->sleep(60);
        $this->dispatch();

        $this->assertAlertedOnce('later orders are missing');
    }

    public function testTheOwnerHasAnUnknownOutcomeSentAgain(): void
    {
        $this->openLipseys();
        self::$lipseys->inject(Fault::ServerError, 1, Lipseys::DROPSHIP);
        $this->order(['LA' => 1]);
        $this->wait(100);
        self::assertBooked([], self::$lipseys);

        self::$lipseys->expireTokens();
        $this->act('retry');

        $this->assertStates('placed');
        self::assertBooked(['dropship: 1 LA'], self::$lipseys);
    }

    public function testAnOrderThatCannotBeReadHoldsUpNoOther(): void
    {
        $this->openRsr();
        $this->save(['A' => 1]);
        $this->save(['B' => 1], ['id' => 2]);
        self::$database->query("UPDATE wp_supplyline_orders SET given = '{' WHERE id = 1");

        $this->engine->dispatch();
        $this->sleep(5);
        $this->engine->dispatch();

        self::assertBooked(['dropship: 1 B'], self::$api);
        $this->assertAlertedOnce('Order 1 cannot be worked on');
        self::assertCount(1, preg_grep('/^Order 1 cannot/', $this->engine->status()['problems']));

        $this->order(['A' => 1], ['created_at' => $this->now]);
        self::assertBooked(['dropship: 1 B', 'dropship: 1 A'], self::$api);
    }

    private static function fault(string $name): Fault
    {
        return constant(Fault::class . "::{$name}");
    }

    /** With a lookup that has found an order of ours, for one B. */
    private function openProvenRsr(): void
    {
        $this->openRsr();
        $this->order(['B' => 1], ['id' => 9]);
        $this->wait(61);
    }

    private function stalledWorker(): Process
    {
        $this->save(['A' => 1]);
        $worker = self::inAnotherProcess('$engine->dispatch();');
        self::$api->awaitStall();

        return $worker;
    }
}
