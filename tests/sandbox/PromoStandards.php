<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

use DateTimeInterface;
use LogicException;
use Supplyline\Tests\Sandbox\PromoStandards\Calls;
use Supplyline\Tests\Sandbox\PromoStandards\NotFound;
use Supplyline\Tests\Sandbox\PromoStandards\Script;
use Supplyline\Tests\Sandbox\PromoStandards\Service;
use Supplyline\Tests\Sandbox\PromoStandards\Session;
use Supplyline\Tests\Sandbox\PromoStandards\Styles;

/**
 * A PromoStandards supplier: SOAP over HTTPS, each service and version at its own address.
 * Wherever a method takes `$only`, that is an operation, a service, a style, or `about()` an operation and a style.
 */
final class PromoStandards extends OrderSimulator
{
    public const USERNAME = 'promo-dealer';
    public const PASSWORD = 'promo-sandbox-secret';
    public const EMAIL = 'orders@example.com';

    public const SELLABLE = 'getProductSellable';
    public const PRODUCT = 'getProduct';
    public const PRODUCTS_MODIFIED = 'getProductDateModified';
    public const MEDIA = 'getMediaContent';
    public const MEDIA_MODIFIED = 'getMediaDateModified';
    public const FOB_POINTS = 'getFobPoints';
    public const PRICING = 'getConfigurationAndPricing';
    public const INVENTORY = 'getInventoryLevels';
    public const ORDER_TYPES = 'getSupportedOrderTypes';
    public const SEND_PO = 'sendPO';
    /** Also stands for 1.0.0's getOrderStatusDetails. */
    public const STATUS = 'getOrderStatus';
    public const SHIPMENTS = 'getOrderShipmentNotification';
    public const INVOICES = 'getInvoices';
    public const VOIDS = 'getVoidedInvoices';

    /** For `settings()`, which otherwise gives the newest. */
    public const OLD_VERSIONS = [
        'product_version' => '1.0.0',
        'inventory_version' => '1.2.1',
        'status_version' => '1.0.0',
        'shipment_version' => '1.0.0',
    ];

    protected const KIND = 'promostandards';
    protected const SESSION = Session::class;
    protected const FAULTS = Session::FAULTS;

    /** For `settings()`: a supplier that lacks these services. */
    public static function lacking(string ...$services): array
    {
        return array_fill_keys(array_map(static fn (string $service) => "{$service}_endpoint", $services), '');
    }

    public static function about(string $operation, string $style): string
    {
        return "{$operation} {$style}";
    }

    public function endpoint(): string
    {
        return "https://127.0.0.1:{$this->port}";
    }

    /** A service's endpoint follows its version. */
    public function settings(array $overrides = []): array
    {
        return $overrides + Service::settings($this->endpoint(), $overrides) + [
            'kind' => self::KIND,
            'ca_file' => $this->caFile(),
            'username' => self::USERNAME,
            'password' => self::PASSWORD,
            'email' => self::EMAIL,
            'pace' => '0',
            'lanes' => 'store,buyer',
        ];
    }

    /**
     * Replaces the catalog. The first dates from a month ago. After that, a style counts as modified now if it is new
     * or has changed in more than prices and stock. A part is restocked if it is new or its `quantity` has changed.
     */
    public function publish(PromoStandardsCatalog $catalog): void
    {
        (new Styles($this->state))->publish($catalog);
    }

    public function acceptLogin(string $username, string $password): void
    {
        $this->state->set('login', [$username, $password]);
    }

    /** Each sales order is its status and, by the end of each part's id, the units ordered and shipped. */
    public function showStatus(string $po, string $prefix, array ...$sales): void
    {
        $tag = static fn (string $name, int|string|null $content) => "<{$name}>{$content}</{$name}>";
        $count = static fn (string $name, ?int $units) => $units === null ? '' : $tag($name, $tag('value', $units));
        $details = '';
        foreach ($sales as [$status, $lines]) {
            $products = '';
            foreach ($lines as $size => [$ordered, $shipped]) {
                $counts = $count('QuantityOrdered', $ordered) . $count('QuantityShipped', $shipped);
                $products .= $tag('Product', $tag('partId', $prefix . $size) . $counts);
            }
            $details .= $tag('OrderStatusDetail', $tag('status', $status) . $tag('ProductArray', $products));
        }
        $order = $tag('purchaseOrderNumber', $po) . $tag('OrderStatusDetailArray', $details);
        $reply = $tag('GetOrderStatusResponse', $tag('OrderStatusArray', $tag('OrderStatus', $order)));
        $this->clearFaults();
        $this->serve($tag('Envelope', $tag('Body', $reply)), only: self::STATUS);
    }

