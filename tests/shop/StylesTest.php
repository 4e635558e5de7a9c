<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Outbox\Outbox;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\Styles;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

/** Which products a style becomes, and which parts join them later. */
final class StylesTest extends SuppliedShopTestCase
{
    use Commands;
    use Styles;

    private const PARTS = ['TEE-NAVY-M', 'TEE-NAVY-L', 'TEE-RED-M', 'TEE-RED-L'];

    public function testAStyleIsOneProductThatShoppersCanFilterFor(): void
    {
        update_option('woocommerce_attribute_lookup_enabled', 'yes');
        $this->supplyStyles(PromoStandardsCatalog::style('TEE')->withStyle('POLO', ['Gold', 'Teal']));

        $this->succeeds('listing add --supplier=promo');

        self::assertSame([['POLO', 'TEE'], self::PARTS], [$this->skus(), $this->variationSkus('TEE')]);
        $this->assertShopperSeesRange('TEE', '6.25', '6.25');
        $page = self::$shop->get('/shop/?filter_color=gold')->body;
        self::assertSame([true, false], [str_contains($page, 'Tee POLO'), str_contains($page, 'Tee TEE')]);
    }

    public function testAStyleHasOnlyTheAttributesThatItsPartsHave(): void
    {
        $this->supplyStyles(
            PromoStandardsCatalog::style('CAP', ['Navy', 'Red'], [null])
                ->withStyle('MUG', ['White'], [null])
                ->withStyle('BAG', ['Navy', null], [null]),
        );
        $this->list();

        self::assertSame(['pa_color' => ['navy', 'red']], $this->product('CAP')->get_variation_attributes());
        self::assertSame('simple', $this->product('MUG-WHITE-X')->get_type());
        self::assertNotContains('', $this->product('BAG-X-X')->get_attributes(), 'A blank would stand for any colour.');
    }

    public function testTheShopsOwnAttributesAreUsedAndSizesFallIntoPlace(): void
    {
        $colour = $this->ownAttribute('Colour', ['NAVY']);
        $size = $this->ownAttribute('Size', ['Petite', 'M', 'XL']);
        foreach (['petite', 'm', 'xl'] as $index => $slug) {
            wc_set_term_order(get_term_by('slug', $slug, $size)->term_id, $index + 1, $size);
        }
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', ['Navy'], ['2XL', 'L', 'XL', 'M']));
        $this->list();

        self::assertCount(2, wc_get_attribute_taxonomies());
        self::assertSame('NAVY', $this->product('TEE')->get_attribute($colour));
        $sizes = get_terms(['taxonomy' => $size, 'hide_empty' => false, 'fields' => 'names']);
        self::assertSame(['Petite', 'M', 'L', 'XL', '2XL'], $sizes);
        self::assertSame(['TEE-NAVY-M', 'TEE-NAVY-L', 'TEE-NAVY-XL', 'TEE-NAVY-2XL'], $this->variationSkus('TEE'));
    }

