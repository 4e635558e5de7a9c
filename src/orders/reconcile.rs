//! What a supplier's lookup means for a purchase order: its fate if that was unknown, and then its tracking.

use super::{outcome, purchase::Purchase, shortfall, state::State};
use crate::{
    catalog::accounts::Account,
    model::{
        Error, Lane, Result, Seconds, UnixTime,
        time::{DAY, HOUR, MINUTE},
    },
    suppliers::{Found, Stage, UNCOUNTED},
};

/// No supplier is asked about an order that is older.
pub const TRACKING_ENDS: Seconds = 60 * DAY;

/// How long a shipped order waits for its first parcel, which a failing service may never report.
const PARCEL_WAIT: Seconds = DAY;

/// How far a supplier's order status may lag their shipment notices.
const STATUS_LAG: Seconds = 3 * DAY;

/// Who answered a lookup.
pub struct Informant<'a> {
    pub account: &'a Account,
    /// This login's lookup has found an order of ours before.
    pub is_proven: bool,
    /// Parcels come in notices of their own, which a finished order waits for.
    pub has_shipments: bool,
}

/// How long a new order may stay out of the lookup's sight.
pub fn waiting_time(account: &Account) -> Seconds {
    let chosen = account.terms.lookup_wait.map(|minutes| Seconds::from(minutes.get()) * MINUTE);
    chosen.or(account.kind.ordering.lookup_wait).unwrap_or_default()
}

pub fn is_tracked(purchase: &Purchase, now: UnixTime) -> bool {
    now - purchase.placed_at.unwrap_or(purchase.unknown_since) < TRACKING_ENDS
}

/// When to ask next. An unknown outcome is asked after at once, then after 1, 2, 4… minutes up to 10, or up to 60
/// in a long wait. The rest are asked after hourly, or where polls bring the news, only in case one missed it.
pub fn next_lookup(purchase: &Purchase, account: &Account, now: UnixTime) -> Option<UnixTime> {
    if purchase.state == State::Unknown {
        let longest = (waiting_time(account) / 6).clamp(10 * MINUTE, HOUR);
        return Some(now + (now - purchase.unknown_since).clamp(MINUTE, longest));
    }
    is_tracked(purchase, now).then_some(now + if account.kind.ordering.is_polled { DAY } else { HOUR })
}

pub fn looked_up(
    purchase: &mut Purchase,
    informant: &Informant,
    answer: Result<Option<Found>>,
    now: UnixTime,
) {
    let Informant { account, is_proven, has_shipments } = *informant;
    let (wait, is_polled) = (waiting_time(account), account.kind.ordering.is_polled);
    match answer {
        Ok(Some(found)) => {
            found_it(purchase, &found, has_shipments, now);
            purchase.found |= purchase.state.is_bought();
        }
        // Such a supplier's acceptance says only that the order arrived.
        Ok(None) if purchase.state == State::Placed && is_polled => {
            purchase.is_unseen = purchase.parcels.is_empty() && purchase.placed_at < Some(now - wait);
        }
        _ if purchase.state != State::Unknown => {}
        // The gate asks the owner.
        _ if purchase.is_precaution => (purchase.state, purchase.is_precaution) = (State::Waiting, false),
        Ok(None) => not_found(purchase, wait, is_proven && account.terms.resend, now),
        Err(Error::Input(reason)) => give_up(purchase, &format!("it cannot be looked up ({reason})"), now),
        // A failed lookup proves nothing, and breaks the run of those that found nothing.
        Err(error) => {
            // Under a daily limit most lookups are never made, and no run could last.
            if !(is_polled && matches!(error, Error::Throttled { .. })) {
                purchase.sending.unfound_since = None;
            }
            if now - purchase.unknown_since > 2 * wait {
                give_up(purchase, &format!("looking it up keeps failing ({error})"), now);
            }
        }
    }
}

pub fn found_it(purchase: &mut Purchase, found: &Found, has_shipments: bool, now: UnixTime) {
    let ours = purchase.units_by_code();
    if purchase.state.is_in_doubt() || purchase.state.is_unsent() {
        if let Some(theirs) =
            found.shipped.as_ref().filter(|theirs| !ours.keys().all(|it| theirs.contains_key(it)))
        {
            let theirs: Vec<&str> = theirs.keys().map(String::as_str).collect();
            (purchase.state, purchase.problem) = (
                State::Undecided,
                format!("they have this number, but with other lines ({})", theirs.join(", ")),
            );
            return;
        }
        let event = match found.reference.as_str() {
            "" => "the supplier's lookup shows it.".into(),
            reference => format!("the supplier's lookup shows it, as their order {reference}."),
        };
        outcome::placed(purchase, now, event);
        // Parts are counted before they are sent, and the lost reply would have said no more.
        purchase.unconfirmed =
            purchase.lines.iter().all(|line| line.part.is_none()) && ours.values().any(|units| *units > 1);
    }
    purchase.doubled |= purchase.state.is_bought() && shortfall::is_revived(purchase, found);
    if is_unchecked(purchase, now) {
        check_notice(purchase, found, now);
    }
    if purchase.state != State::Placed {
        return;
    }
    let counted = |code: &String| found.shipped.as_ref()?.get(code).filter(|units| **units != UNCOUNTED);
    let has_shipped =
        found.stage == Stage::Shipped || ours.iter().all(|(code, units)| counted(code) >= Some(units));
    // A merged order also lists goods that are not this purchase order's.
    for (_, parcel) in found.parcels.iter().filter(|(sku, _)| ours.contains_key(&sku.to_uppercase())) {
        purchase.add_parcel(parcel.clone());
    }
    if !found.reference.is_empty() {
        purchase.reference.clone_from(&found.reference);
    }
    (purchase.supplier_hold, purchase.is_unseen) = (found.hold.clone(), false);
    shortfall::note(purchase, found);
    purchase.shipped_at = (has_shipped && is_whole(purchase)).then(|| purchase.shipped_at.unwrap_or(now));
    let Some(shipped_at) = purchase.shipped_at else { return };
    if has_shipments && purchase.parcels.is_empty() && now < shipped_at + PARCEL_WAIT {
        purchase.due_at = Some(shipped_at + PARCEL_WAIT);
    } else {
        all_shipped(purchase, now);
    }
}

