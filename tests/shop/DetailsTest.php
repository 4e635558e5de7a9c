<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Product_Attribute;

/** Suppliers' attributes and long descriptions, on new products. */
final class DetailsTest extends SuppliedShopTestCase
{
    public function testANewProductHasWhatASaveOfThemWouldGiveIt(): void
    {
        $this->describe([6 => '4.5"', 21 => '9MM'], "FEATURES;A;\"Light\";\"Très fort\"\nSELLCOPY;A;\"Long copy.\"\n");
        $id = $this->listed('A');

        $attributes = [];
        foreach ([['Caliber', '9MM'], ['Barrel length', '4.5"']] as $position => [$name, $value]) {
            $attributes[] = $attribute = new WC_Product_Attribute();
            $attribute->set_name($name);
            $attribute->set_options([$value]);
            $attribute->set_position($position);
            $attribute->set_visible(true);
        }
        $twin = $this->ownProduct(['attributes' => $attributes]);
        self::assertSame(get_post_meta($twin, '_product_attributes'), get_post_meta($id, '_product_attributes'));
        $description = "Long copy.\n\n<ul>\n<li>Light</li>\n<li>Très fort</li>\n</ul>";
        self::assertSame($description, $this->product('A')->get_description());
        self::assertStringContainsString('Barrel length', $this->pageOf('A'));
    }

    public function testTheyStayText(): void
    {
        $markup = '<img src=x onerror=alert(1)> [gallery]';
        $this->describe([16 => "{$markup} S&W | Blued"], "SELLCOPY;A;\"{$markup}\"\nFEATURES;A;\"{$markup}\"\n");
        $this->listed('A');

        self::assertStringNotContainsString('<img src=x', $this->pageOf('A'));
        self::assertSame(2, substr_count($this->product('A')->get_description(), '&#91;gallery]'));
        $finish = $this->product('A')->get_attributes()['finish']->get_options();
        self::assertSame(['‹img src=x onerror=alert(1)› [gallery] S&W / Blued'], $finish);
    }

    public function testALaterEditionFillsOnlyLaterProducts(): void
    {
        $this->describe([21 => '9MM'], "SELLCOPY;A;\"First.\"\nFEATURES;B;\"Withdrawn\"\n");
        $this->listed('A');
        $this->describe([21 => '45ACP'], "SELLCOPY;A;\"Second.\"\nSELLCOPY;B;\"New.\"\n");
        $this->listed('B');

        $old = $this->product('A');
        self::assertSame(['First.', '9MM'], [$old->get_description(), $old->get_attribute('caliber')]);
        self::assertSame('New.', $this->product('B')->get_description());
    }

    public function testLipseysSpecificationsBecomeAttributes(): void
    {
        $this->lipseysPublishes(['sku' => 'L', 'model' => 'Nomad']);
        $this->sync();
        $this->list();

        self::assertSame('Nomad', $this->product('L')->get_attribute('model'));
    }

    private function describe(array $columns, string $descriptions): void
    {
        $this->pass(1);
        self::rsr()->publish(Rsr::ATTRIBUTES, RsrCatalog::attributesLine('A', $columns), $this->now - 10);
        self::rsr()->publish(Rsr::DESCRIPTIONS, mb_convert_encoding($descriptions, 'Windows-1252'), $this->now - 10);
    }
}