    /** Answers with these bytes, and does nothing else, until the faults are cleared. */
    public function serve(
        string $body,
        ?int $times = null,
        ?string $only = null,
        int $status = 200,
        array $headers = [],
    ): void {
        Script::add($this->state, compact('body', 'status', 'headers'), $times, $only);
    }

    /** Likewise, with an error in the service's own form. */
    public function refuse(int $code, string $description, ?int $times = null, ?string $only = null): void
    {
        Script::add($this->state, compact('code', 'description'), $times, $only);
    }

    /** Likewise, with 429 or 503 and a Retry-After: seconds, a date, or none. */
    public function throttle(
        int|DateTimeInterface|null $retryAfter,
        ?int $times = null,
        ?string $only = null,
        int $status = 429,
    ): void {
        $value = is_object($retryAfter) ? gmdate('D, d M Y H:i:s \G\M\T', $retryAfter->getTimestamp()) : $retryAfter;
        $headers = ['Content-Type' => 'text/plain'] + ($value === null ? [] : ['Retry-After' => $value]);
        $this->serve('Please slow down.', $times, $only, $status, $headers);
    }

    public function clearFaults(): void
    {
        Script::clear($this->state);
        parent::clearFaults();
    }

    /** A repeated PO number then gets code 200. */
    public function refuseDuplicates(bool $refuse = true): void
    {
        $this->state->set('refuse_duplicates', $refuse);
    }

    /** How Order Status says that it has no such order: otherwise 301 in 1.0.0, and 220 in 2.0.0. */
    public function sayNotFound(NotFound $form): void
    {
        $this->state->set('not_found', $form);
    }

    /** These services (all, if none is named) then say that they do not support a query by time. */
    public function refuseChangedSince(string ...$services): void
    {
        $this->state->set('no_changed_since', $services ?: array_column(Service::cases(), 'value'));
    }

    /** @param ?string $category An issueCategory of Order Status 2.0.0; null lifts the hold, as does an invoice. */
    public function hold(string $po, ?string $category = 'generalHold'): void
    {
        $this->amend($po, ['held' => $category !== null, 'hold' => $category]);
    }

    public function cancel(string $po): void
    {
        $this->amend($po, ['canceled' => true]);
    }

    /**
     * Makes the order's invoices differ from it. They otherwise charge the supplier's prices at the time of the order.
     *
     * @param array<string, string> $prices By SKU.
     * @param array<string, int> $quantities By SKU, which need not be on the order.
     * @param array $fields `shipping` (otherwise 9.95), `handling`, `tax`, `currency`, `type`, and `reissued` to
     *     have each invoice voided and sent again under another number.
     */
    public function alterInvoices(string $po, array $prices = [], array $quantities = [], array $fields = []): void
    {
        $this->amend($po, ['billing' => compact('prices', 'quantities') + $fields]);
    }

    /**
     * @return list<array> In order of arrival: `call`, `service`, `version`, `style`, `body`, `start`, and once it is
     *     over `end`, `status` and `reply` (both null if the reply was not sent whole).
     */
    public function requests(?string $call = null): array
    {
        return (new Calls($this->state))->withEnds(parent::requests($call));
    }

    /**
     * What a rate limiter would hold against the logged requests: that one overlapped another, came too soon after
     * one ended, came inside a Retry-After, or passed a limit. Overlap shows best with `slowDown()`.
     *
     * @param array<string, int> $dailyLimits By service, or `total`; for each UTC day of the simulator's clock.
     * @return list<string>
     */
    public function violations(float $gapSeconds = 0, array $dailyLimits = []): array
    {
        return Calls::violations($this->requests(), $gapSeconds, $dailyLimits);
    }

    private function amend(string $po, array $fields): void
    {
        $this->state->exclusively(function () use ($po, $fields): void {
            foreach ($this->books()->orders($po) ?: throw new LogicException("There is no order {$po}.") as $order) {
                $this->books()->save($fields + ['amended' => $this->clock()->now()] + $order);
            }
        });
    }
}
