<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Accounts;

use Supplyline\Tests\Extension\Styles\StyleTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\PromoStandards;

/** `testSupplier()`. */
final class ProbeTest extends StyleTestCase
{
    public function testEveryServiceOfEachKindIsTriedAndNothingIsOrdered(): void
    {
        $this->openRsr();
        $this->openLipseys();
        $this->addPromo(null, PromoStandards::lacking('invoice'));
        self::assertSame(['feeds' => null, 'orders' => null, 'drop_ship' => null], $this->causes('rsr'));
        self::assertSame(['orders' => null, 'drop_ship' => null], $this->causes('lipseys'));
        $services = ['product', 'pricing', 'inventory', 'status', 'shipment'];
        self::assertSame(array_fill_keys($services, null), $this->causes('promo'));
        foreach ([self::$api, self::$lipseys, self::$promo] as $supplier) {
            self::assertBooked([], $supplier);
        }
    }

    public function testEachFailureIsToldApart(): void
    {
        $this->openRsr();
        $this->engine->updateSupplier('rsr', ['password' => 'wrong']);
        self::assertSame(['feeds' => 'login'], $this->causes('rsr'));

        $this->openLipseys(['dropship_username' => '']);
        self::$lipseys->inject(Fault::Forbidden);
        self::assertSame(['orders' => 'allowlist'], $this->causes('lipseys'));
        $this->engine->updateSupplier('lipseys', ['ca_file' => '']);
        self::assertSame(['orders' => 'certificate'], $this->causes('lipseys'));

        self::$lipseys->stop();
        try {
            self::assertSame(['orders' => 'port'], $this->causes('lipseys'));
            self::assertStringContainsString('ask your host', $this->engine->testSupplier('lipseys')[0]['message']);
        } finally {
            self::$lipseys->start();
        }
    }

    private function causes(string $supplier): array
    {
        return array_column($this->engine->testSupplier($supplier), 'cause', 'service');
    }
}
