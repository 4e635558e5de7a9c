//! How a purchase order moves when an attempt to send it ends. The clock is passed in.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::{purchase::Purchase, state::State};
use crate::{
    catalog::accounts::Account,
    model::{
        Error, Lane, Order, Result, UnixTime,
        time::{HOUR, MINUTE},
    },
    suppliers::Placement,
};

/// `attempt` is the purchase order's count of attempts when this one began.
pub fn ended(
    purchase: &mut Purchase,
    account: Option<&Account>,
    attempt: u32,
    result: Result<Placement>,
    now: UnixTime,
) {
    // A worker that froze can come back after the owner has dealt with the purchase order.
    let is_current = attempt == purchase.sending.attempts;
    match result {
        Ok(Placement::Accepted { reference, filled, hold })
            if is_current && (purchase.state.is_in_doubt() || purchase.state.is_unsent()) =>
        {
            (purchase.reference, purchase.supplier_hold) = (reference, hold);
            accepted(purchase, &filled, now);
        }
        Ok(Placement::Accepted { .. }) => purchase.doubled |= !(is_current && purchase.state.is_bought()),
        _ if !is_current || !purchase.state.is_in_doubt() => {}
        Ok(Placement::Refused(reason)) => refused(purchase, &reason, now),
        Ok(Placement::Duplicate) => {
            unknown(purchase, account, now, "the supplier says that it already has this number", false);
        }
        Err(error) if error.means_not_delivered() => not_delivered(purchase, &error, now),
        Err(error) => unknown(purchase, account, now, &error.to_string(), true),
    }
}

/// A shortfall is taken off the purchase order, and so is routed again.
fn accepted(purchase: &mut Purchase, filled: &BTreeMap<String, u32>, now: UnixTime) {
    if filled.values().all(|units| *units == 0) {
        return refused(purchase, "none of it is in stock", now);
    }
    let (mut left, asked) = (filled.clone(), purchase.contents());
    for line in &mut purchase.lines {
        let left = left.entry(line.sku.clone()).or_default();
        let units = line.units.min(*left);
        (line.declined, line.units, *left) = (units < line.units, units, *left - units);
    }
    let name = purchase.supplier().unwrap_or_default().to_owned();
    let mut event = format!("{name} accepted {} as their order {}.", purchase.contents(), purchase.reference);
    if purchase.contents() != asked {
        purchase.problem = format!("{name} filled only {} of {asked}.", purchase.contents());
        event = format!("{event} We had asked for {asked}.");
    }
    placed(purchase, now, event);
}

pub fn placed(purchase: &mut Purchase, now: UnixTime, event: String) {
    (purchase.state, purchase.placed_at, purchase.due_at) = (State::Placed, Some(now), Some(now + HOUR));
    (purchase.doubted, purchase.is_precaution) = (false, false);
    purchase.log(now, event);
}

fn refused(purchase: &mut Purchase, reason: &str, now: UnixTime) {
    for line in &mut purchase.lines {
        line.declined = true;
    }
    purchase.problem = format!("{} refused it: {reason}.", purchase.supplier().unwrap_or_default());
    purchase.close(State::Refused, now, purchase.problem.clone());
}

/// Waits 1, 2, 4… minutes up to 30, each shortened by up to a quarter so that a backlog does not return at once.
/// A refused login starts at 16 minutes, because repeating it can lock the account.
pub fn not_delivered(purchase: &mut Purchase, error: &Error, now: UnixTime) {
    let sending = &mut purchase.sending;
    sending.failures = sending.failures.max(if matches!(error, Error::Login(_)) { 4 } else { 0 });
    let wait = (MINUTE << sending.failures.min(5)).min(30 * MINUTE);
    let jitter =
        xxh3_64(format!("{}{}", purchase.number, sending.failures).as_bytes()) % (wait / 4).unsigned_abs();
    let asked = if let Error::Throttled { retry_after } = error { *retry_after } else { 0 };
    sending.not_before = now + wait.saturating_sub_unsigned(jitter).max(asked);
    sending.failures = sending.failures.saturating_add(1);
    (purchase.state, purchase.problem) = (State::Queued, error.to_string());
}

