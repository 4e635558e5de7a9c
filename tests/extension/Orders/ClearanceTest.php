<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Orders;

use Supplyline\Exception;
use Supplyline\Tests\Sandbox\AtfList;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\RsrDirectConnect;
use Supplyline\Tests\Sandbox\Spreadsheet;

/** The checkout's rules, applied again at dispatch. */
final class ClearanceTest extends OrderTestCase
{
    public function testARuleAddedAfterApprovalStopsTheOrderUntilItIsRemoved(): void
    {
        $this->openRsr(['ordering' => 'approval']);
        $this->order(['A' => 1]);
        $this->engine->actOnPurchaseOrder($this->number(), 'approve');
        $rule = $this->engine->addShippingRule(['effect' => 'block', 'zips' => '787']);
        $this->dispatch();
        $this->assertNeedsOwner('does not ship it to 78701');
        self::assertRefused(Exception::class, 'not possible', fn () => $this->act('approve'));
        self::assertBooked([], self::$api);

        $this->engine->removeShippingRule($rule);
        $this->wait(16);
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testOneSuppliersRestrictionBindsAnother(): void
    {
        $this->openRsr([], self::rsrCatalog()->with('A', ['restricted_states' => ['TX'], 'quantity' => 0]));
        $this->openLipseys();
        $this->order(['LA' => 1]);
        $this->assertNeedsOwner('cannot be shipped to TX');
        self::assertBooked([], self::$lipseys);
    }

    public function testAHoldWaitsForApprovalAndANewHoldForAnother(): void
    {
        $this->openRsr();
        $this->engine->addShippingRule(['effect' => 'document', 'states' => 'TX', 'note' => 'a permit']);
        $this->order(['A' => 1]);
        $this->assertNeedsOwner('needs a document: a permit');

        $this->engine->addShippingRule(['effect' => 'age', 'age' => 21]);
        self::assertRefused(Exception::class, 'has just changed', fn () => $this->act('approve'));
        $this->assertNeedsOwner('at least 21');
        $this->act('approve');
        self::assertBooked(['dropship: 1 A'], self::$api);
    }

    public function testAnNfaItemAlwaysWaitsAndComesThroughTheStore(): void
    {
        $this->openRsr([], self::rsrCatalog()->with('GUN', ['department' => 6]));
        $this->order(['GUN' => 1], ['dealer' => self::LICENCE]);
        $this->assertNeedsOwner('NFA');
        $this->act('approve');
        self::assertBooked(['dealer: 1 GUN'], self::$api);
        self::assertSame('store', $this->purchase()['lane']);
    }

    public function testWhatNeedsADealerByTheOwnersRuleComesThroughTheStore(): void
    {
        $this->openRsr();
        $this->engine->addShippingRule(['effect' => 'dealer', 'states' => 'TX']);
        $this->order(['A' => 1]);
        $this->assertNeedsOwner('Record the dealer');
        $this->order(['A' => 1], ['dealer' => self::LICENCE]);
        self::assertFields(['state' => 'placed', 'lane' => 'store'], $this->purchase());
    }

    public function testASettledUnknownGoesToTheBuyer(): void
    {
        $this->openRsr([], self::rsrCatalog()->with('A', ['department' => 41]));
        $this->order(['A' => 1]);
        $this->assertNeedsOwner('Record the dealer');
        $this->engine->addShippingRule(['effect' => 'no_dealer', 'category' => $this->offers('category')['A']]);
        $this->wait(16);
        self::assertFields(['state' => 'placed', 'lane' => 'buyer'], $this->purchase());
    }

    public function testGoodsThatComeToNeedADealerWhileInTheStoreAreNotShippedToTheBuyer(): void
    {
        $this->openRsr(['lanes' => 'store']);
        $this->order(['A' => 1], ['dealer' => 'store']);
        $this->act('receive');

        $this->engine->addShippingRule(['effect' => 'dealer', 'states' => 'TX']);

        self::assertRefused(Exception::class, 'licensed dealer', fn () => $this->act('ship', ['tracking' => '1Z']));
    }

    public function testAnUnknownThatIsSettledWhileInTheStoreCanBeShipped(): void
    {
        $this->openRsr(['lanes' => 'store'], self::rsrCatalog()->with('A', ['department' => 41]));
        $this->order(['A' => 1], ['dealer' => self::LICENCE]);
        $this->act('receive');

        $this->engine->addShippingRule(['effect' => 'no_dealer', 'category' => $this->offers('category')['A']]);
        $this->act('ship', ['tracking' => '1Z']);

        $this->assertStates('done');
    }

    /**
     * @testWith ["A", "cannot be shipped to CA"]
     *           ["GUN", "must be in the buyer's state"]
     */
    public function testAPickupThatIsShippedAfterAllIsJudgedAsADelivery(string $sku, string $reason): void
    {
        $this->openRsr([], self::rsrCatalog()->with('A', ['restricted_states' => ['CA']]));
        $store = ['name' => 'Ours', 'street' => '2 Test Ave', 'city' => 'Dallas', 'state' => 'TX', 'zip' => '75201'];
        $this->engine->updateShippingSettings(array_combine(preg_replace('/^/', 'store_', array_keys($store)), $store));
        $address = ['state' => 'CA', 'zip' => '93701'] + self::ADDRESS;
        $this->order([$sku => 1], ['pickup' => true, 'dealer' => self::LICENCE, 'address' => $address]);
        $sku === 'GUN' && $this->act('approve');
        $this->act('receive');

        self::assertRefused(Exception::class, $reason, fn () => $this->act('ship', ['tracking' => '1Z']));
        $this->act('collected');
    }

    public function testADealerWhoLeavesTheListGetsNothing(): void
    {
        $this->openRsr(['order_delay' => 30]);
        $this->order(['GUN' => 1], ['dealer' => self::LICENCE]);
        $others = new AtfList([AtfList::licence(7, $this->now) => []]);
        $this->engine->importDealers(Spreadsheet::save($others->csv()));
        $this->wait(31);
        $this->assertNeedsOwner("is not on ATF's list");
        self::assertBooked([], self::$api);
    }

    /**
     * @testWith ["N", "takes no transfers from rsr"]
     *           [null, "rsr has no copy of licence"]
     */
    public function testRsrsDoubtOfADealerHoldsTheOrder(?string $answer, string $reason): void
    {
        $this->openRsr();
        self::$api->answerForDealers($answer);
        $this->order(['GUN' => 1], ['dealer' => self::LICENCE]);
        $this->assertNeedsOwner($reason);
        self::assertBooked([], self::$api);
        $this->act('approve');
        $this->assertStates('placed');
    }

    public function testRsrsSilenceOnADealerHoldsNothing(): void
    {
        $this->openRsr();
        self::$api->inject(Fault::ServerError, only: RsrDirectConnect::ACCEPTS_TRANSFERS);
        $this->order(['GUN' => 1], ['dealer' => self::LICENCE]);
        $this->assertStates('placed');
    }

    public function testACheckoutRefusesADealerWhoTakesNoTransfersUnlessTheOwnerHasTheirLicence(): void
    {
        $this->openRsr();
        self::$api->answerForDealers('N');
        $cart = ['lines' => [['supplier' => 'rsr', 'sku' => 'GUN']], 'address' => self::ADDRESS];
        $check = fn () => $this->engine->checkCart($cart + ['dealer' => self::LICENCE, 'verify' => true]);
        self::assertFalse($check()['allowed']);
        self::assertSame(['dealer_refuses'], array_column($check()['problems'], 'code'));
        self::assertCount(1, self::$api->requests());

        $this->engine->recordDealer(self::LICENCE, ['copy_on_file' => true]);
        self::assertTrue($check()['allowed']);
    }
}
