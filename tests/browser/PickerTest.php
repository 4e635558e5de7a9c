<?php

declare(strict_types=1);

namespace Supplyline\Tests\Browser;

use Supplyline\Tests\Shop\Fixture\DealerTestCase;
use Supplyline\Tests\Shop\Fixture\Shopper;
use Supplyline\Tests\Support\Chromium;

final class PickerTest extends DealerTestCase
{
    use UsesChromium;

    private const PICKER = '.supplyline-picker';
    private const SEARCH = '#supplyline-search';
    private const STATUS = '.supplyline-picker [role=status]';
    private const OPTIONS = '.supplyline-picker [role=radiogroup]';
    private const PLACE_ORDER = '#place_order, .wc-block-components-checkout-place-order-button';
    private const ERROR = '.woocommerce-error, .wc-block-components-notice-banner.is-error';

    private string $form;

    public static function checkouts(): array
    {
        return ['classic' => ['classic'], 'block' => ['block']];
    }

    public static function forms(): array
    {
        return self::checkouts() + ['pay' => ['pay']];
    }

    /** @dataProvider forms */
    public function testAFirearmAndAnAccessoryAreBoughtByKeyboard(string $form): void
    {
        $browser = $this->open($form, 'GUN', 'A');
        $browser->waitForText(self::STATUS, '4 dealers in Texas');
        self::assertMatchesRegularExpression(
            '/Outfitters Our store.*CEDAR PAWN Preferred.*ALDER GUNS & <AMMO>.*BIRCH ARMS/s',
            $browser->text(self::OPTIONS),
        );
        self::assertMatchesRegularExpression(
            '/To the dealer\s+Alder Pistol 9mm\s+To you\s+Alder Holster/',
            $browser->text(self::PICKER),
        );

        $browser->tabTo(self::SEARCH);
        $browser->press('austin' . Chromium::ENTER);
        $browser->waitForText(self::STATUS, '3 dealers');
        $browser->press(Chromium::TAB . Chromium::DOWN . Chromium::DOWN);
        $browser->waitForText(self::PICKER, 'Your dealer: BIRCH ARMS');
        $this->settle();
        self::assertSame('searchbox', $browser->announced(self::SEARCH)[0]);
        self::assertSame(['radiogroup', 'Licensed dealer'], $browser->announced(self::OPTIONS));
        self::assertStringStartsWith('BIRCH ARMS 40 LAMAR BLVD', $browser->announced(':focus:checked')[1]);
        $browser->screenshot("{$form}-desktop", self::PICKER);
        $browser->tabTo(self::PLACE_ORDER);
        $browser->press(Chromium::ENTER);

        $browser->waitForText('.supplyline-transfer', 'BIRCH ARMS');
        $browser->screenshot("{$form}-thanks", '.supplyline-transfer');
        $this->placePurchases();
        self::assertEqualsCanonicalizing(
            ["1 GUN to {$this->licences['birch']}", '1 A to 12 Elm Street'],
            array_map(self::summary(...), self::$api->books()->orders()),
        );
    }

    /** @dataProvider forms */
    public function testOnAPhoneTheBuyerIsSentBackForADealerAndThenForTheirAge(string $form): void
    {
        $this->engine()->addShippingRule(['effect' => 'age', 'age' => 21, 'goods' => 'firearms']);
        $this->browser()->usePhone();
        $browser = $this->open($form, 'GUN', 'A');

        $browser->click(self::PLACE_ORDER);
        $browser->waitForText(self::ERROR, 'choose a licensed dealer');
        $browser->click(self::OPTIONS . ' [value=store]');
        $this->settle();
        $browser->screenshot("{$form}-phone", self::PICKER);
        $browser->screenshot("{$form}-phone-age", '#supplyline-age');
        $fits = 'const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.left >= 0 && box.right <= 375';
        self::assertTrue($browser->run($fits, self::OPTIONS));
        $browser->click(self::PLACE_ORDER);
        $browser->waitUntil('!document.body.innerText.includes("Please choose a licensed dealer")');
        $browser->waitForText(self::ERROR, 'at least 21');
        self::assertSame([], $this->paidOrders());

        $browser->click('#supplyline-age');
        $this->settle();
        $browser->click(self::PLACE_ORDER);

        $browser->waitForText('.supplyline-transfer', '2 Test Ave');
        $order = $this->onlyPaidOrder();
        self::assertSame(['store', '21'], array_map($order->get_meta(...), ['_supplyline_dealer', '_supplyline_age']));
    }

