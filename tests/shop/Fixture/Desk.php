<?php

declare(strict_types=1);

namespace Supplyline\Tests\Shop\Fixture;

use DOMXPath;
use Supplyline\Tests\Support\Browser;
use Supplyline\Tests\Support\Response;

/** The owner at the screens, sending what their script would. */
trait Desk
{
    private ?Browser $owner = null;

    protected function owner(): Browser
    {
        return $this->owner ??= new Browser(self::$shop);
    }

    protected function screen(string $tab, array $query = []): DOMXPath
    {
        return $this->owner()->open("/wp-admin/admin.php?page=supplyline&tab={$tab}&" . http_build_query($query));
    }

    /** The text of what Supplyline shows on a page, or in the panel with this id. */
    protected static function words(DOMXPath $page, ?string $id = null): string
    {
        $part = $id === null ? "@class = 'wrap supplyline'" : "@id = '{$id}'";

        return $page->evaluate("normalize-space(//*[{$part}])");
    }

    /** Where the first button with this label posts. */
    protected static function target(DOMXPath $page, string $label): string
    {
        $button = $page->query("//button[. = '{$label}']")[0] ?? self::fail("There is no button \"{$label}\".");
        $url = $button->getAttribute('data-supplyline-action')
            ?: $page->evaluate('string(ancestor::form/@action)', $button);

        return wp_make_link_relative($url);
    }

    protected function press(DOMXPath $page, string $label, array $fields = []): Response
    {
        $response = $this->owner()->post(self::target($page, $label), $fields);
        $this->startNewRequest();

        return $response;
    }

    /** Sends a file of one piece ahead of its form, and returns the form's field for it. */
    protected function sendAhead(DOMXPath $page, string $contents): array
    {
        preg_match('/supplylinePieces = (.+);/', $page->evaluate('string(//script[contains(., "Pieces")])'), $found);
        $file = ['id' => random_int(0, 1 << 32), 'size' => strlen($contents), 'name' => 'saved.txt'];
        $url = wp_make_link_relative(json_decode($found[1])->url);
        $this->owner()->post($url, $file + ['start' => 0, 'base64' => base64_encode($contents)])->json();

        return $file;
    }

    protected static function assertTurnedDown(string $reason, Response $response): void
    {
        self::assertSame(400, $response->status, $response->body);
        self::assertStringContainsString($reason, $response->body);
    }
}
