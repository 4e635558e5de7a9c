<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use Closure;
use RuntimeException;
use Supplyline\Tests\Shop\Fixture\Shopper as Guest;

/** WooCommerce's two checkouts, for runs that reach the shop only over HTTP. */
enum Till: string
{
    case Block = 'block';
    case Classic = 'classic';

    public static function open(Shop $shop): void
    {
        $shop->wp('eval', Guest::class . '::openCheckout();', '--require=' . __DIR__ . '/../bootstrap.php')->orFail();
    }

    /**
     * Brings a new guest as far as the last button.
     *
     * @param list<int> $products One of each.
     * @return Closure(): void Presses it, and throws unless the order is taken.
     */
    public function reach(Shop $shop, array $products): Closure
    {
        $guest = new Guest($shop);
        foreach ($products as $id) {
            self::succeed($this->addToCart($guest, $id));
        }
        if ($this === self::Block) {
            return static fn () => self::succeed($guest->payBlock());
        }
        $form = $guest->fillInClassic();

        return static fn () => self::succeed($guest->submitClassic($form));
    }

    private function addToCart(Guest $guest, int $id): ?string
    {
        if ($this === self::Block) {
            return $guest->storeApi('cart/add-item', ['id' => $id, 'quantity' => 1])['message'] ?? null;
        }
        $reply = json_decode($guest->request('/?wc-ajax=add_to_cart', ['product_id' => $id]), true);

        return isset($reply['cart_hash']) ? null : "product {$id} cannot be put in the cart";
    }

    private static function succeed(?string $refusal): void
    {
        if ($refusal !== null) {
            throw new RuntimeException('A shopper was turned away: ' . trim(strip_tags($refusal)));
        }
    }
}
