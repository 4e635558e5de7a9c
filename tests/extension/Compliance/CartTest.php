<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Compliance;

use Supplyline\InputException;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;

/** Lines are named as `supplier:SKU`. The same SKU at two suppliers is one item. */
final class CartTest extends ComplianceTestCase
{
    private const AUSTIN = ['city' => 'Austin', 'state' => 'TX', 'zip' => '78701'];
    private const ALBANY = ['city' => 'Albany', 'state' => 'NY', 'zip' => '12207'];

    protected function setUp(): void
    {
        parent::setUp();
        $this->loadRsr(RsrCatalog::of(
            ['sku' => 'CASE'],
            ['sku' => 'KNIFE', 'restricted_states' => ['NY'], 'drop_ship_blocked' => true],
            ['sku' => 'GUN', 'department' => 1, 'restricted_states' => ['CA']],
            ['sku' => 'CAN', 'department' => 6],
            ['sku' => 'UPPER', 'department' => 41],
            ['sku' => 'AMMO', 'department' => 18],
        ));
        $this->loadLipseys(LipseysCatalog::of(
            ['sku' => 'KNIFE'],
            ['sku' => 'GUN'],
            ['sku' => 'RIFLE', 'type' => 'Rifle', 'ffl_required' => true],
            ['sku' => 'MAG', 'type' => 'Accessory-Magazines'],
        ));
        $this->import([$this->licence(1) => [], $this->licence(2) => ['city' => 'DALLAS', 'zip' => '75201']]);
        $this->confirm('all');
    }

    public function testAMixedCartSplits(): void
    {
        $verdict = $this->check('rsr:GUN rsr:CASE rsr:UPPER rsr:NOTHING', ['dealer' => $this->licence(1)]);

        self::assertSame(['dealer', 'buyer', 'dealer', 'dealer'], array_column($verdict['lines'], 'destination'));
        self::assertSame([true, false, null, null], array_column($verdict['lines'], 'needs_dealer'));
        self::assertSame([true, $this->licence(1)], [$verdict['allowed'], $verdict['dealer']['licence']]);
    }

    public function testItAnswersBeforeThereIsAnAddressOrADealer(): void
    {
        $early = $this->check('rsr:GUN rsr:CASE', ['address' => []]);

        self::assertFields(['allowed' => false, 'needs_dealer' => true, 'dealer' => null], $early);
        self::assertSame(['address_missing', 'dealer_missing'], array_column($early['problems'], 'code'));
        self::assertSame([], $early['lines'][1]['problems']);
        self::assertFields(['allowed' => true, 'needs_dealer' => false], $this->check('rsr:CASE', ['address' => []]));
    }

    public function testADealerWhoIsNotAllowedIsNamed(): void
    {
        $this->assertReasons('dealer_lapsed', 'rsr:GUN', ['dealer' => $this->licence(1, 0)]);
        $this->assertReasons('dealer_not_listed', 'rsr:GUN', ['dealer' => $this->licence(7)]);
        $this->assertReasons('dealer_wrong_type', 'rsr:GUN', ['dealer' => $this->licence(1, type: '03')]);
        $elsewhere = ['dealer' => $this->licence(1), 'address' => self::ALBANY];
        $this->assertReasons('dealer_other_state', 'rsr:GUN', $elsewhere);
        $this->assertReasons('no_store', 'rsr:GUN', ['dealer' => 'store']);
    }

    public function testOneSuppliersWordBindsTheItem(): void
    {
        [$knife, $gun] = $this->check('lipseys:KNIFE lipseys:GUN', ['address' => self::ALBANY])['lines'];

        $block = ['code' => 'restricted', 'place' => 'NY', 'text' => 'It cannot be shipped to NY.'];
        self::assertSame([[$block], false, true], [$knife['blocks'], $knife['drop_ships'], $gun['needs_dealer']]);
    }

    public function testASuppliersYesOutlastsTheSupplierAndTheOwnersNo(): void
    {
        $this->engine->addShippingRule(['effect' => 'no_dealer', 'category' => 'Accessory-Holsters']);
        $this->engine->addShippingRule(['effect' => 'no_dealer', 'category' => 'uppers & conversion kits']);
        self::assertFalse($this->check('rsr:UPPER')['needs_dealer']);

        $this->engine->removeSupplier('rsr');
        self::assertTrue($this->check('lipseys:GUN')['lines'][0]['needs_dealer']);
    }

