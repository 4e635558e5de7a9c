<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Exception;
use Supplyline\Plugin\Admin\Suppliers\Words;
use Supplyline\Plugin\Connection;
use Supplyline\Plugin\Cron\Tick;
use Supplyline\Plugin\Messages;
use Supplyline\Plugin\Plugin;

/**
 * The checks under Tools > Site Health. They run in the web server's PHP, which may differ from WP-CLI's.
 *
 * @phpstan-type Finding array{'good'|'recommended'|'critical', string, string}
 * @phpstan-type Feed array{supplier: string, feed: string, state: string, next_check_at: int, error: ?string}
 */
final class SiteHealth
{
    /** A crawl or a large merge stays due until it ends. */
    private const UNTIMED = ['off', 'crawling', 'merging'];

    /** @var ?array{now: int, feeds: list<Feed>} */
    private ?array $status = null;

    public function register(): void
    {
        add_filter('site_status_tests', $this->addChecks(...));
    }

    /**
     * @param array<string, array<string, mixed>> $tests
     * @return array<string, array<string, mixed>>
     */
    private function addChecks(array $tests): array
    {
        // A check that could only repeat an earlier one's failure is left out.
        $checks = array_filter([
            'extension' => $this->extension(...),
            'versions' => extension_loaded('supplyline') ? $this->versions(...) : null,
            'cron' => $this->cron(...),
            'feeds' => Connection::fault() === null ? $this->feeds(...) : null,
        ]);
        foreach ($checks as $name => $check) {
            $test = static fn (): array => self::result("supplyline_{$name}", $check());
            $tests['direct']["supplyline_{$name}"] = ['label' => 'Supplyline', 'test' => $test];
        }
        return $tests;
    }

    /** @return Finding */
    private function extension(): array
    {
        $use = __('The extension keeps prices and stock up to date, and places your orders.', 'supplyline');
        return extension_loaded('supplyline')
            ? ['good', __('The Supplyline extension is loaded', 'supplyline'), $use]
            : ['critical', __('The Supplyline extension is not loaded', 'supplyline'), implode("\n", [
                (string) Connection::fault(),
                $use,
                __('Each version of PHP needs its own copy, so this is usual after an upgrade of PHP.', 'supplyline'),
            ])];
    }

    /** @return Finding */
    private function versions(): array
    {
        $fault = Connection::fault();
        /* translators: %s: version number */
        $both = sprintf(__('Both are version %s.', 'supplyline'), Plugin::VERSION);
        $remedy = __('Upgrade the older one, and restart PHP. Until then nothing is synced or ordered.', 'supplyline');
        return $fault === null
            ? ['good', __('The Supplyline plugin and extension match', 'supplyline'), $both]
            : ['critical', __('The Supplyline plugin and extension differ', 'supplyline'), "{$fault}\n{$remedy}"];
    }

    /** @return Finding */
    private function cron(): array
    {
        $remedy = __('Ask your host to run WP-Cron every minute, and to set DISABLE_WP_CRON.', 'supplyline');
        $due = (int) wp_next_scheduled(Tick::HOOK);
        return match (true) {
            $due < time() - Tick::LATE => [
                'critical',
                __('Supplyline’s scheduled work is not running', 'supplyline'),
                __('Prices and stock are not being updated, and no orders are being placed.', 'supplyline')
                    . "\n{$remedy}",
            ],
            $this->isAFeedOverdue() => [
                'critical',
                __('WP-Cron runs, but Supplyline’s work is not getting done', 'supplyline'),
                __('The PHP that runs WP-Cron may lack the extension. Ask your host to enable it there.', 'supplyline')
                    . "\n" . __('Any other cause is under WooCommerce > Status > Logs.', 'supplyline'),
            ],
            !defined('DISABLE_WP_CRON') || !constant('DISABLE_WP_CRON') => [
                'recommended',
                __('Supplyline’s scheduled work may depend on visitors', 'supplyline'),
                __('Left to itself, WordPress does no work while no one visits, so orders can wait.', 'supplyline')
                    . "\n{$remedy}",
            ],
            default => [
                'good',
                __('Supplyline’s scheduled work is running', 'supplyline'),
                __('It fetches your suppliers’ figures and places your orders.', 'supplyline'),
            ],
        };
    }

    /** @return Finding */
    private function feeds(): array
    {
        try {
            $feeds = $this->status()['feeds'];
        } catch (Exception $failure) {
            $cause = Messages::translate($failure->getMessage());
            return ['critical', __('Supplyline cannot read its tables', 'supplyline'), $cause];
        }
        $stale = self::name($feeds, 'stale');
        $failing = self::name($feeds, 'failing');
        $advice = __('WooCommerce > Supplyline shows each feed, and can fetch it now.', 'supplyline');
        $text = implode("\n", [...$stale, ...$failing, $advice]);
        return match (true) {
            $stale !== [] => ['critical', __('Stale figures keep a supplier’s stock off sale', 'supplyline'), $text],
            $failing !== [] => ['recommended', __('A supplier’s feed is failing', 'supplyline'), $text],
            default => ['good', __('No supplier’s feed is stale or failing', 'supplyline'), $text],
        };
    }

    /** WordPress moves the event on even where it did nothing. Only the engine moves a feed's next check. */
    private function isAFeedOverdue(): bool
    {
        try {
            $status = Connection::fault() === null ? $this->status() : ['now' => 0, 'feeds' => []];
        } catch (Exception) {
            return false;
        }
        foreach ($status['feeds'] as ['state' => $state, 'next_check_at' => $due]) {
            if ($due > 0 && $due < $status['now'] - Tick::LATE && !in_array($state, self::UNTIMED, true)) {
                return true;
            }
        }
        return false;
    }

    /** @return array{now: int, feeds: list<Feed>} */
    private function status(): array
    {
        /** @var array{now: int, feeds: list<Feed>} $status */
        $status = $this->status ?? Connection::engine()->status();
        return $this->status = $status;
    }

    /**
     * @param list<Feed> $feeds
     * @return list<string>
     */
    private static function name(array $feeds, string $state): array
    {
        $line = static fn (array $feed): string => trim(sprintf(
            '%s (%s) %s',
            (string) $feed['supplier'],
            Words::service((string) $feed['feed']),
            Messages::translate((string) $feed['error']),
        ));
        return array_values(array_map($line, array_filter($feeds, static fn (array $it) => $it['state'] === $state)));
    }

    /**
     * @param Finding $finding Its status, its heading, and plain text with a paragraph on each line.
     * @return array<string, mixed>
     */
    private static function result(string $test, array $finding): array
    {
        return [
            'test' => $test,
            'status' => $finding[0],
            'label' => $finding[1],
            'description' => '<p>' . str_replace("\n", '</p><p>', esc_html($finding[2])) . '</p>',
            'badge' => ['label' => 'Supplyline', 'color' => 'blue'],
            'actions' => '',
        ];
    }
}
