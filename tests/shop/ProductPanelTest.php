<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use DOMXPath;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

final class ProductPanelTest extends SuppliedShopTestCase
{
    use Desk;

    public function testItExplainsThePriceAndLocksConfirmsAndReleasesIt(): void
    {
        $rule = $this->engine()->addRule(['markup' => 50, 'ending' => '.99']);
        $id = $this->listed();
        $panel = self::words($this->editor($id), 'supplyline-offers');
        foreach (['Cost at rsr$20.00', 'Markup50%', 'Price by your rules$30.99', "apply: {$rule}."] as $step) {
            self::assertStringContainsString($step, $panel);
        }

        self::assertStringContainsString('locked', $this->press($this->editor($id), 'Lock the price')->json()['html']);
        $this->supply(['A' => ['cost' => '31.00']]);
        $this->assertSells('A', '30.99', 0);
        $this->press($this->editor($id), 'Sell it anyway')->json();
        $this->assertSells('A', '30.99', 10);
        $this->press($this->editor($id), 'Release the price')->json();
        $this->assertSells('A', '46.99', 10);
    }

    public function testSomeoneWhoMayOnlyEditProductsSeesNoCosts(): void
    {
        $id = $this->listed();
        $page = $this->editor($id);
        get_userdata(1)->add_cap('manage_woocommerce', false);

        self::assertSame('', self::words($this->editor($id), 'supplyline-offers'));
        self::assertSame(403, $this->press($page, 'Lock the price')->status);
    }

    private function editor(int $product): DOMXPath
    {
        return $this->owner()->open("/wp-admin/post.php?action=edit&post={$product}");
    }
}
