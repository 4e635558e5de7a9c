<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Plugin;
use Supplyline\Tests\Sandbox\RsrCatalog;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Folder;
use Supplyline\Tests\Support\Process;
use Supplyline\Tests\Support\Releases;
use Supplyline\Tests\Support\Shop;

final class PackageTest extends SuppliedShopTestCase
{
    public function testTheUnpackedPackagesRunASync(): void
    {
        $built = explode("\n", Process::run([Folder::checkout() . '/dev', 'package'])->orFail());
        $path = static fn (string $type) => Folder::checkout() . '/' . current(preg_grep("/\\.{$type}$/", $built));
        if (preg_grep('/\.deb$/', $built) === []) {
            self::markTestSkipped('The .deb is built only on Debian or Ubuntu.');
        }
        $shop = Shop::scratch(withPlugin: false);
        $system = Folder::scratch('deb');
        Process::run(['dpkg-deb', '--extract', $path('deb'), $system])->orFail();
        unlink($shop->content('plugins/supplyline'));
        Process::run(['unzip', '-q', $path('zip'), '-d', $shop->content('plugins')])->orFail();

        $php = [PHP_BINARY, '-d', 'extension=' . $system . PHP_EXTENSION_DIR . '/supplyline.so'];
        $wp = static fn (string ...$words) => Process::run(
            [...$php, Releases::path('wp-cli.phar'), '--allow-root', "--path={$shop->root}", ...$words],
        )->orFail();
        $wp('plugin', 'activate', 'supplyline');
        self::assertSame(Plugin::VERSION, trim($wp('plugin', 'get', 'supplyline', '--field=version')));
        $wp('i18n', 'make-pot', $shop->content('plugins/supplyline'), "{$system}/supplyline.pot");
        $template = file_get_contents("{$system}/supplyline.pot");
        self::assertStringContainsString("msgctxt \"engine\"\nmsgid \"you approved it\"", $template);
        $this->rsrPublishes(RsrCatalog::of(['sku' => 'A'], ['sku' => 'B']));
        $shop->addSupplier('rsr', self::rsr()->settings());
        $wp('supplyline', 'sync', '--feed=catalog');
        self::assertSame('2', trim($wp('supplyline', 'offers', '--format=count')));
    }
}
