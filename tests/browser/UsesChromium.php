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

    /** @after */
    protected function closeBrowser(): void
    {
        $this->chromium?->screenshot('last-' . sanitize_title($this->toString()));
        $errors = $this->chromium?->takeErrors() ?? [];
        $this->chromium?->quit();
        self::assertSame([], preg_grep('/supplyline/i', $errors));
    }
}