pub fn all_shipped(purchase: &mut Purchase, now: UnixTime) {
    purchase.supplier_hold = None;
    if purchase.lane != Lane::Store && purchase.state == State::Placed && is_whole(purchase) {
        purchase.unchecked_until = if purchase.shipped_at.is_none() { now + STATUS_LAG } else { 0 };
        purchase.close(State::Done, now, "it has all shipped.");
    }
}

pub fn is_unchecked(purchase: &Purchase, now: UnixTime) -> bool {
    purchase.state == State::Done && now < purchase.unchecked_until
}

fn check_notice(purchase: &mut Purchase, found: &Found, now: UnixTime) {
    shortfall::note(purchase, found);
    if !is_whole(purchase) {
        (purchase.state, purchase.due_at) = (State::Placed, Some(now + DAY));
        purchase.log(now, "the supplier's status shows that it has not all shipped.");
    }
    if !is_whole(purchase) || found.stage == Stage::Shipped {
        purchase.unchecked_until = 0;
    }
}

fn is_whole(purchase: &Purchase) -> bool {
    !purchase.supplier_cancelled && purchase.short.is_empty()
}

fn not_found(purchase: &mut Purchase, wait: Seconds, may_resend: bool, now: UnixTime) {
    if now - *purchase.sending.unfound_since.get_or_insert(now) < wait {
        return;
    }
    if may_resend && purchase.sending.ended && !purchase.sending.resent && !purchase.doubted {
        (purchase.state, purchase.sending.resent) = (State::Queued, true);
        purchase.log(now, "the supplier has not had it throughout their waiting time, so it is sent again.");
    } else {
        give_up(
            purchase,
            "their lookup does not show it, but that is not proof enough to send it again",
            now,
        );
    }
}

fn give_up(purchase: &mut Purchase, reason: &str, now: UnixTime) {
    (purchase.state, purchase.due_at) = (State::Undecided, Some(now + HOUR));
    purchase.problem = format!("{}; {reason}", purchase.problem);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::fixtures::{NOW, policy},
        orders::purchase::{Line, Sending},
    };

    fn unknown() -> Purchase {
        Purchase {
            state: State::Unknown,
            unknown_since: NOW,
            lines: vec![Line { sku: "a".into(), units: 1, ..Line::default() }],
            sending: Sending { ended: true, last_at: Some(NOW), ..Sending::default() },
            ..Purchase::default()
        }
    }

    fn after(
        mut purchase: Purchase,
        is_proven: bool,
        answers: Vec<(Seconds, Result<Option<Found>>)>,
    ) -> State {
        for (later, answer) in answers {
            let informant = Informant { account: &policy().accounts[0], is_proven, has_shipments: false };
            looked_up(&mut purchase, &informant, answer, NOW + later);
        }
        purchase.state
    }

    fn unfound_for(time: Seconds) -> Vec<(Seconds, Result<Option<Found>>)> {
        vec![(0, Ok(None)), (time, Ok(None))]
    }

    #[test]
    fn it_is_resent_only_after_the_whole_wait() {
        assert_eq!(after(unknown(), true, unfound_for(HOUR - 1)), State::Unknown);
        assert_eq!(after(unknown(), true, unfound_for(HOUR)), State::Queued);
        let broken = vec![(0, Ok(None)), (MINUTE, Err(Error::Supplier(String::new()))), (HOUR, Ok(None))];
        assert_eq!(after(unknown(), true, broken), State::Unknown);
    }

    #[test]
    fn without_every_condition_the_owner_decides() {
        assert_eq!(after(unknown(), false, unfound_for(HOUR)), State::Undecided);
        let changes: [fn(&mut Purchase); 3] =
            [|it| it.sending.ended = false, |it| it.sending.resent = true, |it| it.doubted = true];
        for change in changes {
            let mut purchase = unknown();
            change(&mut purchase);
            assert_eq!(after(purchase, true, unfound_for(HOUR)), State::Undecided);
        }
    }

    #[test]
    fn it_is_adopted_only_with_our_lines() {
        let with = |sku: &str| {
            vec![(0, Ok(Some(Found { shipped: Some([(sku.into(), 0)].into()), ..Found::default() })))]
        };
        assert_eq!(after(unknown(), false, with("A")), State::Placed);
        assert_eq!(after(unknown(), false, with("B")), State::Undecided);
    }
}
