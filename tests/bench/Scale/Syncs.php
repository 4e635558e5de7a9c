<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench\Scale;

use Supplyline\Tests\Bench\Feed;

/** From a new catalog until shoppers see it, by each way of starting a sync. */
final class Syncs
{
    public function __construct(private readonly Site $site)
    {
    }

    /** @return iterable<string, array> */
    public function measure(): iterable
    {
        $ways = ['PHP' => $this->call(...), 'WP-CLI' => $this->command(...)]
            + ['WP-Cron' => $this->cron(...), 'Sync now' => $this->button(...)];
        foreach ([0, 2, 100] as $percent) {
            foreach ($ways as $name => $sync) {
                $this->site->publish($percent);
                $figures = $sync();
                $this->site->assertInStep();
                $this->site->forgetHooks();
                yield "{$name}: sync, {$percent}% changed" => $figures;
            }
        }
    }

    private function call(): array
    {
        return $this->site->call('sync', ['budget' => 3000] + Feed::RsrCatalog->syncOptions());
    }

    private function command(): array
    {
        $arguments = ['supplyline', 'sync', Feed::SUPPLIER, '--feed=catalog', '--force', '--skip-hooks'];

        return Stopwatch::time(fn () => $this->site->shop->wp(...$arguments)->orFail());
    }

    /** Ticks follow each other at once. The clock stops when the shop is written; the tick goes on with its hooks. */
    private function cron(): array
    {
        [$shop, $feed] = [$this->site->shop, "FROM wp_supplyline_feeds WHERE name = 'catalog' AND supplier_id = 1"];
        $old = $shop->database->value("SELECT published_at {$feed}");
        $isWritten = static fn (): bool => $shop->database->value(
            "SELECT published_at > {$old} AND NOT EXISTS (SELECT 1 FROM wp_supplyline_inbox) {$feed}",
        ) === '1';
        $shop->database->query(<<<'SQL'
            UPDATE wp_supplyline_feeds
            SET progress = JSON_SET(
                COALESCE(progress, '{"schedule": {}}'), '$.schedule.next_check_at', IF(name = 'catalog', 0, 4e9 DIV 1)
            )
            WHERE supplier_id = 1
            SQL);
        $ms = 0;
        do {
            $shop->wp('cron', 'event', 'unschedule', 'supplyline_tick')->orFail();
            $shop->wp('transient', 'delete', 'doing_cron');
            $ms += Stopwatch::time(static function () use ($shop, $isWritten, &$run): void {
                $run = $shop->startCron();
                while (!$isWritten() && !$run->hasEnded()) {
                    usleep(10_000);
                }
            })['ms'];
            $isWritten() && $this->site->forgetHooks();
            $run->wait();
        } while (!$isWritten());

        return ['ms' => $ms];
    }

    private function button(): array
    {
        $page = $this->site->owner->open('/wp-admin/admin.php?page=supplyline');
        $url = $page->evaluate('string(//@data-supplyline-action[contains(., "feed=catalog")])');

        return Stopwatch::time(function () use ($url): void {
            $progress = [];
            do {
                $path = substr($progress['url'] ?? $url, strlen($this->site->shop->url));
                $reply = $this->site->owner->post($path, ['carry' => $progress['carry'] ?? null])->json();
            } while ($progress = $reply['progress'] ?? null);
        });
    }
}
