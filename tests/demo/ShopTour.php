<?php

declare(strict_types=1);

namespace Supplyline\Tests\Demo;

use RuntimeException;
use Supplyline\Tests\Support\Shop;
use Supplyline\Tests\Support\Shopper;

/** The demo in a real store. */
final class ShopTour implements OrderDesk
{
    private Shop $shop;
    private Console $console;

    public function __construct(private readonly Demo $demo)
    {
        $this->shop = $demo->shop();
        $this->console = new Console($this->shop, STDOUT);
    }

    public function give(): void
    {
        $this->demo->fillShop(STDOUT);
        $this->shop->server->start();
        $this->showProduct();

        $this->demo->raiseCost();
        $this->console->run('sync', 'rsr', '--force');
        $address = $this->showProduct();
        $this->console->run('status');

        $this->findHiddenProduct();

        (new OrderTour($this->demo, $this))->give();

        printf("\nStore:    %s/shop/\nProduct:  %s\n", $this->shop->url, $address);
        printf("Admin:    %s/wp-admin/ (%s, %s)\n\n", $this->shop->url, Shop::ADMIN, Shop::ADMIN_PASSWORD);
    }

    public function buy(): int
    {
        $shopper = new Shopper($this->shop);
        $shopper->addToCart($this->shop->product(Demo::SKU)['id']);

        return $shopper->checkOut();
    }

    public function dispatch(): void
    {
        $this->shop->wp('supplyline', 'order', 'dispatch')->orFail();
    }

    public function approve(string $number): void
    {
        $this->console->run('order', 'approve', $number);
    }

    public function showEnd(array $purchase): void
    {
        echo $this->shop->wp('eval', sprintf(<<<'PHP'
            $order = wc_get_order(%d);
            echo "\nOrder {$order->get_id()} is {$order->get_status()}. Its notes:\n";
            foreach (wc_get_order_notes(['order_id' => $order->get_id(), 'order' => 'ASC']) as $note) {
                echo '  ', $note->customer_note ? 'To the buyer: ' : '', html_entity_decode($note->content), "\n";
            }
            PHP, $purchase['order_id']))->orFail();
    }

    private function findHiddenProduct(): void
    {
        printf("\nSomeone hides %s from the catalog, while it goes on selling in the store.\n", Demo::HIDDEN_SKU);
        $this->shop->wp('eval', sprintf(<<<'PHP'
            $product = wc_get_product(wc_get_product_id_by_sku('%s'));
            $product->set_catalog_visibility('hidden');
            $product->save();
            PHP, Demo::HIDDEN_SKU))->orFail();

        $this->console->run('supplier', 'add', 'stores', '--kind=stores');
        $this->console->run('sync', 'stores', "--file={$this->demo->stockReport()}");
        $this->console->run('gaps', Demo::STORE, '--fields=sku,quantity,sold,why');
        $this->console->run('sweep', '--fields=sku,quantity,sold,suggested,supplier,cost,off_menu');
        $this->console->run('gaps', Demo::STORE, '--publish', '--fields=sku,why');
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
