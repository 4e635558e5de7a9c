<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Support\Database;

final class RestoredBackupTest extends OrderTestCase
{
    private const TABLES = ['wp_supplyline_orders', 'wp_supplyline_purchases', 'wp_supplyline_settings'];

    public function testWhatRsrAlreadyHasIsAdopted(): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['A' => 1]);

        $this->restoreAfterTwoHours();

        $this->assertStates('placed');
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testWhatLipseysMayHaveIsShownToTheOwnerAndNewOrdersGoOn(): void
    {
        $this->openLipseys(['order_delay' => 30]);
        $this->order(['LA' => 1]);

        $this->restoreAfterTwoHours();
        $this->assertNeedsOwner('may have been ordered already');
        $this->order(['LA' => 2], ['id' => 2]);
        $this->wait(31);

        self::assertBooked(['dropship: 1 LA', 'dropship: 2 LA'], self::$lipseys);
    }

    public function testAnOrderThatWasUnpaidInTheBackupIsNotBoughtUnderANewNumber(): void
    {
        $this->openRsr();
        $this->order(['A' => 1], ['status' => 'unpaid']);

        $this->restoreAfterTwoHours(fn () => $this->order(['A' => 1]));
        $this->order(['A' => 1]);

        $this->assertNeedsOwner('may have been ordered already');
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testTheOwnerSeesALossBeforeApprovingWhatIsInDoubt(): void
    {
        $this->openRsr();
        $this->order(['A' => 1], price: '19.00');

        $this->sleep(120);
        $this->dispatch();
        $this->assertNeedsOwner('may have been ordered already');
        $this->assertNeedsOwner('at a loss');

        $this->act('approve');
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testAPrecautionDoesNotShortenTheWaitOfALaterAttempt(): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['A' => 1]);
        $this->engine->updateSupplier('rsr', ['enabled' => false]);
        $this->sleep(120);
        $this->dispatch();
        $this->engine->updateSupplier('rsr', ['enabled' => true]);
        self::$api->inject(Fault::ReplyLost, 1, RsrDirectConnect::PLACE_ORDER);
        self::$api->delayVisibility(300);

        $this->act('retry');
        $this->wait(8, step: 2);

        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    private function restoreAfterTwoHours(?callable $meanwhile = null): void
    {
        $tables = array_map(Database::prefixed(...), self::TABLES);
        $backup = self::$database->connect();
        foreach ($tables as $table) {
            $backup->query("CREATE TEMPORARY TABLE old_{$table} SELECT * FROM {$table}");
        }
        $meanwhile && $meanwhile();
        $this->wait(120);
        foreach ($tables as $table) {
            $backup->query("DELETE FROM {$table}");
            $backup->query("INSERT INTO {$table} SELECT * FROM old_{$table}");
        }
        $this->dispatch();
    }
}
