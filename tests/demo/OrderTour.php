<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use DateTimeImmutable;
use RuntimeException;
use Supplyline\Engine;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\RsrDirectConnect;

/** An order whose reply RSR loses, from its approval to its tracking number. */
final class OrderTour
{
    private int $now;

    public function __construct(private readonly Demo $demo, private readonly OrderDesk $desk)
    {
        // RSR is closed for two hours each night. A time in the past leaves nothing to wait for afterwards.
        $this->now = (new DateTimeImmutable('yesterday noon ' . RsrDirectConnect::ZONE))->getTimestamp();
    }

    public function give(): void
    {
        $rsr = $this->demo->rsrOrders;
        $order = $this->desk->buy();
        printf("\nA shopper buys %s and pays: order %d.\n", Demo::SKU, $order);
        $this->after(0);
        $number = $this->expect($order, 'waiting')['number'];

        echo "\nThe owner approves it. RSR books the order, and the connection drops before the reply.\n";
        $rsr->inject(Fault::ReplyLost, 1);
        $this->desk->approve($number);
        $this->expect($order, 'unknown');

        echo "\nTwo minutes on, Supplyline asks RSR for that number, finds it, and sends nothing again.\n";
        $this->after(2);
        $this->expect($order, 'placed');

        $tracking = $rsr->dock()->ship($number)['tracking'];
        echo "\nRSR ships it as {$tracking}, which the hourly status check finds.\n";
        $this->after(30, 31);
        $this->desk->showEnd($this->expect($order, 'done'));
        printf("Orders in RSR's books: %d.\n", count($rsr->books()->orders()));
        $this->demo->mariaDb->setClock(null);
    }

    /** Dispatches after each of these times. An hour at once would look like a restored backup. */
    private function after(int ...$minutes): void
    {
        foreach ($minutes as $step) {
            $this->demo->mariaDb->setClock($this->now += $step * 60);
            $this->desk->dispatch();
        }
    }

    private function expect(int $order, string $state): array
    {
        $purchase = (new Engine($this->demo->database()->settings()))->purchaseOrders(['order' => $order])['rows'][0];
        if ($purchase['state'] !== $state) {
            throw new RuntimeException("The purchase order should be {$state}: " . json_encode($purchase));
        }
        echo rtrim("Purchase order {$purchase['number']} is {$state}. {$purchase['needs']}"), "\n";

        return $purchase;
    }
}
