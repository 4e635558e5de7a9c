<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Baseline;

use Supplyline\Tests\Bench\ShopWork;

/** Work done through WooCommerce's own API. */
abstract class WooCommerceWork extends ShopWork
{
    /** The quickest that API allows: one transaction, with terms counted once at the end. */
    protected static function inBulk(callable $writes): void
    {
        wp_defer_term_counting(true);
        wc_transaction_query('start');
        $writes();
        wp_defer_term_counting(false);
        wc_transaction_query('commit');
    }
}
