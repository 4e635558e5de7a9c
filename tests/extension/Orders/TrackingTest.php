<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Exception;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\RsrDirectConnect;

final class TrackingTest extends OrderTestCase
{
    public function testStatusIsAskedAtMostHourly(): void
    {
        $this->openRsr();
        $this->order(['A' => 1]);

        $this->wait(175, step: 7);

        self::assertCount(2, self::$api->requests(RsrDirectConnect::CHECK_ORDER));
    }

    /**
     * @testWith ["A", "rsr"]
     *           ["LA", "lipseys"]
     */
    public function testALoginThatIsRefusedWhileTrackingIsToldOnce(string $sku, string $supplier): void
    {
        $supplier === 'rsr' ? $this->openRsr() : $this->openLipseys();
        $this->order([$sku => 1]);
        $this->assertStates('placed');
        ($supplier === 'rsr' ? self::$api : self::$lipseys)->inject(Fault::LoginEchoesPassword);
        self::$lipseys->expireTokens();

        $this->wait(26 * 60, 59);

        $this->assertAlertedOnce("{$supplier} refuses the login");
    }

    public function testEachParcelIsToldOnceAndTheLastCompletesTheOrder(): void
    {
        $this->openRsr();
        $this->order(['A' => 2, 'B' => 1]);

        self::$api->dock()->ship($this->number(), ['A' => 1, 'B' => 1], '701');
        self::$api->dock()->invoice($this->number());
        $this->wait(200);
        self::assertSame(['701'], array_column($this->news('parcel'), 'tracking'));
        $this->assertStates('placed');

        self::$api->dock()->release($this->number(), '702');
        self::$api->merge($this->number());
        $this->wait(100);
        self::assertSame(['701', '702'], array_column($this->purchase()['parcels'], 'tracking'));
        self::assertSame([true], $this->news('complete'));
    }

    public function testADayThatLipseysWillNotReportHidesNoLaterDayAndIsAskedForAgain(): void
    {
        $this->openLipseys();
        foreach ([1, 2] as $id) {
            $this->order(['LA' => 1], ['id' => $id]);
            self::$lipseys->dock()->ship($this->number());
            self::$lipseys->inject(Fault::Unsuccessful, 1, Lipseys::ONE_DAY);
            $this->sleep(24 * 60);
        }

        $this->dispatch();
        $this->assertStates('placed', 'done');
        $this->wait(70);
        $this->assertStates('done', 'done');
    }

    public function testWhatTheOwnerPlacedByHandIsTrackedFromLipseysReport(): void
    {
        $this->openLipseys(['ordering' => 'off']);
        $this->order(['LA' => 1]);
        $order = ['po' => $this->number(), 'account' => 'dropship', 'call' => Lipseys::DROPSHIP, 'destination' => []];
        self::$lipseys->books()->place($order + ['lines' => [['sku' => 'LA', 'wanted' => 1]]]);
        $this->act('mark_placed');

        self::$lipseys->dock()->ship($this->number());
        $this->sleep(24 * 60);
        $this->dispatch();

        $this->assertStates('done');
    }

    public function testAParcelThatDoesNotComeIsReported(): void
    {
        $this->openRsr();
        $this->order(['A' => 1]);

        $this->wait(8 * 24 * 60, step: 59);

        $this->assertAlertedOnce('over a week ago');
    }

    public function testGoodsForTheStoreStayOpenUntilTheOwnerShipsThem(): void
    {
        $this->openRsr(['lanes' => 'store']);
        $this->order(['GUN' => 2], ['dealer' => self::LICENCE]);
        self::$api->dock()->ship($this->number(), tracking: 'INBOUND');
        $this->wait(100);

        $this->act('receive', ['serials' => ['S1']]);
        self::assertRefused(Exception::class, 'not possible', fn () => $this->act('ship', ['tracking' => 'OUT']));
        self::assertRefused(Exception::class, '1 units are still', fn () => $this->act('receive', ['quantity' => 2]));
        $this->act('receive', ['sku' => 'gun', 'quantity' => 1, 'serials' => ['S2']]);
        self::assertRefused(Exception::class, 'copy of licence', fn () => $this->act('ship', ['tracking' => 'OUT']));
        $this->engine->recordDealer(self::LICENCE, ['copy_on_file' => true]);
        $this->act('ship', ['tracking' => 'OUT', 'carrier' => 'UPS']);

        $parcel = ['tracking' => 'OUT', 'carrier' => 'UPS', 'serials' => ['S1', 'S2']];
        self::assertEquals([$parcel], $this->news('parcel'));
        $this->assertStates('done');
    }

    public function testAFirearmWithoutADealerCanOnlyBeCollected(): void
    {
        $this->openRsr();
        $this->order(['GUN' => 1], ['pickup' => true]);
        $this->act('receive');

        self::assertRefused(Exception::class, 'licensed dealer', fn () => $this->act('ship', ['tracking' => 'OUT']));
        $this->act('collected');

        self::assertSame([true], $this->news('complete'));
    }
}
