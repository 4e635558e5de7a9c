<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\FileHost;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\PromoStandards;
use Supplyline\Tests\Sandbox\PromoStandardsCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\Process;

/** The screens for suppliers, and the checks that every action passes. */
final class SupplierScreensTest extends SuppliedShopTestCase
{
    use Desk;

    public function testAnActionNeedsAPostItsOwnNonceAndTheCapability(): void
    {
        $this->rsrPublishes();
        $page = $this->screen('suppliers');
        $remove = self::target($page, 'Remove');
        $withAnothersNonce = str_replace('do=supplier-test', 'do=supplier-remove', self::target($page, 'Test'));

        self::assertSame(403, $this->owner()->get($remove)->status);
        self::assertSame(403, $this->owner()->post($withAnothersNonce, [])->status);
        self::assertSame(403, $this->owner()->post(remove_query_arg('_wpnonce', $remove), [])->status);
        get_user_by('id', 1)->set_role('editor');
        self::assertSame(403, $this->owner()->post($remove, [])->status);
        self::assertSame(403, $this->owner()->get('/wp-admin/admin.php?page=supplyline')->status);
        self::assertCount(1, $this->engine()->suppliers());

        get_user_by('id', 1)->set_role('shop_manager');
        $this->owner()->post($remove, []);
        self::assertSame([], $this->engine()->suppliers());
    }

    public function testSavingAFormAsItWasShownChangesNothingAndShowsNoSecret(): void
    {
        $host = (new FileHost())->start();
        $unusual = ['freight' => '1.50', 'ordering' => 'automatic', 'resend' => false, 'stale_after' => 90];
        $this->connect('rsr', self::rsr()->settings($unusual));
        $this->connect('acme', $host->settings(['columns' => 'cost=Net', 'enabled' => false]));
        $this->connect('promo', (new PromoStandards())->start()->settings(PromoStandards::OLD_VERSIONS));
        $this->connect('shops', ['kind' => 'stores']);
        $before = $this->engine()->suppliers();

        foreach (array_column($before, 'name') as $name) {
            $page = $this->screen('supplier', ['supplier' => $name]);
            $this->press($page, 'Save changes', Browser::fields($page, 'wpbody-content'))->json();
            foreach ([Rsr::PASSWORD, FileHost::PASSWORD, FileHost::TOKEN, PromoStandards::PASSWORD] as $secret) {
                self::assertStringNotContainsString($secret, $page->document->saveHTML());
            }
        }
        self::assertSame($before, $this->engine()->suppliers());

        $page = $this->screen('supplier', ['supplier' => 'acme']);
        $this->press($page, 'Save changes', ['forget' => ['source']] + Browser::fields($page, 'wpbody-content'));
        self::assertSame(['password'], $this->engine()->suppliers()[1]['secrets']);
    }

    public function testAFailedConnectionTestSaysWhatToDo(): void
    {
        $this->lipseysPublishes();
        $page = $this->screen('suppliers');
        $verdict = function () use ($page): string {
            $this->press($page, 'Test');

            return self::words($this->screen('suppliers'));
        };

        self::lipseys()->inject(Fault::Forbidden);
        self::assertStringContainsString('Ask the supplier to add this server’s IP address', $verdict());
        self::lipseys()->clearFaults();
        self::lipseys()->inject(Fault::LoginEchoesPassword);
        self::assertStringContainsString('type the password again', $words = $verdict());
        self::assertStringNotContainsString(Lipseys::PASSWORD, $words);
        self::lipseys()->stop();
        try {
            self::assertStringContainsString('open the port', $verdict());
        } finally {
            self::lipseys()->start();
        }
    }

    public function testAPromoStandardsSupplierIsConnectedAndFetched(): void
    {
        $supplier = (new PromoStandards())->start();
        $supplier->publish(PromoStandardsCatalog::grid(styles: 2, colors: 2, sizes: 2));
        $form = $this->screen('supplier', ['kind' => 'promostandards']);
        $shown = Browser::fields($form, 'wpbody-content');
        $typed = ['name' => 'Tees Inc'] + array_intersect_key($supplier->settings(), $shown);

        self::assertTurnedDown('pace', $this->press($form, 'Save and test the connection', ['pace' => 'x'] + $typed));
        $this->press($form, 'Save and test the connection', $typed);
        $page = $this->screen('supplier', ['supplier' => 'tees-inc']);
        self::assertStringContainsString('The connection works', self::words($page));
        $this->press($page, 'Sync now');

        self::assertSame(8, $this->engine()->countItems());
    }

    public function testWaitingForABusySupplierFetchesTheOthersOnlyOnce(): void
    {
        $this->rsrPublishes(['A' => []]);
        $this->lipseysPublishes(['sku' => 'L']);
        self::rsr()->inject(Fault::Stall);
        $background = new Process(self::$shop->wpCommand('supplyline', 'sync', 'rsr'));
        self::rsr()->awaitStall();
        $page = $this->screen('overview');

        $first = $this->press($page, 'Sync all now')->json()['progress'];
        $second = $this->press($page, 'Sync all now', ['carry' => $first['carry']])->json();
        self::rsr()->clearFaults();
        $background->stop();

        self::assertArrayHasKey('progress', $second);
        self::assertSame(1, self::lipseys()->downloads(Lipseys::CATALOG));
    }