    public function testASuppliersYesOutlastsItsOwnChangeOfMind(): void
    {
        $this->publishRsr(RsrCatalog::of(['sku' => 'GUN', 'department' => 17]));
        $this->sync(['supplier' => 'rsr']);

        self::assertTrue($this->check('rsr:GUN')['lines'][0]['needs_dealer']);
    }

    /**
     * @testWith ["restricted", {"state": " new york ", "zip": "12207-1234"}]
     *           ["address_missing restricted", {"state": "NY"}]
     *           ["address_missing", {"zip": "12207"}]
     *           ["state_unknown", {"state": "New Yrok", "zip": "12207"}]
     *           ["zip_mismatch", {"state": "TX", "zip": "12207"}]
     *           ["military", {"state": "NY", "zip": "09012"}]
     *           ["abroad", {"state": "TX", "zip": "78701", "country": "MX"}]
     *           ["territory", {"zip": "00901", "country": "PR"}]
     */
    public function testNoAddressSlipsPastARestriction(string $reasons, array $address): void
    {
        $this->assertReasons($reasons, 'rsr:KNIFE', ['address' => $address]);
        $this->assertReasons('', 'rsr:CASE', ['address' => $address]);
    }

    public function testWhatNoSupplierSpeaksForWaitsForTheOwnersStates(): void
    {
        $dealer = ['dealer' => $this->licence(1)];
        $this->confirm(null);
        $this->assertReasons('unconfirmed', 'lipseys:RIFLE', $dealer);
        $this->assertReasons('unconfirmed', 'lipseys:MAG');
        $this->assertReasons('unconfirmed', 'lipseys:GUN', $dealer);

        $this->restrict('CASE;"ALL";HI;S;Y');
        $this->assertReasons('', 'lipseys:GUN', $dealer);
        $this->assertReasons('', 'rsr:AMMO');
        $this->assertReasons('unconfirmed', 'rsr:AMMO', ['address' => ['state' => 'GU', 'zip' => '96910']]);

        $this->confirm('TX, OK');
        $this->assertReasons('', 'lipseys:MAG');
        $this->assertReasons('not_shipped', 'lipseys:MAG', ['address' => self::ALBANY]);
    }

    public function testALocalRestrictionBlocksOrHoldsAsFarAsTheAddressSettlesIt(): void
    {
        $this->restrict('CASE;"DALLAS";TX;C;Y', 'CASE;"ERIE";NY;T;Y');
        $dallas = ['state' => 'TX', 'zip' => '75201'];

        $this->assertReasons('', 'rsr:CASE');
        $this->assertReasons('restricted', 'rsr:CASE', ['address' => $dallas + ['city' => 'dallas']]);
        $this->assertReasons('unsettled', 'rsr:CASE', ['address' => $dallas + ['city' => 'Dalas']]);
        $this->assertReasons('unsettled', 'rsr:CASE', ['address' => $dallas + ['city' => 'Austin']]);
        $this->assertReasons('unsettled', 'rsr:CASE', ['address' => self::ALBANY]);
        self::assertTrue($this->check('rsr:CASE', ['address' => self::ALBANY])['allowed']);
    }

    public function testARegulatedLineIsJudgedAtTheDealersAddressToo(): void
    {
        $this->engine->addShippingRule(['effect' => 'block', 'goods' => 'firearms', 'zips' => '752']);

        $this->assertReasons('', 'rsr:GUN', ['dealer' => $this->licence(1)]);
        $this->assertReasons('rule', 'rsr:GUN', ['dealer' => $this->licence(2)]);
    }

    public function testABlockWithoutAPlaceNeedsNoAddress(): void
    {
        $this->engine->addShippingRule(['effect' => 'block', 'category' => 'Holsters & Pouches']);

        $this->assertReasons('not_sold', 'rsr:CASE', ['address' => [], 'pickup' => true]);
    }

