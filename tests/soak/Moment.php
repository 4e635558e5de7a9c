<?php

declare(strict_types=1);

namespace Supplyline\Tests\Soak;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Support\Folder;

/** Where a tick is held for a blow: the first two inside the extension, the others in PHP. */
enum Moment: string
{
    case Download = 'halfway through a feed';
    case Order = 'waiting for the reply to an order';
    case Email = 'emailing an order';
    case Picture = 'storing a picture';
    case Hooks = 'firing hooks';

    /** Sees to it that a tick will soon come here. */
    public function arrange(Site $site, Shoppers $shoppers): void
    {
        match ($this) {
            self::Download => $site->wholesaler->server->inject(Fault::Stall, 1, Rsr::QUANTITIES),
            self::Order => $site->suppliers->rsr->inject(Fault::StallAfterAcceptance, 1, RsrDirectConnect::PLACE_ORDER),
            self::Picture => $site->wholesaler->listMore($site->engine, 2),
            self::Email, self::Hooks => null,
        };
        match ($this) {
            self::Order => $shoppers->buy(['ZZ0-0']),
            self::Email => $shoppers->buy([Workshop::SKUS[0]]),
            default => null,
        };
    }

    public function hook(): ?string
    {
        return match ($this) {
            self::Download, self::Order => null,
            self::Email => 'soak_order_emailed',
            self::Picture => 'wp_generate_attachment_metadata',
            self::Hooks => 'woocommerce_product_set_stock',
        };
    }

    public function isReached(Site $site): bool
    {
        return match ($this) {
            self::Download => $site->wholesaler->server->isStalled(),
            self::Order => $site->suppliers->rsr->isStalled(),
            default => is_file($site->shop->content('paused')),
        };
    }

    public function release(Site $site): void
    {
        match ($this) {
            self::Download => $site->wholesaler->server->clearFaults(),
            self::Order => $site->suppliers->rsr->clearFaults(),
            default => Folder::remove($site->shop->content('paused')),
        };
    }
}
