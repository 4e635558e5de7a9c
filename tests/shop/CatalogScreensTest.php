<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use DOMDocument;
use DOMXPath;
use Supplyline\Plugin\Cron\Tick;
use Supplyline\Tests\Sandbox\Goods;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\Response;

/** The overview, the catalog, listed products, price rules and settings. */
final class CatalogScreensTest extends SuppliedShopTestCase
{
    use Desk;

    public function testCostsStandSideBySideAndAFilterIsListedAndUnlisted(): void
    {
        $this->lipseysPublishes(['sku' => 'L', 'upc' => Goods::upc('A'), 'cost' => '18.00']);
        $this->supply(['A' => [], 'B' => ['brand' => 'Birch & Co']]);

        $page = $this->screen('catalog', ['search' => Goods::upc('A')]);
        $cell = static fn (string $column) => $page->evaluate("string(//td[@data-colname = '{$column}']/node())");
        self::assertSame(
            ['$18.00', '$20.00', '$22.50', '15.7%'],
            array_map($cell, ['lipseys', 'rsr', 'Our price', 'Margin']),
        );

        $page = $this->screen('catalog', ['brand' => 'Birch & Co']);
        self::assertTurnedDown('Tick some items', $this->press($page, 'List ticked'));
        self::assertStringContainsString('would be made: 1', $this->press($page, 'Preview listing all')->body);
        self::assertSame([], $this->skus());
        $this->press($page, 'List all that match', ['standing' => 1]);
        $this->supply(['C' => ['brand' => 'Birch & Co']]);
        self::assertSame(['B', 'C'], $this->skus());

        $this->press($this->screen('standing'), 'Stop');
        $this->press($page, 'Unlist all that match');
        self::assertSame([[], []], [$this->engine()->standingRules(), $this->engine()->listings()['rows']]);
    }

    public function testLongWorkComesInSlicesWhoseCountsAddUp(): void
    {
        $this->supply(RsrCatalog::generate(1100, fields: ['department' => 14]));
        $this->list(['draft' => true]);
        $page = $this->screen('catalog');

        $first = $this->press($page, 'Unlist all that match')->json()['progress'];
        self::assertEqualsWithDelta(1000 / 1100, $first['share'], 0.001);
        for ($next = $first, $url = self::target($page, 'Unlist all that match'); $next !== null;) {
            $url = wp_make_link_relative($next['url'] ?? $url);
            $next = $this->owner()->post($url, ['carry' => $next['carry']])->json()['progress'] ?? null;
        }

        self::assertStringContainsString('Products unlisted: 1,100.', self::words($this->screen('catalog')));
        self::assertSame(0, $this->engine()->status()['listings']);
    }

    public function testPagesHoldEachItemOnce(): void
    {
        $this->supply(RsrCatalog::generate(120));
        $items = [];

        for ($url = '/wp-admin/admin.php?page=supplyline&tab=catalog'; $url !== '';) {
            $page = $this->owner()->open($url);
            $items = [...$items, ...array_column([...$page->query('//input[@name = "items[]"]/@value')], 'value')];
            $url = $page->evaluate('string(//a[starts-with(., "Next page")]/@href)');
        }

        self::assertSame([120, 120], [count($items), count(array_unique($items))]);
    }

    public function testARuleShowsItsEffectBeforeItIsSaved(): void
    {
        $product = $this->listed('A');
        $page = $this->screen('prices');
        self::assertTurnedDown('needs an effect', $this->press($page, 'Show the effect', ['brand' => 'Alder Gear']));

        $effect = $this->press($page, 'Show the effect', ['markup' => '50', 'product' => [$product]]);
        self::assertStringContainsString('$25.00 → $30.00', self::shown($effect)->evaluate('string()'));
        self::assertSame([], $this->engine()->rules());

        $this->press(self::shown($effect), 'Save this rule');
        $this->assertSells('A', '30.00', 10);
        self::assertSame([$product], array_column($this->engine()->rules(), 'product'));
        $this->press($this->screen('prices'), 'Remove');
        $this->assertSells('A', '25.00', 10);

        $effect = $this->press($page, 'Show the effect', ['brand' => 'Alder Gear', 'cart_price' => '1']);
        $this->press(self::shown($effect), 'Save this rule');
        self::assertStringContainsString('Under MAP in the cart', self::words($this->screen('prices')));
    }

    public function testAListedProductIsLockedConfirmedReleasedCountedAndUnlisted(): void
    {
        $ticked = ['products' => [$this->listed('A')]];
        $page = $this->screen('listings');

        $this->press($page, 'Lock price', $ticked);
        $this->supply(['A' => ['cost' => '30.00']]);
        $this->assertSells('A', '25.00', 0);
        $review = $this->screen('overview')->evaluate('string(//a[. = "Review them"]/@href)');
        $underFloor = $this->owner()->open(wp_make_link_relative($review));
        self::assertStringContainsString('floor of $31', self::words($underFloor));
        $this->press($page, 'Sell under the floor', $ticked);
        $this->assertSells('A', '25.00', 10);
        $this->press($page, 'Release price', $ticked);
        $this->assertSells('A', '37.50', 10);

        self::assertTurnedDown('not a whole number', $this->press($page, 'Save', ['units' => '-1']));
        $this->press($page, 'Save', ['units' => '3']);
        $this->assertSells('A', '37.50', 13);
        self::assertStringContainsString('$37.50', self::words($this->screen('listings', ['search' => 'holster'])));
        self::assertStringContainsString('No listed', self::words($this->screen('listings', ['search' => 'x9'])));
        $this->edit('A', ['sku' => 'OWN-X9']);
        self::assertStringContainsString('$37.50', self::words($this->screen('listings', ['search' => 'x9'])));
        $this->press($page, 'Unlist', $ticked);
        $this->assertSells('OWN-X9', '37.50', 3);
    }

