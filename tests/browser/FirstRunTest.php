<?php

declare(strict_types=1);

namespace Supplyline\Tests\Browser;

use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use WC_Shipping_Zone;

/** All that is done to Supplyline here is done in the browser, or by WP-Cron over HTTP. */
final class FirstRunTest extends SuppliedShopTestCase
{
    use UsesChromium;

    private const SCREEN = '.wrap.supplyline';

    private RsrDirectConnect $api;

    /** Clear of RSR's maintenance, and before any order that WordPress dates. */
    protected static function startTime(): int
    {
        return strtotime('2025-06-16 10:00 America/New_York');
    }

    public function testFromAnEmptyStoreToAListedBoughtApprovedAndTrackedProduct(): void
    {
        $this->openRsr();
        update_option('woocommerce_cod_settings', ['enabled' => 'yes']);
        (new WC_Shipping_Zone(0))->add_shipping_method('flat_rate');
        delete_transient('wc_shipping_method_count');
        $this->browser()->logInAsOwner();

        $this->connectRsr();
        $this->listTheBrand('Alder Gear');
        $this->setUpDropShipping();
        $receipt = $this->buyTheOnlyProduct('$26.99');
        $this->runCron();
        self::assertSame([], $this->api->books()->orders());

        $this->openTab('Overview');
        $this->see('Purchase orders that need you: 1');
        $this->choose('Go to purchase orders');
        $this->choose('Approve');
        $this->browser()->waitUntil('document.querySelector(".supplyline .notice-success")');
        self::assertCount(1, $orders = $this->api->books()->orders());
        self::assertSame(['A' => 1], array_column($orders[0]['lines'], 'filled', 'sku'));
        self::assertSame(Shopper::ADDRESS['address_1'], $orders[0]['destination']['ShipAddress']);

        $this->api->dock()->ship($orders[0]['po'], tracking: '1Z999AA10123456784');
        foreach ([40, 40] as $minutes) {
            $this->pass($minutes);
            $this->runCron();
        }
        $this->openTab('Purchase orders');
        $this->choose('All');
        $this->see('1Z999AA10123456784');
        $this->browser()->visit("/my-account/view-order/{$receipt}/");
        $this->browser()->waitForText('main', '1Z999AA10123456784');
        self::assertStringContainsString('Completed', $this->browser()->text('main'));
        self::assertCount(1, $this->api->books()->orders());
    }

    public function testAFileWithStrangeHeadersIsMappedOverItsPreviewAndDatedByItsOwnTime(): void
    {
        $madeAt = $this->now - 7200;
        $browser = $this->browser();
        $browser->logInAsOwner();
        $this->openTab('Overview');
        $this->choose('Any other supplier');
        $browser->fill('[name=name]', 'Acme Supply');
        $this->choose('Save and test');

        $this->attach("Ref;What;Net, each;Left\nK-1;<b>Kettle</b>;12,50;7\nK-2;Mug;3,20;40\n", $madeAt);
        $browser->select('[name=ffl_required]', 'no');
        $this->choose('Save and import');
        $browser->waitUntil('document.querySelector(".supplyline-output .notice-error")');
        $this->choose('Preview');
        $this->see('<b>Kettle</b>');
        $headers = ['sku' => 'Ref', 'name' => 'What', 'cost' => 'Net, each', 'quantity' => 'Left'];
        foreach ($headers as $column => $header) {
            $browser->select("[name='column[{$column}]']", $header);
        }
        $this->choose('Preview');
        $this->see('12.50');
        $this->choose('Save and import');
        $this->see('Rows changed: 2');

        $this->openTab('Catalog');
        $browser->click('[aria-label="<b>Kettle</b>"]');
        $this->choose('List ticked');
        $this->see('Products made: 1');
        self::assertSame(['K-1'], $this->skus());
        $this->assertSells('K-1', '15.63', 7);
        self::assertSame($madeAt, $this->engine()->status()['feeds'][0]['published_at']);
    }

    private function openRsr(): void
    {
        $catalog = RsrCatalog::of()->with('A')->with('B', ['brand' => 'Birch Works']);
        self::rsr()->publishAll($catalog, $this->now - 10);
        self::rsr()->publish(Rsr::DELETED, RsrCatalog::deletedFile('GONE'), $this->now - 10);
        $this->api = RsrDirectConnect::beside(self::rsr())->start();
        $this->api->reset();
        $this->api->warehouse()->stock($catalog);
    }