    public function testTheFileAtALinkIsMappedAndBadColumnsAreNotSaved(): void
    {
        $host = (new FileHost())->start();
        $host->publish("Ref,Net,Left\nK-1,12.50,7\n");
        $this->connect('acme', $host->settings());
        $page = $this->screen('file', ['supplier' => 'acme']);
        $columns = ['sku' => 'Ref', 'cost' => 'Net', 'quantity' => 'Left'];

        self::assertStringContainsString('K-1', $this->press($page, 'Preview')->body);
        $this->press($page, 'Save and import', ['column' => $columns]);
        self::assertSame(['12.50'], array_column($this->engine()->offers()['rows'], 'cost'));

        $saved = $this->engine()->suppliers();
        foreach (['Gone', ''] as $header) {
            $reply = $this->press($page, 'Save and import', ['column' => ['cost' => $header] + $columns]);
            self::assertSame([400, $saved], [$reply->status, $this->engine()->suppliers()]);
        }
    }

    public function testOnlyAColumnThatTheOwnerTurnsDownIsIgnored(): void
    {
        $this->connect('acme', ['kind' => 'file']);
        $page = $this->screen('file', ['supplier' => 'acme']);
        $untouched = ['sku' => 'SKU', 'cost' => 'Cost', 'quantity' => 'Qty', 'map' => '', 'ffl_required' => ''];
        $send = fn (string $button, string $more, array $fields = []) => $this->press($page, $button, $fields + [
            'file' => $this->sendAhead($page, "SKU,Cost,Qty,{$more}\n"),
            'ffl_required' => 'no',
        ]);
        $doubtful = "To FFL Only\nG-1,400,5,Y";

        self::assertTurnedDown('or ignore it.', $send('Save and import', $doubtful, ['column' => $untouched]));
        $send('Save and import', $doubtful, ['column' => ['ffl_required' => '-'] + $untouched])->json();
        self::assertMatchesRegularExpression('/value="-" selected/', $send('Preview', $doubtful)->json()['html']);

        $send('Save and import', "Name\nG-1,400,5,Grip", ['column' => $untouched])->json();
        $send('Save and import', "MAP,FFL Required\nG-1,400,5,799,Y")->json();
        [$offer] = $this->engine()->offers()['rows'];
        self::assertSame(['799.00', true], [$offer['map'], $offer['ffl_required']]);
    }

    public function testAFileThatIsRefusedLeavesTheSettingsAsTheyWere(): void
    {
        $this->connect('acme', ['kind' => 'file', 'columns' => 'cost=Net', 'ffl_required' => 'no']);
        $page = $this->screen('file', ['supplier' => 'acme']);
        $file = fn () => $this->sendAhead($page, "SKU,Net,Gross,Qty\nK-1,4,5,6\n");
        $this->press($page, 'Save and import', ['file' => $file(), 'ffl_required' => 'no'])->json();

        $older = ['file' => ['modified' => 1_000_000] + $file(), 'column' => ['cost' => 'Gross']];
        self::assertTurnedDown('older than', $this->press($page, 'Save and import', $older));

        [$saved] = $this->engine()->suppliers();
        self::assertSame(['cost=Net', 'no'], [$saved['columns'], $saved['ffl_required']]);
    }

    public function testASavedFeedIsPreviewedAndImported(): void
    {
        $this->connect('rsr', self::rsr()->settings());
        $page = $this->screen('saved-feed', ['supplier' => 'rsr']);
        $fields = fn (string $text) => ['feed' => 'catalog', 'file' => $this->sendAhead($page, $text)];
        $saved = RsrCatalog::row(['sku' => 'SAVED-1']);

        self::assertStringContainsString('SAVED-1', $this->press($page, 'Preview', $fields($saved))->body);
        self::assertSame(400, $this->press($page, 'Import', $fields('<html>Log in</html>'))->status);
        self::assertSame(0, $this->engine()->countItems());

        $this->press($page, 'Import', $fields($saved))->json();
        self::assertSame(['SAVED-1'], array_column($this->engine()->offers()['rows'], 'sku'));
    }

    public function testAFileThatLacksAPieceOrIsTooLargeIsRefused(): void
    {
        $this->connect('rsr', self::rsr()->settings());
        $page = $this->screen('saved-feed', ['supplier' => 'rsr']);

        foreach ([1_000_000 => 'did not arrive whole', 300_000_000 => 'up to 256 MB'] as $size => $reason) {
            $file = ['size' => $size] + $this->sendAhead($page, RsrCatalog::row(['sku' => 'SAVED-1']));
            self::assertTurnedDown($reason, $this->press($page, 'Import', ['feed' => 'catalog', 'file' => $file]));
        }
        self::assertSame(0, $this->engine()->countItems());
    }

    public function testWithoutTheExtensionScreensAndActionsSaySo(): void
    {
        $settings = $this->screen('settings');
        self::$shop->server->start(withExtension: false);
        try {
            self::assertStringContainsString('extension is not loaded', self::words($this->screen('catalog')));
            self::assertTurnedDown('extension is not loaded', $this->press($settings, 'Save changes'));
        } finally {
            self::$shop->server->start();
        }
    }
}
