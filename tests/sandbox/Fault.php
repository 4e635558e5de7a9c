<?php

declare(strict_types=1);

namespace Supplyline\Tests\Sandbox;

/** What can go wrong at a supplier. */
enum Fault
{
    // Any supplier.

    case LoginRefused;
    /** The refusal quotes the password, which must still reach no log or message. */
    case LoginEchoesPassword;
    /** The connection closes halfway through the feed. */
    case Dropped;
    /** The last tenth never comes, yet the transfer ends as a good one does. A text file ends on a whole line. */
    case CutShort;
    /** Silence halfway through the feed, until the client leaves or the faults are cleared. */
    case Stall;
    /** The feed trickles in, or a stock check is late; see `Simulator::slowDown()`. */
    case Slow;
    /** A reply that opens well and never ends: RSR's FTP greeting, Lipsey's login, or any SOAP reply. */
    case Endless;

    // RSR.

    /** Each SIZE is larger than the last, and a download gives only that much. */
    case Growing;
    /** The file is overwritten halfway through its download; see `Rsr::replaceDuringDownload()`. */
    case Replaced;
    /** 550, and absent from listings. */
    case Missing;
    /** 421 in place of the greeting. */
    case Unavailable;

    // Any HTTPS API.

    /** 403 with an HTML page, as for an address that is not on the allowlist. */
    case Forbidden;
    /** 200 with an HTML page. */
    case HtmlPage;
    case ServerError;
    /** 429 with Retry-After and the quota text. */
    case Throttled;
    /** 302 to `Lipseys::ELSEWHERE` on the same server. */
    case Redirect;
    /** The request is read, and the connection closes with nothing done. */
    case DroppedBeforeAcceptance;
    /** The order is booked, and the connection closes without a reply. */
    case ReplyLost;
    /** The reply waits until the client leaves or the faults are cleared. */
    case StallAfterAcceptance;
    case ServerErrorAfterAcceptance;
    /** 200 with only the start of the reply. */
    case UnreadableAfterAcceptance;
    /** Lookups miss the order for five minutes; see `OrderSimulator::delayVisibility()`. */
    case LateVisibility;
    /** Until invoiced: RSR's `FDS Hold`, Lipsey's `accountHold` (both on drop-ships), or a general hold. */
    case Held;

    // RSR's Direct Connect, and PromoStandards.

    /** Booked. Code 60 with no line results, or 250 with no transactionId. */
    case Queued;
    /** Code 87 or 999, with nothing done. */
    case Fatal;
    /** Code 87 or 999, although the order is booked. */
    case FatalAfterAcceptance;

    // RSR's Direct Connect.

    /** Only `check-combined-order` finds the order. */
    case Merged;

    // Lipsey's.

    /** 200 with `success:false`. */
    case Unsuccessful;

    // PromoStandards.

    /** 500 with a SOAP Fault, with nothing done. */
    case SoapFault;
    /** The response element, with nothing in it and nothing done. */
    case EmptyReply;
    /** Half of the sellable list, well formed, with error 999. */
    case PartialList;
    /** Booked, with both a transactionId and an error. */
    case AcceptedWithError;
}
