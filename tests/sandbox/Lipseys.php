<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** Lipsey's integration API: JSON over HTTPS. */
final class Lipseys extends OrderSimulator
{
    public const USERNAME = 'dealer@example.com';
    public const PASSWORD = 'lipseys-sandbox-secret';
    public const DROPSHIP_USERNAME = 'dropship@example.com';
    public const DROPSHIP_PASSWORD = 'lipseys-dropship-sandbox-secret';
    public const DEALER_NAME = 'Sam Dealer';

    public const BASE_PATH = '/api/integration/';
    public const LOGIN = 'login';
    public const CATALOG = 'CatalogFeed';
    public const PRICING = 'PricingQuantityFeed';
    public const VALIDATE_ITEM = 'validateitem';
    public const API_ORDER = 'apiorder';
    public const DROPSHIP = 'dropship';
    public const DROPSHIP_FIREARM = 'DropShipFirearm';
    public const ONE_DAY = 'oneday';
    /** Where `Fault::Redirect` points. */
    public const ELSEWHERE = HttpSession::ELSEWHERE;

    protected const KIND = 'lipseys';
    protected const SESSION = LipseysSession::class;
    protected const FAULTS = [...Transfer::FAULTS, ...HttpSession::FAULTS, Fault::Unsuccessful, Fault::Endless];

    public function endpoint(): string
    {
        return "https://127.0.0.1:{$this->port}" . self::BASE_PATH;
    }

    /** What is added to `settings()` for drop-shipping. */
    public function orderSettings(): array
    {
        return ['dropship_username' => self::DROPSHIP_USERNAME, 'dropship_password' => self::DROPSHIP_PASSWORD];
    }

    /** @param string|iterable<string> $body Served byte for byte, so it includes the envelope. */
    public function publish(string $feed, string|iterable $body): void
    {
        $this->write($feed, $body);
    }

    /** Publishes the catalog and the pricing feed that agrees with it. */
    public function publishAll(LipseysCatalog $catalog, ?int $nextUpdate = null): void
    {
        $this->publishCatalog($catalog->catalogItems());
        $this->publishPricing($catalog->pricingItems(), $nextUpdate);
    }

    /** @param iterable<array> $items */
    public function publishCatalog(iterable $items): void
    {
        $this->publish(self::CATALOG, self::envelope('[', $items, ']'));
    }

    /**
     * @param iterable<array> $items
     * @param ?int $nextUpdate A Unix time; an hour from now without it.
     */
    public function publishPricing(iterable $items, ?int $nextUpdate = null): void
    {
        $time = Clock::local($nextUpdate ?? time() + 3600, Dock::ZONE)->format('Y-m-d\TH:i:s.0000000P');
        $this->publish(self::PRICING, self::envelope("{\"nextUpdate\":\"{$time}\",\"items\":[", $items, ']}'));
    }

    public function expireTokens(): void
    {
        $this->state->records('tokens')->clear();
    }

    /** Feeds carry a Content-Length otherwise. */
    public function useChunkedEncoding(bool $chunked = true): void
    {
        $this->state->set('chunked', $chunked);
    }

    /** @return iterable<string> */
    private static function envelope(string $opening, iterable $items, string $closing): iterable
    {
        yield '{"success":true,"authorized":true,"errors":[],"data":' . $opening;
        $separator = '';
        foreach ($items as $item) {
            yield $separator . json_encode($item, JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION);
            $separator = ',';
        }
        yield $closing . '}';
    }
}
