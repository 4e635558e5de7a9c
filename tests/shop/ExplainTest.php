<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

final class ExplainTest extends SuppliedShopTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->supply(['A' => ['brand' => 'Alder'], 'B' => ['brand' => 'Birch'], 'C' => ['brand' => 'Alder']]);
        $this->list();
    }

    public function testARulesPreviewIsWhatSavingItDoes(): void
    {
        $this->engine()->lockPrices([$this->product('C')->get_id()]);
        $this->engine()->addRule(['markup' => '30']);
        $this->publish();
        $effect = $this->engine()->previewRule($rule = ['brand' => 'alder', 'markup' => '50']);
        self::assertSame([1, 0], [$effect['rises'], $effect['falls']]);
        self::assertSame(['26.00' => '30.00'], array_column($effect['rows'], 'new_price', 'price'));
        self::assertCount(1, $this->engine()->rules());

        $id = $this->engine()->addRule($rule);
        $this->publish();
        self::assertSame('30.00', $this->product('A')->get_regular_price());
        $steps = $this->engine()->explainProduct($this->product('A')->get_id())['price'];
        self::assertSame(['20.00', '50', '30.00'], [$steps['cost'], $steps['markup'], $steps['price']]);
        self::assertSame($id, $steps['rules'][0]);
    }

    public function testAFilterUnlistsOnlyItsProducts(): void
    {
        self::assertSame(2, $this->engine()->unlistProducts(['brand' => 'Alder'])['unlisted']);
        $this->publish();
        self::assertSame(['B'], array_column($this->engine()->listings()['rows'], 'sku'));
        self::assertNull($this->engine()->explainProduct($this->product('A')->get_id()));
    }
}
