<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop;

use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Plugin;
use Supplyline\Tests\Shop\Fixture\Desk;
use Supplyline\Tests\Shop\Fixture\SuppliedShopTestCase;
use Supplyline\Tests\Support\Folder;

final class SiteHealthTest extends SuppliedShopTestCase
{
    use Desk;

    protected function setUp(): void
    {
        parent::setUp();
        // WordPress's own checks are slow, and call out.
        $this->addPlugin("add_filter('site_status_tests', fn () => ['direct' => [], 'async' => []], 1);");
    }

    public function testCronThatHasStoppedOrDoesNothingAndTheFeedsThatGoStale(): void
    {
        $this->listed();
        self::assertSame([], $this->findings());

        wp_clear_scheduled_hook(Tick::HOOK);
        wp_schedule_single_event(time() - HOUR_IN_SECONDS, Tick::HOOK);
        self::assertSame(['Supplyline’s scheduled work is not running'], $this->findings());

        $this->makeCronDue();
        $this->pass(3 * 24 * 60);
        self::assertSame([
            'WP-Cron runs, but Supplyline’s work is not getting done',
            'Stale figures keep a supplier’s stock off sale',
        ], $this->findings());
    }

    public function testAnExtensionThatIsMissingFromTheWebServer(): void
    {
        self::$shop->server->start(withExtension: false);
        try {
            self::assertSame(['The Supplyline extension is not loaded'], $this->findings());
        } finally {
            self::$shop->server->start();
        }
    }

    public function testVersionsThatDiffer(): void
    {
        $source = file_get_contents(Folder::checkout() . '/php-plugin/src/Plugin.php');
        $this->addPlugin(substr(str_replace(Plugin::VERSION, '99.0.0', $source), strlen('<?php')));

        self::assertSame(['The Supplyline plugin and extension differ'], $this->findings());
    }

    /** @return list<string> The headings of the checks that did not pass. */
    private function findings(): array
    {
        preg_match('/var SiteHealth = (.*);/', $this->owner()->get('/wp-admin/site-health.php')->body, $script);
        $results = json_decode($script[1], true)['site_status']['direct'];
        self::assertNotEmpty($results);

        return array_column(array_filter($results, static fn (array $it) => $it['status'] !== 'good'), 'label');
    }
}