    /** With a slip in the password at first. */
    private function connectRsr(): void
    {
        $this->openTab('Overview');
        $this->choose('RSR Group');
        $this->choose('Advanced');
        $this->enter([
            'username' => Rsr::USERNAME,
            'password' => 'mistyped',
            'api_password' => RsrDirectConnect::PASSWORD,
            'email' => RsrDirectConnect::EMAIL,
            'endpoint' => self::rsr()->endpoint(),
            'api_endpoint' => $this->api->endpoint(),
            'ca_file' => self::rsr()->caFile(),
        ]);
        $this->choose('Save and test');
        $this->see('type the password again');
        $this->enter(['password' => Rsr::PASSWORD]);
        $this->choose('Save and test');
        $this->see('The connection works');
        $this->choose('Fetch the catalog');
    }

    private function listTheBrand(string $brand): void
    {
        $this->enter(['markup' => '30', 'ending' => '.99']);
        $this->choose('Save and continue');
        $this->enter(['brand' => $brand]);
        $this->browser()->waitUntil('document.querySelector(arguments[0])', "datalist [value='{$brand}']");
        $this->choose('List these products');
        $this->see('Products made: 1');
    }

    private function setUpDropShipping(): void
    {
        $this->choose('Set up drop-shipping');
        $this->browser()->click('[value=buyer]');
        $this->enter([
            'dropship_username' => RsrDirectConnect::DROPSHIP_USERNAME,
            'dropship_password' => RsrDirectConnect::DROPSHIP_PASSWORD,
        ]);
        $this->choose('Save changes');
        $this->see('✓ Drop-shipping');
    }

    /** Returns the order's number. */
    private function buyTheOnlyProduct(string $price): string
    {
        $browser = $this->browser();
        $browser->visit('/shop/');
        $browser->waitForText('main', $price);
        $browser->click('.add_to_cart_button');
        $browser->waitForText('main', 'View cart');
        $browser->visit('/checkout/');
        $browser->select('#shipping-state', Shopper::ADDRESS['state']);
        foreach (['first_name', 'last_name', 'address_1', 'city', 'postcode', 'phone'] as $part) {
            $browser->fill("#shipping-{$part}", Shopper::ADDRESS[$part]);
        }
        // The checkout drops a click made while it sends the address.
        $this->settle();
        $browser->click('.wc-block-components-checkout-place-order-button');
        $browser->waitUntil('location.pathname.includes("order-received")');

        return basename($browser->run('return location.pathname'));
    }

    private function openTab(string $title): void
    {
        $this->browser()->visit('/wp-admin/admin.php?page=supplyline');
        $tab = 'return [...document.querySelectorAll(".nav-tab")].find((tab) => tab.text === arguments[0]).href';
        $this->browser()->visit($this->browser()->run($tab, $title));
    }

    /** Clicks the link, button or fold whose words begin so. */
    private function choose(string $words): void
    {
        $this->browser()->waitUntil(
            'document.readyState === "complete" && [...document.querySelectorAll(arguments[0])]
                .map((node) => node.toggleAttribute("data-chosen", node.innerText.startsWith(arguments[1])))
                .includes(true)',
            self::SCREEN . ' :is(a, button:enabled, summary)',
            $words,
        );
        $this->browser()->click('[data-chosen]');
    }

    /** @param array<string, string> $fields */
    private function enter(array $fields): void
    {
        foreach ($fields as $name => $text) {
            $this->browser()->fill(self::SCREEN . " [name={$name}]", $text);
        }
    }

    private function attach(string $contents, int $modified): void
    {
        $this->browser()->waitUntil('document.querySelector("[type=file]")');
        $this->browser()->run(
            'const chosen = new DataTransfer();
            chosen.items.add(new File([arguments[0]], "prices.csv", {lastModified: arguments[1] * 1000}));
            document.querySelector("[type=file]").files = chosen.files',
            $contents,
            $modified,
        );
    }

    private function see(string $words): void
    {
        $this->browser()->waitForText(self::SCREEN, $words);
    }
}
