<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** A simulator that takes orders. */
abstract class OrderSimulator extends Simulator
{
    public function warehouse(): Warehouse
    {
        return new Warehouse($this->state);
    }

    public function books(): Books
    {
        return new Books($this->state);
    }

    public function dock(): Dock
    {
        return new Dock($this->state);
    }

    public function clock(): Clock
    {
        return new Clock($this->state);
    }

    /** Hides new orders from lookups for this long by the simulator's clock. */
    public function delayVisibility(int $seconds, ?int $times = null, ?string $only = null): void
    {
        $this->state->set('late_seconds', $seconds);
        $this->inject(Fault::LateVisibility, $times, $only);
    }

    /** Lets some connections through, then stalls one before TLS, when its client has yet to send a request. */
    public function holdHandshake(int $afterConnections = 0): void
    {
        $this->state->set('connections_until_hold', $afterConnections + 1);
    }

    /** Lets the held connection go on, and holds the next. */
    public function passHandshake(): void
    {
        $this->holdHandshake();
        $this->state->set('stalled', []);
    }

    /** @return list<array{call: string, body: string}> In order of arrival, spoilt ones included. */
    public function requests(?string $call = null): array
    {
        return array_values(array_filter(
            $this->state->records('requests')->all(),
            static fn (array $request) => $call === null || $request['call'] === $call,
        ));
    }
}
