<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

use Supplyline\Tests\Sandbox\Books;
use Supplyline\Tests\Sandbox\Clock;
use Supplyline\Tests\Sandbox\Refusal;
use Supplyline\Tests\Sandbox\State;

/** Answers one request to a service. Each operation is a method, which gives the response's children or refuses. */
abstract class Desk
{
    protected readonly Styles $styles;

    final public function __construct(
        protected readonly State $state,
        protected readonly Service $service,
        protected readonly string $version,
        protected readonly Element $request,
        protected readonly string $host,
    ) {
        $this->styles = new Styles($state);
    }

    protected function error(int $code, string $description, string $severity = 'Error'): array
    {
        return $this->service->error($this->version, $code, $description, $severity);
    }

    /** The time that the request asks for changes since. */
    protected function since(string $field, int $unsupportedCode, int $badDateCode): int
    {
        if (in_array($this->service->value, $this->state->get('no_changed_since') ?? [], true)) {
            throw new Refusal('This query is not supported', $unsupportedCode);
        }

        return $this->request->time($field, $badDateCode);
    }

    /** @return list<array> Those that lookups can see by now. */
    protected function orders(?string $po = null): array
    {
        $now = (new Clock($this->state))->now();
        $orders = (new Books($this->state))->orders($po);

        return array_values(array_filter($orders, static fn (array $order) => $order['visible_at'] <= $now));
    }

    /** @return list<list<array>> One PO can be several sales orders. */
    protected static function byPo(array $orders): array
    {
        $groups = [];
        foreach ($orders as $order) {
            $groups[$order['po']][] = $order;
        }

        return array_values($groups);
    }

    /** @return list<array> The parcels that have left. */
    protected static function shipped(array $order): array
    {
        return array_values(array_filter($order['parcels'], static fn (array $it) => $it['tracking'] !== null));
    }

    protected static function isShippedInFull(array $order): bool
    {
        $units = array_sum(array_map(array_sum(...), array_column(self::shipped($order), 'quantities')));

        return $units === array_sum(array_column($order['lines'], 'wanted'));
    }
}
