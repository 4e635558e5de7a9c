<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox\PromoStandards;

/** The ways in which Order Status is known to say that it has no such order. */
enum NotFound
{
    case Code220;
    case Code301;
    case Code160;
    /** No code. 2.0.0 requires one, so there it is 0. */
    case Prose;
    /** That prose, beside a row for the PO `N/A` from the year 1900. */
    case DummyRow;
}
