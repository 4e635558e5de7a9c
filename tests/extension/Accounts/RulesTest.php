<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Accounts;

use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\RsrCatalog;

final class RulesTest extends EngineTestCase
{
    /** @dataProvider rules */
    public function testTenUnitsThatLandAt100DollarsAreOffered(array $expected, array ...$rules): void
    {
        $this->loadRsr(RsrCatalog::of(['sku' => 'A', 'cost' => '90.00']), ['freight' => '10.00']);
        $this->engine->updateSettings(['card_fee_percent' => 4, 'card_fee_fixed' => '0.80']);

        array_map($this->engine->addRule(...), $rules);

        self::assertFields($expected, $this->offers()['A']);
    }

    public static function rules(): array
    {
        $general = ['markup' => 50];

        return [
            'at a markup' => [['price' => '150.00'], $general],
            'at a profit after fee and freight' => [['price' => '130.00'], ['profit' => 24]],
            'rounded up to an ending' => [['price' => '150.99'], $general, ['ending' => '.99']],
            'never under the floor' => [['price' => '105.00', 'floor' => '105.00'], ['markup' => 1]],
            'by brand' => [['price' => '110.00'], ['brand' => 'alder gear', 'markup' => 10], $general],
            'by supplier' => [['price' => '110.00'], ['supplier' => 'rsr', 'markup' => 10], $general],
            'by category' => [['price' => '110.00'], ['category' => 'Holsters & Pouches', 'markup' => 10], $general],
            'by the band that starts at their cost' => [
                ['price' => '120.00'],
                ['min_cost' => 90, 'markup' => 20],
                ['max_cost' => 90, 'markup' => 30],
            ],
            'less a buffer' => [['stock' => 7], ['buffer' => 3]],
            'not at all under a larger buffer' => [['stock' => 0], ['buffer' => 11]],
        ];
    }

    public function testARemovedRuleNoLongerApplies(): void
    {
        $this->loadRsr(RsrCatalog::of(['sku' => 'A']));

        $this->engine->removeRule($this->engine->addRule(['buffer' => 3]));

        self::assertSame(['A' => 10], $this->offers('stock'));
    }
}
