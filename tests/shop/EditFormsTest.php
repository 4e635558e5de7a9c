<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Browser;

/** Forms that were opened before a sync, and posted after it. */
final class EditFormsTest extends SuppliedShopTestCase
{
    public static function edits(): iterable
    {
        foreach (['editForm', 'quickEdit'] as $form) {
            yield "{$form}, the title" => [$form, [], '30.00', 4, false];
            yield "{$form}, the price" => [$form, ['_regular_price' => '44'], '44.00', 4, true];
            yield "{$form}, two more in stock" => [$form, ['_stock' => '12'], '30.00', 6, false];
        }
    }

    /** @dataProvider edits */
    public function testOnlyWhatTheOwnerChangedIsSaved(
        string $form,
        array $typed,
        string $price,
        int $stock,
        bool $locked,
    ): void {
        $id = $this->listed();
        $owner = new Browser(self::$shop);
        [$action, $fields] = $this->$form($owner, $id);
        self::assertSame(['25.00', '10'], [$fields['_regular_price'], $fields['_stock']]);
        $this->supply(['A' => ['cost' => '24.00', 'quantity' => 4]]);

        $owner->post($action, $typed + ['post_title' => 'My title'] + $fields);

        self::assertSame('My title', $this->product('A')->get_name());
        $this->assertSells('A', $price, $stock);
        $this->supply();
        $this->assertSells('A', $price, $stock);
        self::assertSame($locked, $this->listing($id)['price_locked']);
    }

    /**
     * @testWith ["editForm"]
     *           ["quickEdit"]
     */
    public function testASoldOutProductIsNotPutBackOnSale(string $form): void
    {
        $id = $this->listed();
        $owner = new Browser(self::$shop);
        [$action, $fields] = $this->$form($owner, $id);
        $this->supply(['A' => ['quantity' => 0]]);

        $owner->post($action, ['post_title' => 'My title'] + $fields);

        self::assertSame('My title', $this->product('A')->get_name());
        $this->assertSells('A', '25.00', 0);
    }

    /**
     * @testWith ["editForm"]
     *           ["quickEdit"]
     */
    public function testASaleUnderMapIsKeptAsItIsStored(string $form): void
    {
        $id = $this->listed('A', ['map' => '40.00']);
        $this->edit('A', ['sale_price' => '33.33']);
        $owner = new Browser(self::$shop);
        [$action, $fields] = $this->$form($owner, $id);

        $owner->post($action, ['post_title' => 'My title'] + $fields);

        self::assertSame('33.33', $this->product('A')->get_sale_price('edit'));
    }

    private function editForm(Browser $owner, int $id): array
    {
        $fields = Browser::fields($owner->open("/wp-admin/post.php?post={$id}&action=edit"), 'post');

        return ['/wp-admin/post.php', $fields];
    }

    /** Scripts fill this form from hidden copies of the row, and so do we. */
    private function quickEdit(Browser $owner, int $id): array
    {
        $page = $owner->open('/wp-admin/edit.php?post_type=product');
        $shown = static fn (string $name) => $page->evaluate(
            "string(//*[@id='inline_{$id}' or @id='woocommerce_inline_{$id}']/*[@class='{$name}'])",
        );
        $fields = Browser::fields($page, 'inline-edit');
        foreach (['sku', 'regular_price', 'sale_price', 'stock', 'stock_status', 'backorders', 'visibility'] as $name) {
            $fields["_{$name}"] = $shown($name);
        }
        foreach (['post_name', '_status', 'jj', 'mm', 'aa', 'hh', 'mn', 'ss'] as $name) {
            $fields[$name] = $shown($name);
        }
        foreach (['price' => 'regular_price', 'stock' => 'stock'] as $figure => $source) {
            $name = "supplyline_shown_{$figure}";
            self::assertArrayHasKey($name, $fields);
            self::assertTrue($page->evaluate("boolean(//script[contains(., '{$name}')])"), "No script fills {$name}.");
            $fields[$name] = $shown($source);
        }
        $request = ['action' => 'inline-save', 'post_type' => 'product', 'post_ID' => $id, '_manage_stock' => '1'];

        return ['/wp-admin/admin-ajax.php', $request + $fields];
    }
}
