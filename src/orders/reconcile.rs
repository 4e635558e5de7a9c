//! What a supplier's lookup means for a purchase order: its fate if that was unknown, and then its tracking.

use super::{outcome, purchase::Purchase, state::State};
use crate::{
    catalog::accounts::Account,
    model::{
        Lane, Result, Seconds, UnixTime,
        time::{DAY, HOUR, MINUTE},
    },
    suppliers::Found,
};

/// No supplier is asked about an order that is older.
const TRACKING_ENDS: Seconds = 60 * DAY;

/// When to ask next. An unknown outcome is asked after at once, then after 1, 2, 4… minutes up to 10;
/// the rest hourly.
pub fn next_lookup(purchase: &Purchase, now: UnixTime) -> Option<UnixTime> {
    if purchase.state == State::Unknown {
        return Some(now + (now - purchase.unknown_since).clamp(MINUTE, 10 * MINUTE));
    }
    (now - purchase.placed_at.unwrap_or(purchase.unknown_since) < TRACKING_ENDS).then_some(now + HOUR)
}

/// `is_proven` says that this login's lookup has found an order of ours before.
pub fn looked_up(
    purchase: &mut Purchase,
    account: &Account,
    answer: Result<Option<Found>>,
    is_proven: bool,
    now: UnixTime,
) {
    let wait = account.terms.lookup_wait.map(|minutes| Seconds::from(minutes.get()) * MINUTE);
    let wait = wait.or(account.kind.ordering.lookup_wait).unwrap_or_default();
    match answer {
        Ok(Some(found)) => found_it(purchase, found, now),
        _ if purchase.state != State::Unknown => {}
        // The gate asks the owner.
        _ if purchase.is_precaution => (purchase.state, purchase.is_precaution) = (State::Waiting, false),
        Ok(None) => not_found(purchase, wait, is_proven && account.terms.resend, now),
        // A failed lookup proves nothing, and breaks the run of those that found nothing.
        Err(error) => {
            purchase.sending.unfound_since = None;
            if now - purchase.unknown_since > 2 * wait {
                give_up(purchase, &format!("looking it up keeps failing ({error})"), now);
            }
        }
    }
}

fn found_it(purchase: &mut Purchase, found: Found, now: UnixTime) {
    let ours = purchase.units_by_sku();
    let shipped = |sku: &String| found.shipped.as_ref()?.get(&sku.to_uppercase()).copied();
    if purchase.state.is_in_doubt() || purchase.state.is_unsent() {
        if !ours.keys().all(|sku| shipped(sku).is_some()) {
            let theirs: Vec<&str> =
                found.shipped.iter().flat_map(|lines| lines.keys()).map(String::as_str).collect();
            (purchase.state, purchase.problem) = (
                State::Undecided,
                format!("they have this number, but with other lines ({})", theirs.join(", ")),
            );
            return;
        }
        let event = format!("the supplier's lookup shows it, as their order {}.", found.reference);
        outcome::placed(purchase, now, event);
        purchase.unconfirmed = ours.values().any(|units| *units > 1);
    }
    if purchase.state != State::Placed {
        return;
    }
    let has_shipped = ours.iter().all(|(sku, units)| shipped(sku) >= Some(*units));
    // A merged order also lists goods that are not this purchase order's.
    for (_, parcel) in
        found.parcels.into_iter().filter(|(sku, _)| ours.keys().any(|ours| ours.eq_ignore_ascii_case(sku)))
    {
        purchase.add_parcel(parcel);
    }
    (purchase.found, purchase.reference, purchase.supplier_hold) = (true, found.reference, found.hold);
    if has_shipped {
        all_shipped(purchase, now);
    }
}

pub fn all_shipped(purchase: &mut Purchase, now: UnixTime) {
    purchase.supplier_hold = None;
    if purchase.lane != Lane::Store && purchase.state == State::Placed {
        purchase.close(State::Done, now, "it has all shipped.");
    }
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
    purchase.problem = format!("{}, and {reason}", purchase.problem);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::fixtures::{NOW, policy},
        model::Error,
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
            looked_up(&mut purchase, &policy().accounts[0], answer, is_proven, NOW + later);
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
