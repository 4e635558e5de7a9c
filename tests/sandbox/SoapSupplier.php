<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use Supplyline\Tests\Sandbox\PromoStandards\Service;
use Supplyline\Tests\Sandbox\SoapSupplier\Session;
use Supplyline\Tests\Support\Schemas;

/**
 * A second opinion on PromoStandards: PHP's own `SoapServer` reads and writes every message, by the published WSDLs.
 * It sells one polo, and knows only of the last order.
 */
final class SoapSupplier extends Simulator
{
    public const USERNAME = 'soap-dealer';
    public const PASSWORD = 'soap-sandbox-secret';

    protected const KIND = 'promostandards';
    protected const SESSION = Session::class;
    protected const FAULTS = [];

    /** Skips the calling test where there are no WSDLs. */
    public function start(): static
    {
        $wsdls = [];
        foreach (Service::cases() as $service) {
            foreach ($service->versions() as $version) {
                $wsdls["/{$service->value}/{$version}"] = Schemas::wsdl($service->value, $version);
            }
        }
        $this->state->set('wsdls', $wsdls);

        return parent::start();
    }

    public function endpoint(): string
    {
        return "https://127.0.0.1:{$this->port}";
    }

    public function settings(array $overrides = []): array
    {
        $own = ['email' => PromoStandards::EMAIL, 'pace' => '0', 'lanes' => 'store,buyer'];
        $settings = parent::settings($overrides + Service::settings($this->endpoint(), $overrides) + $own);

        return array_diff_key($settings, ['endpoint' => 0, 'may_buy' => 0]);
    }

    public function shipAndBill(): void
    {
        $this->state->set('shipped', true);
    }

    /** @return array<string, array> By operation, the last request as `SoapServer` understood it. */
    public function understood(): array
    {
        return array_column($this->state->records('requests')->all(), 'request', 'operation');
    }

    /** @return list<string> Each SOAP Fault that it answered with. */
    public function faults(): array
    {
        return $this->state->records('faults')->all();
    }
}
