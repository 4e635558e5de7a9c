<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Accounts;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class BestOfferTest extends EngineTestCase
{
    /** @dataProvider contests */
    public function testTheBestIs(string $best, array $rsr, array $lipseys, array $terms = [], array $rule = []): void
    {
        $this->loadBoth($rsr, $lipseys, $terms);
        if ($rule !== []) {
            $this->engine->addRule($rule);
        }

        self::assertSame([$best => true], array_filter($this->offers('best')));
    }

    /** R costs 20.00 and L 22.00. */
    public static function contests(): array
    {
        $prefer = ['supplier' => 'lipseys', 'brand' => 'Alder Gear', 'sourcing' => 'prefer'];

        return [
            'the cheaper' => ['R', [], []],
            'the cheaper once landed' => ['L', [], [], ['freight' => '2.50']],
            'one that drop-ships' => ['L', ['drop_ship_blocked' => true], []],
            'one in stock, though it does not drop-ship' => ['L', ['quantity' => 0], ['can_dropship' => false]],
            'not an allocated one' => ['L', ['status' => 'Allocated'], []],
            'one that the account may buy' => ['L', ['department' => 1], [], ['may_buy' => []]],
            'the preferred' => ['L', [], [], [], $prefer],
            'not the preferred when it is sold out' => ['R', [], ['quantity' => 0], [], $prefer],
            'not the preferred for another brand' => ['R', [], [], [], ['brand' => 'Other'] + $prefer],
            'not the excluded' => ['L', [], [], [], ['supplier' => 'rsr', 'sourcing' => 'exclude']],
        ];
    }

    public function testThePriceRespectsTheHighestMapOfAnyOffer(): void
    {
        $this->loadBoth(['map' => '30.00'], ['map' => '44.95', 'quantity' => 0]);

        self::assertFields(['best' => true, 'price' => '44.95', 'floor' => '44.95'], $this->offers()['R']);
    }

    public function testARemovedSupplierLeavesTheOthersOffer(): void
    {
        $this->loadBoth([], []);

        $this->engine->removeSupplier('rsr');

        self::assertSame(['L' => true], $this->offers('best'));
    }

    public function testRegulatedGoodsGiveNeitherPriceNorStockUntilTurnedOn(): void
    {
        $this->loadRsr(RsrCatalog::of(
            ['sku' => 'APPROVAL', 'vendor_approval' => 'Y'],
            ['sku' => 'GUN', 'department' => 1],
            ['sku' => 'NFA', 'department' => 6],
            ['sku' => 'PLAIN'],
        ), ['may_buy' => null]);
        $forSale = fn () => array_keys(array_filter($this->offers('price')) + array_filter($this->offers('stock')));
        self::assertSame(['PLAIN'], $forSale());

        $this->engine->updateSupplier('rsr', ['may_buy' => ['firearms']]);
        self::assertSame(['GUN', 'PLAIN'], $forSale());

        $this->engine->updateSupplier('rsr', ['may_buy' => ['firearms', 'nfa', 'approval']]);
        self::assertSame(['APPROVAL', 'GUN', 'NFA', 'PLAIN'], $forSale());
    }

    private function loadBoth(array $rsr, array $lipseys, array $terms = []): void
    {
        $upc = ['upc' => '012345678905'];
        $this->loadRsr(RsrCatalog::of($rsr + $upc + ['sku' => 'R']), $terms);
        $this->loadLipseys(LipseysCatalog::of($lipseys + $upc + ['sku' => 'L', 'cost' => '22.00']));
    }
}
