<?php

declare(strict_types=1);

namespace Supplyline\Tests\Browser;

use Supplyline\Tests\Support\Chromium;

/** Gives each test of a shop a new browser. */
trait UsesChromium
{
    private ?Chromium $chromium = null;

    protected function browser(): Chromium
    {
        return $this->chromium ??= new Chromium(self::$shop);
    }

    /** Both checkouts put off their requests for up to a second and a half, so quiet must last longer. */
    protected function settle(): void
    {
        $this->browser()->run('window.busyAt = Date.now()');
        $this->browser()->waitUntil('(() => {
            const store = (name) => window.wp.data?.select(`wc/store/${name}`);
            const isBlockBusy = store("cart")?.isCustomerDataUpdating() || store("checkout")?.isCalculating();
            if (isBlockBusy || window.jQuery?.active) {
                window.busyAt = Date.now();
            }
            return Date.now() - window.busyAt > 1700;
        })()');
    }

    /** @after */
    protected function closeBrowser(): void
    {
        $this->chromium?->screenshot('last-' . sanitize_title($this->toString()));
        $errors = $this->chromium?->takeErrors() ?? [];
        $this->chromium?->quit();
        self::assertSame([], preg_grep('/supplyline/i', $errors));
    }
}
