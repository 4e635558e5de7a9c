<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension;

use Supplyline\Engine;
use Supplyline\InputException;

final class BadOptionsTest extends EngineTestCase
{
    /** @dataProvider badCalls */
    public function testABadArgumentIsNamed(string $cause, string $method, mixed ...$arguments): void
    {
        $this->engine->addSupplier('rsr', self::$rsr->settings());
        $before = $this->engine->suppliers();

        self::assertRefused(InputException::class, $cause, fn () => $this->engine->$method(...$arguments));
        self::assertSame($before, $this->engine->suppliers());
    }

    public static function badCalls(): array
    {
        return [
            ['forse', 'sync', ['forse' => true]],
            ['force', 'sync', ['force' => 'yes']],
            ['budget', 'sync', ['budget' => -1]],
            ['budget', 'sync', ['budget' => NAN]],
            ['nobody', 'sync', ['supplier' => 'nobody']],
            ['prices', 'sync', ['feed' => 'prices']],
            ['limit', 'offers', ['limit' => 0]],
            ['gtin', 'offers', ['gtin' => '012345678906']],
            ['brand', 'offers', ['brand' => "\xff"]],
            ['already', 'addSupplier', 'rsr', []],
            ['lower-case', 'addSupplier', 'My RSR', []],
            ['rsr, lipseys', 'addSupplier', 'acme', []],
            ['username', 'addSupplier', 'lipseys', []],
            ['ftps://', 'updateSupplier', 'rsr', ['endpoint' => 'not an address']],
            ['cannons', 'updateSupplier', 'rsr', ['may_buy' => 'cannons']],
            ['freight', 'updateSupplier', 'rsr', ['freight' => '1,50']],
            ['effect', 'addRule', ['brand' => 'Alder Gear']],
            ['markup', 'addRule', ['markup' => -5]],
            ['ending', 'addRule', ['ending' => 99]],
            ['nobody', 'addRule', ['supplier' => 'nobody', 'markup' => 5]],
            ['no rule', 'removeRule', 999_999],
            ['card_fee_percent', 'updateSettings', ['card_fee_percent' => 100]],
            ['gossip', 'claimMessages', 'gossip', 1],
        ];
    }

    /**
     * @testWith ["database", ""]
     *           ["prefix", "wp`"]
     *           ["host", "localhost:port"]
     *           ["hots", "localhost"]
     */
    public function testABadConfigurationIsNamed(string $name, string $value): void
    {
        $construct = static fn () => new Engine(self::$database->settings([$name => $value]));

        self::assertRefused(InputException::class, $name, $construct);
    }
}
