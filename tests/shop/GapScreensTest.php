<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use DOMXPath;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\OrderingTestCase;
use Supplyline\Tests\Shop\Fixture\Uploads;

/** Gaps, reorders and the full list in wp-admin. */
final class GapScreensTest extends OrderingTestCase
{
    use Desk;
    use Uploads;

    private const MARKUP = '<img id=injected src=x>';

    public function testOnlyTheGapsThatWereTickedAndFitTheActionAreMended(): void
    {
        $this->supply(['B' => ['name' => self::MARKUP], 'C' => []]);
        $this->edit('A', ['status' => 'draft']);
        $page = $this->screen('gaps');
        self::assertStringContainsString(self::MARKUP, self::words($page));
        $items = [self::box($page, 'A'), self::box($page, 'B')];
        $apply = fn (array $fields) => $this->press($page, 'Apply to those ticked', $fields);

        self::assertTurnedDown('Tick some', $apply(['remedy' => 'list']));
        $apply(['remedy' => 'list', 'items' => $items])->json();
        self::assertSame([['A', 'B', 'GUN'], 'draft'], [$this->skus(), $this->product('A')->get_status()]);
        self::assertTurnedDown('None of those', $apply(['remedy' => 'list', 'items' => $items]));
        $apply(['remedy' => 'publish', 'items' => $items])->json();
        self::assertSame('publish', $this->product('A')->get_status());
    }

    public function testAllThatMatchAreListedASliceAtATime(): void
    {
        $many = array_fill_keys(array_map(static fn (int $n) => "MANY{$n}", range(1, 510)), ['brand' => 'Birch']);
        $this->supply($many + ['OTHER' => []]);
        $page = $this->screen('gaps', ['brand' => 'Birch']);
        $next = $this->owner()->open($page->evaluate("string(//a[. = 'Next page ›']/@href)"));
        self::assertNotSame($page->evaluate('string(//tbody/tr)'), $next->evaluate('string(//tbody/tr)'));

        $first = $this->press($page, 'Apply to all that match', ['remedy' => 'list'])->json();
        $this->press($page, 'Apply to all that match', ['remedy' => 'list', 'carry' => $first['progress']['carry']]);

        self::assertSame(512, $this->engine()->status()['listings']);
    }

    public function testATickedReorderIsBoughtOnceAndForItsOwnStore(): void
    {
        $this->storesReport(['Main', 'A', 0, 9], ['North', 'A', 0, 4]);
        $page = $this->screen('reorders');
        $ticked = ['rows' => [self::box($page, 'A')]];

        self::assertTurnedDown('Tick some', $this->press($page, 'Order those ticked'));
        $this->press($page, 'Order those ticked', $ticked)->json();
        self::assertTurnedDown('on order already', $this->press($page, 'Order those ticked', $ticked));

        $this->assertStates('placed');
        self::assertSame('5 × A', $this->purchase()['contents']);
        self::assertStringContainsString('Store reorder', self::words($this->screen('purchases')));
    }

    public function testNoDownloadHasACellThatASpreadsheetWouldRun(): void
    {
        $this->upload('till', "SKU,Name,Qty,Sold\nA,=1+1,1,30\n", ['kind' => 'stores']);
        $this->rsrPublishes(['A' => ['name' => '=1+1']]);

        $reorders = $this->press($this->screen('reorders'), 'Download this list');
        $catalog = $this->press($this->screen('full-list'), 'Download', ['supplier' => 'rsr']);

        self::assertStringStartsWith('location,sku,', $reorders->body);
        self::assertStringContainsString(",'=1+1,", $reorders->body);
        self::assertStringContainsString(",'=1+1,", $catalog->body);
    }

    /** The value of the first row with this SKU. */
    private static function box(DOMXPath $page, string $sku): string
    {
        return $page->evaluate("string(//tbody/tr[.//span[starts-with(concat(., ' '), '{$sku} ')]]//input/@value)");
    }
}
