<?php

declare(strict_types=1);

namespace Supplyline\Tests\Extension\Accounts;

use Supplyline\Engine;
use Supplyline\InputException;
use Supplyline\Tests\Extension\EngineTestCase;
use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\LipseysCatalog;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Support\MariaDb;

final class CredentialsTest extends EngineTestCase
{
    public function testNoPasswordOrTokenCanBeReadBack(): void
    {
        $this->loadRsr(RsrCatalog::generate(1));
        $this->loadLipseys(LipseysCatalog::generate(1));
        $stored = self::everythingStored();
        self::$lipseys->expireTokens();
        self::$lipseys->inject(Fault::LoginEchoesPassword);
        self::$rsr->inject(Fault::LoginEchoesPassword);
        $engine = self::engineWith(['credentials' => ['rsr' => ['password' => Rsr::PASSWORD]]]);

        ob_start();
        var_dump($engine, (array) $engine, $engine->sync(['force' => true]), $engine->status(), $engine->suppliers());
        $visible = ob_get_clean() . $stored . self::everythingStored();

        self::assertStringContainsString('login was refused', $visible);
        foreach ([Rsr::PASSWORD, Lipseys::PASSWORD, 'token-', MariaDb::PASSWORD, 'a long secret'] as $secret) {
            self::assertFalse(str_contains($visible, $secret), "{$secret} can be read.");
        }
    }

    public function testAComplaintAboutAPasswordDoesNotQuoteIt(): void
    {
        $calls = [
            fn () => $this->engine->addSupplier('rsr', self::$rsr->settings(['password' => 987654])),
            fn () => $this->engine->addSupplier('rsr', self::$rsr->settings(['password' => "987654\n"])),
            fn () => $this->engine->addSupplier('rsr', self::$rsr->settings(['pasword' => '987654'])),
            fn () => self::engineWith(['credentials' => ['rsr' => '987654']]),
            fn () => self::engineWith(['password' => 987654]),
        ];
        foreach ($calls as $call) {
            $message = self::assertRefused(InputException::class, '', $call)->getMessage();
            self::assertStringNotContainsString('987654', $message);
        }
    }

    public function testConfiguredCredentialsNeedNoKeyAndAreNotStored(): void
    {
        $this->engine = self::engineWith(['key' => null, 'credentials' => ['rsr' => ['password' => Rsr::PASSWORD]]]);

        $this->loadRsr(RsrCatalog::generate(1), ['password' => null]);

        self::assertNull(self::$database->value('SELECT secrets FROM wp_supplyline_suppliers'));
    }

    public function testAConfiguredPasswordWinsOverAStoredOne(): void
    {
        $this->addRsr(RsrCatalog::generate(1), ['password' => 'out of date']);

        $this->engine = self::engineWith(['credentials' => ['rsr' => ['password' => Rsr::PASSWORD]]]);

        self::assertOutcomes(['updated'], $this->sync());
    }

    public function testASavedPasswordIsNotSentToAnotherServer(): void
    {
        $this->engine->addSupplier('lipseys', ['username' => 'owner', 'password' => 'saved']);
        $this->engine->addSupplier('alder', ['kind' => 'file', 'source' => 'ftps://a.test/list', 'password' => 'saved']
            + ['username' => 'owner']);
        $before = $this->engine->suppliers();
        $configured = self::engineWith(['credentials' => ['lipseys' => ['password' => 'configured']]]);
        $elsewhere = ['endpoint' => 'https://b.test/'];

        foreach (
            [
                fn () => $this->engine->updateSupplier('lipseys', $elsewhere),
                fn () => $this->engine->updateSupplier('lipseys', $elsewhere + ['password' => null]),
                fn () => $this->engine->updateSupplier('lipseys', $elsewhere + ['enabled' => false]),
                fn () => $configured->updateSupplier('lipseys', $elsewhere + ['password' => 'a guess']),
                fn () => $this->engine->updateSupplier('alder', ['source' => 'ftps://b.test/list']),
                fn () => $this->engine->updateSupplier('alder', ['source' => 'ftp://a.test/list']),
            ] as $move
        ) {
            self::assertRefused(InputException::class, 'give these again with it: password.', $move);
        }
        self::assertSame($before, $this->engine->suppliers());

        $this->engine->updateSupplier('alder', ['source' => 'ftps://a.test/new-list']);
        $this->engine->updateSupplier('lipseys', $elsewhere + ['password' => 'saved']);
        self::assertContains('https://b.test/', array_column($this->engine->suppliers(), 'endpoint'));
    }

    public function testAConfiguredPasswordDoesNotFollowItsNameToAnotherServer(): void
    {
        $engine = self::engineWith(['credentials' => ['lipseys' => ['password' => 'configured']]]);
        $add = static fn (string $host) => $engine->addSupplier('lipseys', ['username' => 'me', 'endpoint' => $host]);
        $add('https://a.test/');
        $engine->removeSupplier('lipseys');

        self::assertRefused(InputException::class, 'b.test is a new server', static fn () => $add('https://b.test/'));
        self::assertSame([], $engine->suppliers());

        $add('https://a.test/');
        self::assertSame(['https://a.test/'], array_column($engine->suppliers(), 'endpoint'));
    }

    public function testWithoutAKeyAPasswordIsNotStored(): void
    {
        $add = static fn () => self::engineWith(['key' => null])->addSupplier('rsr', self::$rsr->settings());

        self::assertRefused(InputException::class, 'key', $add);
        self::assertSame([], $this->engine->suppliers());
    }

    public function testAfterTheKeyChangesTheOwnerIsAskedForThePasswordAgain(): void
    {
        $this->loadLipseys(LipseysCatalog::generate(1));
        $this->engine = self::engineWith(['key' => 'another key']);

        self::assertOutcomes(['failed'], $reports = $this->sync());
        self::assertStringContainsString('enter it again', $reports['catalog']['message']);

        $this->engine->updateSupplier('lipseys', ['password' => Lipseys::PASSWORD]);
        self::assertOutcomes(['updated'], $this->tick());
    }

    private static function engineWith(array $config): Engine
    {
        return new Engine(self::$database->settings($config));
    }

    private static function everythingStored(): string
    {
        $dump = static fn (string $table) => print_r(self::$database->query("SELECT * FROM {$table}"), true);

        return implode(array_map($dump, self::$database->column('SHOW TABLES')));
    }
}