    public function testOwnProductsAreShownAndThenLinked(): void
    {
        $this->supply(['A' => []]);
        $product = $this->ownProduct(['sku' => 'A']);

        $matches = self::shown($this->press($this->screen('link'), 'Find matches'));
        self::assertStringContainsString('Our own', $matches->evaluate('string()'));
        self::assertNull($this->listing($product));

        $this->press($matches, 'Link all');
        $this->assertSells('A', '30.00', 10);
    }

    public function testAQuarantinedPriceShowsWhatWouldChangeAndIsAccepted(): void
    {
        $this->listed('A');
        $this->rsrPublishes(['A' => ['cost' => '80.00']]);
        $this->press($this->screen('overview'), 'Sync all now');

        $page = $this->screen('overview');
        self::assertStringContainsString('$20.00 → $80.00', self::words($page));
        $this->press($page, 'Accept');

        $this->assertSells('A', '100.00', 10);
        self::assertStringContainsString('Nothing needs your attention', self::words($this->screen('overview')));
    }

    public function testWhatNeedsAttentionLeadsToTheScreenThatMendsIt(): void
    {
        $this->listed('GUN', ['department' => 1]);
        wp_clear_scheduled_hook(Tick::HOOK);
        wp_schedule_event(time() - HOUR_IN_SECONDS, Tick::HOOK, Tick::HOOK);
        $page = $this->screen('overview');

        self::assertStringContainsString('WP-Cron is not running', self::words($page));
        foreach (['Upload the list', 'Choose the states'] as $link) {
            $screen = $this->owner()->open(wp_make_link_relative($page->evaluate("string(//a[. = '{$link}']/@href)")));
            self::assertSame('Dealers and shipping', $screen->evaluate('string(//nav/a[@aria-current = "page"])'));
        }
    }

    public function testAFeedThatShrankSaysByHowMuchAndIsAccepted(): void
    {
        $this->supply(RsrCatalog::generate(40));
        $this->rsrPublishes(RsrCatalog::generate(5));
        $this->press($this->screen('overview'), 'Sync now');

        $page = $this->screen('overview');
        self::assertStringContainsString('5 rows, down from 40', self::words($page));
        self::assertSame('Recent runs: 2. Failed: 1.', $page->evaluate('string(//td/*[@role = "img"]/@aria-label)'));
        $this->press($page, 'Accept');

        ['state' => $state, 'rows' => $rows] = $this->engine()->status()['feeds'][0];
        self::assertSame(['ok', 5], [$state, $rows]);
    }

    public function testSettingsAreSavedTogetherOrNotAtAll(): void
    {
        $before = $this->engine()->settings();
        $page = $this->screen('settings');
        $fields = ['delete_data' => 1, 'cover_days' => 21] + Browser::fields($page, 'wpbody-content');

        self::assertTurnedDown('at most 50', $this->press($page, 'Save changes', ['card_fee_percent' => 90] + $fields));
        self::assertSame([$before, false], [$this->engine()->settings(), get_option('supplyline_delete_data')]);

        $this->press($page, 'Save changes', $fields);
        self::assertEquals(['cover_days' => 21] + $before, $this->engine()->settings());
        self::assertSame('yes', get_option('supplyline_delete_data'));
    }

    public function testASuppliersTextStaysText(): void
    {
        $text = '"><img src=x id=injected>';
        $this->lipseysPublishes(['sku' => 'A', 'name' => $text, 'brand' => $text], ['sku' => $text]);
        $this->sync();
        $catalog = $this->screen('catalog', ['brand' => $text]);
        $preview = self::shown($this->press($catalog, 'Preview listing all'));
        $this->press($catalog, 'List all that match', ['standing' => 1]);
        $rule = ['markup' => 9, 'brand' => $text];
        $effect = self::shown($this->press($this->screen('prices'), 'Show the effect', $rule));
        $this->press($effect, 'Save this rule');

        $screens = array_map($this->screen(...), ['overview', 'listings', 'standing', 'prices']);
        foreach ([$catalog, $preview, $effect, ...$screens] as $number => $page) {
            self::assertStringContainsString('id=injected>', $page->evaluate('string(//table)'), "page {$number}");
            self::assertCount(0, $page->query('//*[@id = "injected"]'));
        }
    }

    /** What the script would put under the button. */
    private static function shown(Response $reply): DOMXPath
    {
        $fragment = new DOMDocument();
        $fragment->loadHTML('<meta charset="utf-8">' . $reply->json()['html'], LIBXML_NOERROR);

        return new DOMXPath($fragment);
    }
}
