<?php

declare(strict_types=1);

namespace Supplyline\Plugin\Admin\Ui;

use Supplyline\Plugin\Admin\Refusal;

final class Times
{
    /** How a `datetime-local` field writes one. */
    public const FIELD_FORMAT = 'Y-m-d\TH:i';

    /** A date or time that the owner gave, in the site's zone. */
    public static function parse(string $text): int
    {
        /* translators: %s: what was typed */
        $fault = sprintf(__('“%s” is not a date.', 'supplyline'), $text);
        return (date_create_immutable($text, wp_timezone()) ?: throw new Refusal($fault))->getTimestamp();
    }
}
