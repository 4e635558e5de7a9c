<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

/** Product hooks as another plugin hears them, in PHP-FPM and WP-CLI. */
trait HookLog
{
    protected function listenToHooks(): void
    {
        $this->forgetHooks();
        $this->addPlugin(<<<'PHP'
            $hooks = [
                'new_product', 'update_product', 'product_set_stock', 'product_set_stock_status',
                'new_product_variation', 'update_product_variation', 'variation_set_stock',
                'variation_set_stock_status',
            ];
            foreach ($hooks as $hook) {
                add_action("woocommerce_{$hook}", static function (...$arguments) use ($hook) {
                    $it = end($arguments);
                    $line = "{$hook} {$it->get_sku()} {$it->get_price()} {$it->get_stock_quantity()}\n";
                    file_put_contents(WP_CONTENT_DIR . '/hooks.log', $line, FILE_APPEND | LOCK_EX);
                }, 10, 3);
            }
            PHP);
    }

    protected function forgetHooks(): void
    {
        file_put_contents(self::$shop->content('hooks.log'), '');
    }

    /** @return list<string> Each as "hook SKU price stock". */
    protected function heard(): array
    {
        return file(self::$shop->content('hooks.log'), FILE_IGNORE_NEW_LINES);
    }
}
