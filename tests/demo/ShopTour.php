<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use RuntimeException;
use Supplyline\Tests\Support\Shop;

/** The demo in a real store. */
final class ShopTour
{
    private Shop $shop;

    public function __construct(private readonly Demo $demo)
    {
        $this->shop = $demo->shop();
    }

    public function give(): void
    {
        $this->demo->fillShop(STDOUT);
        $this->shop->server->start();
        $this->showProduct();

        $this->demo->raiseCost();
        $console = new Console($this->shop, STDOUT);
        $console->run('sync', 'rsr', '--force');
        $address = $this->showProduct();
        $console->run('status');

        printf("\nStore:    %s/shop/\nProduct:  %s\n", $this->shop->url, $address);
        printf("Admin:    %s/wp-admin/ (%s, %s)\n\n", $this->shop->url, Shop::ADMIN, Shop::ADMIN_PASSWORD);
    }

    /** @return string The address of its page. */
    private function showProduct(): string
    {
        $product = $this->shop->product(Demo::SKU) ?? throw new RuntimeException(Demo::SKU . ' is not in the store.');
        printf(
            "\nA shopper sees %s at $%.2F, %s.\n",
            html_entity_decode($product['name']),
            $product['prices']['price'] / 100,
            $product['stock_availability']['text'],
        );

        return $product['permalink'];
    }
}
