<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Exception;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\RsrDirectConnect;

final class AuditTest extends OrderTestCase
{
    public function testEveryCallIsKeptWhole(): void
    {
        $this->openRsr();
        $this->order(['A' => 1]);

        [$call] = $this->calls(['order' => 1]);
        self::assertFields(['supplier' => 'rsr', 'operation' => 'place-order', 'outcome' => 'ok'], $call);
        $sent = strtr(self::$api->requests()[0]['body'], [RsrDirectConnect::DROPSHIP_PASSWORD => '[secret]']);
        self::assertStringEndsWith($sent, $call['request']);
        self::assertSame($this->purchase()['reference'], json_decode($call['response'])->WebRef);

        $feed = self::rsrCatalog()->quantityFile();
        $summary = sprintf("%d bytes, XXH3 %s\n%s", strlen($feed), hash('xxh3', $feed), $feed);
        self::assertContains($summary, array_column($this->calls(), 'response'));
    }

    public function testNoPasswordOrTokenIsStoredEvenWhenASupplierRepeatsIt(): void
    {
        $this->openRsr();
        $this->openLipseys();
        self::$api->inject(Fault::LoginEchoesPassword, 1);
        self::$lipseys->inject(Fault::LoginEchoesPassword, 1);

        $this->order(['B' => 1, 'A' => 11]);
        $this->wait(20);

        $this->assertStates('placed', 'placed');
        self::assertCount(2, $this->calls(['outcome' => 'refused', 'contains' => 'Invalid']));
        $stored = json_encode([$this->calls(), $this->purchases(), $this->alerts(), $this->news('note')]);
        self::assertDoesNotMatchRegularExpression('/sandbox-secret|token-[0-9a-f]/', $stored);
    }

    public function testEachFilterNarrowsTheList(): void
    {
        $this->openRsr();
        $this->openLipseys();
        $this->sleep(5);
        $this->order(['A' => 1]);
        $operations = fn (array $filter) => array_column($this->calls($filter), 'operation');

        $filters = ['order' => 1, 'since' => $this->now, 'contains' => 'Elm', 'operation' => 'place-order'];
        foreach ($filters as $name => $value) {
            self::assertSame(['place-order'], $operations([$name => $value]), $name);
        }
        self::assertNotContains('place-order', $operations(['until' => $this->now]));
        self::assertCount(count(self::$lipseys->requests()), $operations(['supplier' => 'lipseys']));
        self::assertSame([], $operations(['slower_than' => 600_000]));
    }

    public function testOnlyReadOnlyCallsAreReplayed(): void
    {
        $this->openRsr();
        $this->order(['A' => 1]);
        $this->wait(61);
        [$lookup, $order] = array_column($this->calls(['order' => 1]), 'id');
        self::$api->dock()->ship($this->number(), tracking: 'FRESH');

        self::assertStringContainsString('FRESH', $this->engine->replayCall($lookup)[0]['response']);
        self::assertRefused(Exception::class, 'cannot be replayed', fn () => $this->engine->replayCall($order));

        $this->assertStates('placed');
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testTheReportPricesEachDaysLookupOfAnOrderOnce(): void
    {
        $this->openRsr();
        $this->engine->updateSettings(['lookup_minutes' => 6, 'staff_rate' => '30']);
        $this->order(['A' => 1]);
        self::$api->inject(Fault::ServerError, 1);
        $this->wait(400);

        $report = $this->engine->auditReport(['operation' => 'check-order']);

        self::assertFields(['calls' => 4, 'success_percent' => 75.0], $report['services'][0]);
        self::assertFields(['status_lookups' => 1, 'minutes_saved' => 6, 'money_saved' => '3.00'], $report);
    }

    public function testCallsAreForgottenAfterTheRetentionLimit(): void
    {
        $this->openRsr();
        $this->engine->updateSettings(['audit_days' => 2]);
        $this->order(['A' => 1]);

        foreach ([47 => 1, 2 => 0] as $hours => $left) {
            $this->sleep($hours * 60);
            $this->tick();
            self::assertCount($left, $this->calls(['order' => 1]));
        }
    }

    public function testErasureReachesTheShipmentReportAndSparesOtherBuyers(): void
    {
        $this->openLipseys();
        $this->order(['LA' => 1]);
        self::$lipseys->dock()->ship($this->number());
        $this->sleep(24 * 60);
        $this->order(['LA' => 1], ['id' => 2, 'address' => ['name' => 'Lee Roe'] + self::ADDRESS]);
        self::assertCount(2, $this->calls(['contains' => 'Pat Doe']));

        $this->engine->erasePersonalData(1);

        self::assertSame([], $this->calls(['contains' => 'Pat Doe']));
        self::assertSame([], self::$database->query("SELECT id FROM wp_supplyline_orders WHERE given LIKE '%Pat%'"));
        self::assertCount(1, $this->calls(['contains' => 'Lee Roe']));
    }

    private function calls(array $filter = []): array
    {
        return array_map($this->engine->auditCall(...), array_column($this->engine->auditLog($filter)['rows'], 'id'));
    }
}