    public function testPapersAndNfaHoldALineWithoutRefusingTheCart(): void
    {
        $this->restrict('CASE;"ALL";TX;S;A', 'CASE;"ALL";TX;S;F');
        $this->engine->addShippingRule(['effect' => 'document', 'goods' => 'magazines', 'note' => 'A permit']);

        $verdict = $this->check('rsr:CASE rsr:CAN lipseys:MAG', ['dealer' => $this->licence(1)]);
        $holds = array_merge(...array_column($verdict['lines'], 'holds'));
        self::assertSame([true, ['permit', 'nfa', 'document']], [$verdict['allowed'], array_column($holds, 'code')]);
        self::assertSame([false, false, true], array_column($verdict['lines'], 'drop_ships'));
    }

    public function testARuleCanAskForADealerOrAnAgeInSomePlaces(): void
    {
        $this->engine->addShippingRule(['effect' => 'dealer', 'goods' => 'ammunition', 'states' => ['NY']]);
        $this->engine->addShippingRule(['effect' => 'age', 'age' => 21, 'category' => 'Ammunition', 'states' => 'TX']);

        $this->assertReasons('dealer_missing', 'rsr:AMMO', ['address' => self::ALBANY]);
        $this->assertReasons('age_missing', 'rsr:AMMO', ['age' => 18]);
        self::assertFields(['allowed' => true, 'age' => 21], $this->check('rsr:AMMO', ['age' => 21]));
    }

    public function testAPickupAndTheOwnStoreNeedNoOtherDealer(): void
    {
        $this->openStore();

        foreach ([['pickup' => true], ['dealer' => 'store']] as $choice) {
            $verdict = $this->check('rsr:GUN', $choice);
            self::assertSame([true, 'store'], [$verdict['allowed'], $verdict['lines'][0]['destination']]);
        }
        $this->assertReasons('out_of_state', 'rsr:GUN', ['pickup' => true, 'address' => self::ALBANY]);
        $this->assertReasons('', 'rsr:KNIFE', ['pickup' => true, 'address' => self::ALBANY]);
    }

    public function testABadRuleOrSettingIsNamed(): void
    {
        $rules = [
            'effect' => ['states' => 'CA'],
            'Calif' => ['effect' => 'block', 'states' => 'Calif'],
            'zips' => ['effect' => 'block', 'zips' => '9021x'],
            'Amunition' => ['effect' => 'block', 'category' => 'Amunition'],
            'everything' => ['effect' => 'block'],
            'age' => ['effect' => 'age', 'goods' => 'firearms'],
            'document' => ['effect' => 'document', 'states' => 'IL'],
            'a mark' => ['effect' => 'no_dealer', 'category' => 'Handguns', 'states' => 'TX'],
        ];
        foreach ($rules as $cause => $rule) {
            self::assertRefused(InputException::class, $cause, fn () => $this->engine->addShippingRule($rule));
        }
        $this->openStore();
        $settings = ['store_zip' => ['store_zip' => '90210'], 'lapsed' => ['store_licence' => $this->licence(1, -1)]];
        foreach ($settings as $cause => $change) {
            self::assertRefused(InputException::class, $cause, fn () => $this->engine->updateShippingSettings($change));
        }
        self::assertSame([], $this->engine->shippingRules());
    }

    private function check(string $offers, array $cart = []): array
    {
        $line = static fn (string $offer) => array_combine(['supplier', 'sku'], explode(':', $offer));
        $cart += ['lines' => array_map($line, explode(' ', $offers)), 'address' => self::AUSTIN];

        return $this->engine->checkCart($cart);
    }

    private function assertReasons(string $codes, string $offer, array $cart = []): void
    {
        [$line] = $this->check($offer, $cart)['lines'];
        $reasons = [...$line['problems'], ...$line['blocks'], ...$line['holds']];
        self::assertSame($codes, implode(' ', array_column($reasons, 'code')));
    }

    private function confirm(?string $states): void
    {
        $names = ['firearms_states', 'ammunition_states', 'magazines_states'];
        $this->engine->updateShippingSettings(array_fill_keys($names, $states));
    }

    private function restrict(string ...$lines): void
    {
        $this->publishFile(Rsr::RESTRICTIONS, implode("\n", $lines));
        self::assertOutcomes(['updated'], $this->sync(['supplier' => 'rsr', 'feed' => 'restrictions']));
    }
}
