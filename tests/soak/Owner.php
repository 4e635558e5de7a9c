<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

/** Settles the purchase orders whose fate the engine cannot learn, by asking the supplier. */
final class Owner
{
    public int $answers = 0;

    public function __construct(private readonly Site $site)
    {
    }

    public function answer(): void
    {
        $booked = array_column($this->booked(), 'po');
        foreach ($this->site->engine->purchaseOrders(['limit' => 10_000])['rows'] as $purchase) {
            if ($purchase['state'] === 'undecided') {
                $action = in_array($purchase['number'], $booked, true) ? 'mark-placed' : 'retry';
                $this->site->shop->wp('supplyline', 'order', $action, $purchase['number'])->orFail();
                $this->answers++;
            }
        }
    }

    /** @return list<array> Every order that any supplier has. */
    public function booked(): array
    {
        $this->site->suppliers->ship();

        return [...$this->site->suppliers->booked(), ...$this->site->workshop->booked()];
    }
}