    public function testASuppliersWordsStayText(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', ['Navy', 'Red'])->with('TEE-RED-M', [
            'color' => '<script>red()</script> & "Gold"',
        ]));
        $this->list();

        $page = $this->pageOf('TEE');
        self::assertStringContainsString('red()', $page);
        self::assertStringNotContainsString('<script>red()', $page);
    }

    public function testAStyleThatABatchCutsInTwoIsStillOneProduct(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::grid(16, 8, 8, fields: ['cost' => '5.00'])->with(
            'ST0016-WHITE-M',
            ['cost' => '8.00'],
        ));

        $first = $this->engine()->listProducts(['dry_run' => true]);
        $rest = $this->engine()->listProducts(['dry_run' => true, 'after' => $first['next']]);
        self::assertSame([1000, 24, null], [$first['listed'], $rest['listed'], $rest['next']]);
        self::assertSame(1024, $this->engine()->listProducts()['listed']);
        Outbox::dropCaches($this->engine());

        self::assertSame([16, 64], [count($this->skus()), count($this->variationSkus('ST0016'))]);
        $this->assertShopperSeesRange('ST0016', '6.25', '10.00');
        self::assertSame(16, get_term_by('slug', 'white', 'pa_color')->count);
    }

    public function testADryRunShowsThePartsAndMakesNothing(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', ['Navy'])->withStyle('POLO'));

        $rows = $this->rows('listing add --style=TEE --dry-run --fields=style,colour,size');

        self::assertEqualsCanonicalizing(['TEENavyM', 'TEENavyL'], array_map(implode(...), $rows));
        self::assertSame([[], []], [$this->skus(), wc_get_attribute_taxonomies()]);
    }

    public function testOffersShowTheirPlaceInAStyleAndTheirBreaks(): void
    {
        $terms = ['minimum' => 12, 'breaks' => [36 => '4.00']];
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', ['Navy'], ['M'], $terms)->withStyle('POLO'));

        $rows = $this->engine()->offers(['style' => 'TEE'])['rows'];

        $breaks = [['from' => 12, 'cost' => '5.00'], ['from' => 36, 'cost' => '4.00']];
        $expected = ['style' => 'TEE', 'colour' => 'Navy', 'size' => 'M', 'minimum' => 12, 'breaks' => $breaks];
        self::assertSame([$expected], array_map(static fn (array $row) => array_intersect_key($row, $expected), $rows));
    }

    public function testAPartThatArrivesOrGainsAPriceJoinsAndOneWithdrawnSellsOut(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE')->with('TEE-RED-L', ['cost' => null]));
        $this->list(['style' => 'TEE', 'draft' => true]);
        self::assertCount(3, $this->variationSkus('TEE'));
        $this->edit('TEE', ['status' => 'publish', 'name' => 'My tee']);
        $this->assertShopperSeesRange('TEE', '6.25', '6.25');

        $grown = $this->styles->with('TEE-RED-L', ['cost' => '8.00'])->withStyle('TEE', ['Gold'], ['M']);
        $this->supplyStyles($grown->without('TEE-RED-M'));

        self::assertSame([...array_slice(self::PARTS, 0, 3), 'TEE-GOLD-M', 'TEE-RED-L'], $this->variationSkus('TEE'));
        self::assertSame('My tee - Gold, M', get_post($this->product('TEE-GOLD-M')->get_id())->post_title);
        self::assertSame('Gold, Navy, Red', $this->product('TEE')->get_attribute('pa_color'));
        $this->assertShopperSeesRange('TEE', '6.25', '10.00');
        $this->assertSells('TEE-RED-M', '6.25', 0);
    }

    public function testOnlyPartsThatTheOwnersFilterWouldHaveTakenJoin(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE')->withStyle('POLO'));
        $this->supplyStyles(['TEE-RED-L' => ['cost' => '8.00']]);
        $this->list(['style' => 'TEE', 'max_price' => '7.00']);
        $this->list(['sku' => 'POLO-RED-M']);

        $this->supplyStyles($this->styles->restyled('TEE', ['quantity' => 50])->restyled('POLO', ['quantity' => 50]));

        self::assertSame(array_slice(self::PARTS, 0, 3), $this->variationSkus('TEE'));
        self::assertSame(['POLO-RED-M'], $this->variationSkus('POLO'));
    }

    public function testAStandingRuleListsANewStyleAsADraft(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('POLO', fields: ['category' => 'Polos']));
        $this->engine()->addStandingRule(['style' => 'TEE', 'draft' => true]);

        $this->supplyStyles($this->styles->withStyle('TEE'));

        self::assertSame([['TEE'], self::PARTS], [$this->skus(), $this->variationSkus('TEE')]);
        self::assertSame('draft', $this->product('TEE')->get_status());
    }

    public function testADeletedVariationStaysAway(): void
    {
        $this->listedStyle();
        $this->product('TEE-RED-L')->delete(true);
        $this->endRequest();

        $this->supplyStyles($this->styles->restyled('TEE', ['quantity' => 50]));

        self::assertSame(array_slice(self::PARTS, 0, 3), $this->variationSkus('TEE'));
        self::assertSame(1, $this->list(['include_removed' => true])['listed']);
        self::assertSame(self::PARTS, $this->variationSkus('TEE'));
    }

    public function testAColourThatTheOwnerDeletedDoesNotComeBackWithANewSize(): void
    {
        $this->listedStyle();
        array_map(fn (string $sku) => $this->product($sku)->delete(true), ['TEE-RED-M', 'TEE-RED-L']);
        $this->endRequest();
        $this->publish();

        $this->supplyStyles($this->styles->withStyle('TEE', ['Navy', 'Red'], ['XL']));

        self::assertSame(['TEE-NAVY-M', 'TEE-NAVY-L', 'TEE-NAVY-XL'], $this->variationSkus('TEE'));
    }

    public function testNoColourJoinsAProductWhoseShoppersCannotChooseOne(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE', ['Navy']));
        $this->list();
        $this->edit('TEE', ['attributes' => [$this->product('TEE')->get_attributes()['pa_size']]]);
        $this->endRequest();

        $this->supplyStyles($this->styles->withStyle('TEE', ['Gold'], ['M', 'XL']));

        self::assertSame(['TEE-NAVY-M', 'TEE-NAVY-L'], $this->variationSkus('TEE'));
    }

    public function testADeletedProductIsNotBroughtBackByANewPart(): void
    {
        wp_delete_post($this->listedStyle(), true);
        $this->engine()->addStandingRule(['supplier' => 'promo']);

        $this->supplyStyles($this->styles->withStyle('TEE', ['Gold'], ['M']));

        self::assertSame([[], []], [$this->skus(), $this->engine()->listings()['rows']]);
        self::assertSame(['you deleted or unlisted its product' => 5], $this->list()['skipped']);
        $this->list(['include_removed' => true]);
        self::assertCount(5, $this->variationSkus('TEE'));
    }

    public function testAProductInTheTrashCatchesUpWhenItIsRestored(): void
    {
        $id = $this->listedStyle();
        wp_trash_post($id);
        $this->supplyStyles($this->styles->withStyle('TEE', ['Gold'], ['M'])->restyled('TEE', ['cost' => '6.00']));
        self::assertSame([[], 4], [$this->skus(), count($this->engine()->listings()['rows'])]);

        wp_untrash_post($id);
        $this->supplyStyles();

        self::assertCount(5, $this->variationSkus('TEE'));
        $this->assertShopperSeesRange('TEE', '7.50', '7.50');
    }

    public function testAPartThatAnotherSupplierHasIsOneVariationSoldFromTheBetterOffer(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE'));
        $this->supply(['A' => ['upc' => Goods::upc('TEE-RED-L'), 'cost' => '4.00', 'quantity' => 7]]);
        $this->engine()->updateSupplier('rsr', ['lanes' => 'store,buyer']);

        $report = $this->list();

        self::assertSame([4, [], ['TEE']], [$report['listed'], $report['skipped'], $this->skus()]);
        $this->assertSells('TEE-RED-L', '5.00', 7);
    }

    public function testAStyleThatTwoSuppliersHaveIsOneProductWhoeverIsCheaper(): void
    {
        $this->supplyStyles(PromoStandardsCatalog::style('TEE'));
        $this->connect('other', self::promo()->settings(['freight' => '0.40']));
        $this->sync();
        $this->engine()->addRule(['supplier' => 'other', 'sourcing' => 'prefer']);

        self::assertSame(4, $this->list()['listed']);

        self::assertSame([['TEE'], self::PARTS], [$this->skus(), $this->variationSkus('TEE')]);
        $this->assertSells('TEE-RED-L', '6.75', 100);
    }

    public function testTheOwnersVariationsAreLinkedAndTheRestOfTheStyleJoinsThem(): void
    {
        [$colour, $size] = [$this->ownAttribute('Color', ['Navy', 'Red']), $this->ownAttribute('Size', ['M', 'L'])];
        $own = static fn (string $inColour, string $inSize, array $props) => $props
            + ['attributes' => [$colour => $inColour, $size => $inSize], 'regular_price' => '9.00'];
        $id = $this->ownVariableProduct(['sku' => 'MINE'], [
            $own('navy', 'm', ['sku' => 'tee-navy-m', 'manage_stock' => true, 'stock_quantity' => 2]),
            $own('navy', 'l', ['sku' => 'MINE-2', 'global_unique_id' => Goods::upc('TEE-NAVY-L')]),
            $own('red', '', ['sku' => 'TEE-RED-M']),
        ]);
        $this->supplyStyles(PromoStandardsCatalog::style('TEE')->withStyle('TEE', ['Gold'], ['M']));

        $skipped = array_column($this->engine()->linkProducts(['products' => [$id]]), 'skipped', 'sku');
        $this->supplyStyles();

        self::assertSame([null, null], [$skipped['tee-navy-m'], $skipped['MINE-2']]);
        self::assertStringContainsString('"any"', $skipped['TEE-RED-M']);
        $this->assertSells('tee-navy-m', '9.00', 102);
        self::assertCount(3, $this->variationSkus('MINE'), 'Nothing joins the owner\'s product unasked.');

        $report = $this->list();

        self::assertSame(1, $report['skipped']["its style's product already has a variation of that colour and size"]);
        self::assertSame(['MINE'], $this->skus());
        self::assertContains('TEE-GOLD-M', $this->variationSkus('MINE'));
    }

    public function testBesideTheOwnersProductForOneColourTheOthersGetTheirOwn(): void
    {
        $size = $this->ownAttribute('Size', ['M', 'L']);
        $this->ownVariableProduct(['sku' => 'MINE'], [
            ['sku' => 'TEE-NAVY-M', 'attributes' => [$size => 'm']],
            ['sku' => 'TEE-NAVY-L', 'attributes' => [$size => 'l']],
        ]);
        $this->supplyStyles(PromoStandardsCatalog::style('TEE'));
        $this->engine()->linkProducts();

        $this->list();

        self::assertSame(self::PARTS, [...$this->variationSkus('MINE'), ...$this->variationSkus('TEE')]);
    }
}
