<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Tests\Sandbox\Fault;
use Supplyline\Tests\Sandbox\Lipseys;
use Supplyline\Tests\Sandbox\Rsr;
use Supplyline\Tests\Shop\Fixture\Commands;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Process;

/** `wp supplyline supplier`, and where passwords may not appear. */
final class SupplierCommandsTest extends SuppliedShopTestCase
{
    use Commands;

    public function testASupplierIsAddedSwitchedOffAndRemoved(): void
    {
        self::$shop->addSupplier('rsr', self::rsr()->settings());
        $this->listed();

        $this->succeeds('supplier update rsr --freight=4');
        $this->assertSells('A', '30.00', 10);
        $this->succeeds('supplier update rsr --no-enabled');
        $this->assertSells('A', '30.00', 0);
        self::assertSame(['rsr' => false], array_column($this->rows('supplier list'), 'enabled', 'name'));

        $this->command('supplier remove rsr');
        self::assertCount(1, $this->engine()->suppliers(), 'It asks first.');
        $this->succeeds('supplier remove rsr --yes');
        self::assertSame([[], ['A']], [$this->engine()->suppliers(), $this->skus()]);
        $this->assertRefused('supplier update rsr --freight=4', 'rsr');
    }

    public function testAPasswordIsReadFromStandardInputAndAppearsNowhere(): void
    {
        $this->connect('rsr', self::rsr()->settings(['password' => 'wrong']));
        $this->connect('lipseys', self::lipseys()->settings());
        $this->rsrPublishes(['A' => []]);
        $update = self::$shop->wpCommand('supplyline', 'supplier', 'update', 'rsr', '--password=-');
        $results = [Process::run($update, Rsr::PASSWORD . "\n"), $this->command('sync rsr')];
        self::assertSame([0, 0], array_column($results, 'exitCode'));
        self::rsr()->inject(Fault::LoginEchoesPassword);
        self::lipseys()->inject(Fault::LoginEchoesPassword);

        foreach (['sync --force', 'status', 'supplier list --format=json'] as $words) {
            $results[] = $this->command($words);
        }

        self::assertSame([0, 0, 1, 1, 0], array_column($results, 'exitCode'));
        self::assertNotEmpty($this->alerts());
        $tables = self::$shop->database->column('SHOW TABLES');
        $stored = array_map(static fn ($table) => self::$shop->database->query("SELECT * FROM {$table}"), $tables);
        $everything = serialize([$results, $stored, self::$shop->mail(), self::$shop->errorLog()]);
        self::assertFalse(str_contains($everything, Rsr::PASSWORD) || str_contains($everything, Lipseys::PASSWORD));
    }

    public function testCredentialsCanComeFromWpConfig(): void
    {
        $path = self::$shop->root . '/wp-config.php';
        $config = file_get_contents($path);
        $credentials = var_export(['rsr' => ['username' => Rsr::USERNAME, 'password' => Rsr::PASSWORD]], true);
        file_put_contents($path, "<?php define('SUPPLYLINE_CREDENTIALS', {$credentials}); ?>{$config}");
        try {
            $settings = array_diff_key(self::rsr()->settings(), ['username' => 0, 'password' => 0]);
            self::$shop->addSupplier('rsr', $settings);
            $this->rsrPublishes(['A' => []]);
            $this->succeeds('sync');
        } finally {
            file_put_contents($path, $config);
        }

        self::assertSame(1, $this->engine()->countItems());
        self::assertNull(self::$shop->database->value('SELECT secrets FROM wp_supplyline_suppliers'));
    }
}