    /** @dataProvider checkouts */
    public function testThePickerFollowsTheAddress(string $form): void
    {
        $grip = $this->product('GRIP')->get_id();
        $this->engine()->addShippingRule(['effect' => 'dealer', 'product' => $grip, 'states' => 'OK']);
        $browser = $this->open($form, 'GRIP');
        self::assertFalse($browser->shows(self::PICKER));

        $this->enter(self::OKLAHOMA);
        $browser->waitForText(self::STATUS, '1 dealer in Oklahoma');
        $browser->click(self::OPTIONS . ' input');
        $browser->waitForText(self::PICKER, 'Your dealer: TULSA TRADING');
        $this->settle();

        $this->enter(self::CALIFORNIA);
        $blocked = '"Birch Grip & Panel" cannot be ordered. It cannot be shipped to California.';
        $browser->waitForText(self::PICKER, $blocked);
        $browser->screenshot("{$form}-blocked", self::PICKER);
        self::assertFalse($browser->shows(self::SEARCH));
        $browser->visit('/cart/');
        $browser->waitForText(self::ERROR, $blocked);

        $browser->visit('/checkout/');
        $form === 'block' && $browser->click('.wc-block-components-address-card__edit');
        $this->enter([]);
        self::assertFalse($browser->shows(self::PICKER));
        $browser->click(self::PLACE_ORDER);
        $browser->waitUntil('location.href.includes("order-received")');
        self::assertFalse($this->onlyPaidOrder()->meta_exists('_supplyline_dealer'));
    }

    /** @dataProvider checkouts */
    public function testAChangeOfDealerRepricesShippingAndAChangeOfStateDropsTheDealer(string $form): void
    {
        $this->addPlugin('add_filter("woocommerce_package_rates", function ($rates, $package) {
            current($rates)->set_cost($package["supplyline_dealer"] === "store" ? 3.21 : 19.87);
            return $rates;
        }, 10, 2);');
        $browser = $this->open($form, 'GUN');
        $browser->waitForText('body', '$19.87');

        $browser->click(self::OPTIONS . ' [value=store]');
        $browser->waitForText('body', '$3.21');
        $browser->visit('/checkout/');
        $browser->waitForText(self::PICKER, 'Your dealer: Supplyline Outfitters');

        $form === 'block' && $browser->click('.wc-block-components-address-card__edit');
        $this->enter(self::OKLAHOMA);
        $browser->waitForText(self::STATUS, '1 dealer in Oklahoma');
        $browser->click(self::SEARCH);
        $browser->waitForText('body', '$19.87');
        self::assertStringNotContainsString('Outfitters', $browser->text(self::PICKER));
    }

    public function testChoosingPickupInTheBlockTakesThePickerAway(): void
    {
        $this->offerPickupLocation();
        $browser = $this->open('block', 'GUN');
        $browser->waitForText(self::STATUS, 'in Texas');

        $browser->click('.wc-block-checkout__shipping-method-option:last-child');
        $browser->waitUntil('document.querySelector(arguments[0]).hidden', self::PICKER);
        $this->settle();
        $browser->click(self::PLACE_ORDER);

        $browser->waitUntil('location.href.includes("order-received")');
        self::assertTrue($this->onlyPaidOrder()->has_shipping_method('pickup_location'));
    }

    public function testTheOwnerNamesADealerOnTheOrderScreen(): void
    {
        [$order, $browser] = [$this->paidOrder(['GUN' => 1]), $this->browser()];
        $browser->logInAsOwner();
        $browser->visit($order->get_edit_order_url());

        $browser->fill('#supplyline_new_dealer', $this->licences['birch']);
        $browser->click('.save_order');

        $browser->waitForText('#supplyline-transfer', 'BIRCH ARMS');
        $browser->screenshot('order-screen', '#supplyline-transfer');
        self::assertSame(1, $this->countNotes($order, 'Licensed dealer: BIRCH ARMS'));
    }

    /** Up to the point where only the picker is left to fill in. */
    private function open(string $form, string ...$skus): Chromium
    {
        [$this->form, $browser] = [$form, $this->browser()];
        if ($form === 'pay') {
            $browser->visit($this->orderToPay(...$skus)->get_checkout_payment_url());

            return $browser;
        }
        $form === 'classic' && $this->useClassicPages();
        foreach ($skus as $sku) {
            $browser->visit("/cart/?add-to-cart={$this->product($sku)->get_id()}");
        }
        $browser->visit('/checkout/');
        $this->enter([]);

        return $browser;
    }

    /** @param array<string, string> $changes To the usual address. */
    private function enter(array $changes): void
    {
        $prefix = $this->form === 'classic' ? '#billing_' : '#shipping-';
        $address = $changes + Shopper::ADDRESS;
        $this->browser()->fill($this->form === 'classic' ? '#billing_email' : '#email', $address['email']);
        $this->browser()->select("{$prefix}state", $address['state']);
        foreach (['first_name', 'last_name', 'address_1', 'city', 'postcode', 'phone'] as $part) {
            $this->browser()->fill($prefix . $part, $address[$part]);
        }
        $this->settle();
    }

    private static function summary(array $order): string
    {
        $to = $order['destination'];
        $lines = array_map(static fn (array $line) => "{$line['filled']} {$line['sku']}", $order['lines']);

        return implode(', ', $lines) . ' to ' . (($to['ShipFFL'] ?? '') ?: $to['ShipAddress']);
    }
}
