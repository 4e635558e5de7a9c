<?php

declare(strict_types=1);

namespace Supplyline\Tests\Chaos;

/** Each breaks the run in one way, to show that the check beside it can fail. */
enum Sabotage: string
{
    /** Reconciliation: no lookup ever shows an order. */
    case NoLookups = 'no-lookups';
    /** `oversold`: holds are released at once, and neither RSR nor Lipsey's answers a live check. */
    case NoHolds = 'no-holds';
    /** `lost`: after the restore, the owner enters none of the orders that it erased. */
    case ReenterNone = 'reenter-none';
    /** `duplicates`: the owner enters them all, without asking the suppliers what they have. */
    case ReenterAll = 'reenter-all';
}
