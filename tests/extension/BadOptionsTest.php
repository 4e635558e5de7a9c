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

    public static function excesses(): array
    {
        $repeated = static fn (mixed $value, int $times) => array_fill(0, $times, $value);
        $recursive = static function (): array {
            $array = [];
            $array['self'] = &$array;

            return $array;
        };
        $zips = static fn () => array_map(strval(...), range(10_000, 15_000));
        $line = static fn (int $id) => ['id' => $id, 'product_id' => 1, 'quantity' => 1];
        $lines = static fn (int $count) => array_map($line, range(1, $count));

        return [
            ['self: give arrays at most 8 deep', 'offers', $recursive],
            ['1000000 values', 'offers', static fn () => $repeated($repeated($repeated(0, 9000), 9000), 9000)],
            ['64 MB of text', 'offers', static fn () => $repeated(str_repeat('x', 1 << 20), 9000)],
            ['brand: give text of at most 1 MB', 'offers', static fn () => ['brand' => str_repeat('x', 2 << 20)]],
            ['address: give keys in UTF-8', 'checkCart', static fn () => ['address' => ["\xff" => 1]]],
            ['lines: give at most 1000', 'checkCart', static fn () => ['lines' => $lines(1001)]],
            ['at most 400 lines', 'saveOrder', static fn () => ['id' => 1, 'lines' => $lines(401)]],
            ['zips: give at most 5000', 'addShippingRule', static fn () => ['zips' => $zips(), 'effect' => 'block']],
            ['at most 100 characters', 'offers', static fn () => ['search' => str_repeat('é', 101)]],
            ['at most 100 char', 'searchDealers', static fn () => ['state' => 'TN', 'search' => str_repeat('é', 101)]],
            ['from 1 to 10000', 'offers', static fn () => ['limit' => 10_001]],
            ['64 characters', 'checkCart', static fn () => ['lines' => [['weight' => str_repeat('0', 1 << 20)]]]],
            ['not an amount', 'updateSettings', static fn () => ['staff_rate' => str_repeat('0', 1 << 20)]],
        ];
    }

    /** @dataProvider excesses */
    public function testAnArgumentPastALimitIsRefused(string $cause, string $method, callable $argument): void
    {
        self::assertRefused(InputException::class, $cause, fn () => $this->engine->$method($argument()));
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
