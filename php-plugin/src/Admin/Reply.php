<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin;

use Supplyline\Plugin\Admin\Ui\Html;
use Supplyline\Plugin\Admin\Ui\Text;

/** What an action tells the browser to do next. */
final class Reply
{
    /**
     * @param array<string, mixed> $data For assets/admin.js.
     * @param ?Html $notice For the next page that this user sees.
     * @param ?array{path: string, name: string, type: string} $file
     */
    private function __construct(
        public readonly array $data,
        public readonly ?Html $notice = null,
        public readonly ?array $file = null,
    ) {
    }

    /**
     * Goes to `$url`, or loads the same page again, and says this there.
     *
     * @param 'success'|'info'|'warning'|'error' $type
     */
    public static function done(Html|string|null $message, ?string $url = null, string $type = 'success'): self
    {
        return new self(['go' => $url ?? ''], $message === null ? null : Text::notice($type, $message));
    }

    /** Stays on the page, and shows this under the form or button. */
    public static function show(Html $content): self
    {
        return new self(['html' => (string) $content]);
    }

    /**
     * Shows a progress bar, and asks for the next slice: the same action with the same fields, unless another is named.
     *
     * @param ?float $share From 0 to 1, if it is known.
     * @param array<string, mixed> $carry The next slice reads it with `Input::carried()`.
     */
    public static function progress(string $message, ?float $share, array $carry, ?string $action = null): self
    {
        return new self(['progress' => [
            'message' => $message,
            'share' => $share,
            'carry' => wp_json_encode($carry),
            'url' => $action === null ? null : Actions::url($action),
        ]]);
    }

    /** Sends a temporary file, and deletes it. The request must come from `Form::download()`. */
    public static function file(string $path, string $name, string $type = 'text/csv; charset=utf-8'): self
    {
        return new self([], null, ['path' => $path, 'name' => $name, 'type' => $type]);
    }
}
