<?php

declare(strict_types=1);

namespace Supplyline\Tests\Browser;

use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Spreadsheet;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;

final class DealerListTest extends SuppliedShopTestCase
{
    use UsesChromium;

    public function testTheOwnerUploadsAtfsListAndConfirmsTheirStates(): void
    {
        $browser = $this->browser();
        $browser->logInAsOwner();
        $browser->visit('/wp-admin/admin.php?page=supplyline&tab=atf-list');
        $dealers = fn () => count($this->engine()->searchDealers(['state' => 'TX']));

        $this->attach('list.csv', '<html><body>Not found</body></html>');
        $browser->click('.supplyline [type=submit]');
        $browser->waitForText('.supplyline .notice-error', 'HTML');
        $this->attach('0125-ffl-list.zip', Spreadsheet::zip(['list.csv' => AtfList::generate(16, $this->now)->csv()]));
        $browser->click('.supplyline [data-supplyline-action]');
        $browser->waitForText('.supplyline .notice-info', 'Licensees: 16.');
        self::assertSame(0, $dealers());
        $browser->click('.supplyline [type=submit]');
        $browser->waitForText('.supplyline .notice-success', 'Dated January 1, 2025.');
        self::assertSame(2, $dealers());

        $browser->visit('/wp-admin/admin.php?page=supplyline&tab=shipping');
        $browser->click('[data-tick]');
        $browser->click('[value=CA]');
        $browser->click('.supplyline [type=submit]');
        $browser->waitForText('.supplyline .notice-success', '50 places');
        self::assertNotContains('CA', $this->engine()->shippingSettings()['firearms_states']);
    }

    public function testAListLargerThanTheServerTakesAtOnceIsUploaded(): void
    {
        $browser = $this->browser();
        $browser->logInAsOwner();
        $browser->visit('/wp-admin/admin.php?page=supplyline&tab=atf-list');
        $list = AtfList::generate(80_000, $this->now)->csv();
        self::assertGreaterThan(wp_max_upload_size(), strlen($list));

        $this->attach('list.csv', $list);
        $browser->click('.supplyline [type=submit]');

        $browser->waitForText('.supplyline .notice-success', 'Licensees: 80,000. New or changed: 80,000.');
        $left = "SELECT COUNT(*) FROM wp_options WHERE option_name LIKE '%supplyline_piece%'";
        self::assertEquals(0, self::$shop->database->value($left));
    }

    private function attach(string $name, string $contents): void
    {
        $this->browser()->run(
            'const chosen = new DataTransfer();
            chosen.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
            document.querySelector("[type=file]").files = chosen.files',
            $name,
            base64_encode($contents),
        );
    }
}