pub fn unknown(
    purchase: &mut Purchase,
    account: Option<&Account>,
    now: UnixTime,
    cause: &str,
    has_ended: bool,
) {
    let can_ask = account.is_some_and(|account| account.kind.ordering.lookup_wait.is_some());
    (purchase.state, purchase.due_at) =
        if can_ask { (State::Unknown, Some(now)) } else { (State::Undecided, None) };
    (purchase.sending.ended, purchase.sending.unfound_since, purchase.sending.failures) =
        (has_ended, None, 0);
    (purchase.unknown_since, purchase.problem) = (now, cause.into());
    purchase.log(
        now,
        format!(
            "it is not known whether the supplier has it ({cause}). It will not be sent again on a guess."
        ),
    );
}

pub fn destination(order: &Order, lane: Lane) -> String {
    let address = &order.address;
    let parts = [
        &address.name,
        &address.company,
        &address.line1,
        &address.line2,
        &address.city,
        &address.state,
        &address.zip,
        if lane == Lane::Dealer { &order.dealer } else { &String::new() },
    ];
    format!("{:016x}", xxh3_64(parts.map(String::as_str).join("\n").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::fixtures::{NOW, policy},
        orders::purchase::{Line, Sending, Source},
    };

    fn after(state: State, attempt: u32, result: Result<Placement>) -> Purchase {
        let line = |line_id| Line { line_id, sku: "A".into(), units: 2, ..Line::default() };
        let sending = Sending { attempts: 1, ..Sending::default() };
        let mut purchase = Purchase {
            source: Source::Supplier("a".into()),
            state,
            lines: vec![line(1), line(2)],
            sending,
            ..Purchase::default()
        };
        ended(&mut purchase, policy().accounts.first(), attempt, result, NOW);
        purchase
    }

    #[expect(clippy::unnecessary_wraps, reason = "an attempt's result")]
    fn filled(units: u32) -> Result<Placement> {
        Ok(Placement::Accepted { reference: "9".into(), filled: [("A".into(), units)].into(), hold: None })
    }

    #[test]
    fn only_a_failure_that_proves_nothing_was_done_is_tried_again() {
        let state = |error| after(State::Sending, 1, Err(error)).state;
        assert_eq!(state(Error::Unreachable(String::new())), State::Queued);
        assert_eq!(state(Error::Login(String::new())), State::Queued);
        assert_eq!(state(Error::Throttled { retry_after: 1 }), State::Queued);
        assert_eq!(state(Error::Supplier(String::new())), State::Unknown);
        assert_eq!(state(Error::Internal(String::new())), State::Unknown);
    }

    #[test]
    fn a_partial_fill_is_shared_out_in_line_order() {
        let lines: Vec<_> = after(State::Sending, 1, filled(3))
            .lines
            .iter()
            .map(|line| (line.units, line.declined))
            .collect();
        assert_eq!(lines, [(2, false), (1, true)]);
        assert_eq!(after(State::Sending, 1, filled(0)).state, State::Refused);
    }

    #[test]
    fn a_late_acceptance_is_taken_or_else_reported() {
        assert_eq!(after(State::Undecided, 1, filled(4)).state, State::Placed);
        assert!(!after(State::Placed, 1, filled(4)).doubled);
        assert!(after(State::Dropped, 1, filled(4)).doubled);
        assert!(after(State::Placed, 0, filled(4)).doubled);
    }

    #[test]
    fn a_late_failure_does_not_undo_what_is_known() {
        assert_eq!(after(State::Placed, 1, Err(Error::Unreachable(String::new()))).state, State::Placed);
        assert_eq!(after(State::Sending, 0, Ok(Placement::Refused(String::new()))).state, State::Sending);
    }
}
