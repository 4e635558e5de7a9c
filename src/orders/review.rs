//! Brings every purchase order of an order up to date with the order, the clock and the owner's settings.
//!
//! It follows every change to a case, and repeating it changes nothing.

use super::{
    Desk,
    case::Case,
    clearance::Clearance,
    gate::{self, Gate, gate},
    invoices, outcome,
    purchase::{Concern, Purchase, Source},
    reconcile,
    route::{self, route},
    shortfall, spare,
    state::State,
};
use crate::{
    catalog::accounts::{Account, OrderingMode},
    db::Db,
    model::{
        Lane, OrderStatus, Result, Seconds,
        time::{DAY, HOUR},
    },
};

/// Suppliers' networks fail now and then; the owner hears of it after this many tries.
const FAILURES_BEFORE_ALERT: u32 = 4;

pub const UNCONFIRMED: &str = "unconfirmed";

pub const INVOICE: &str = "invoice";

pub const SURPLUS: &str = "refunded";

const OVERDUE: Seconds = 7 * DAY;

pub async fn review(db: &mut Db, desk: &mut Desk<'_>, case: &mut Case) -> Result<()> {
    // Before routing, so that a purchase order in doubt is not dropped as if it were certainly unsent.
    desk.silence.cast_doubt(case, true);
    case.clearance = Clearance::load(db, case).await?;
    let known = case.purchases.len();
    spare::carry_over(db, case).await?;
    route(db, case).await?;
    if case.purchases.len() > known {
        desk.silence.cast_doubt(case, false);
    }
    for index in 0..case.purchases.len() {
        let Some(mut purchase) = case.purchases.get(index).cloned() else { break };
        let concern = advance(desk, case, &mut purchase);
        let known = purchase.concern.take();
        purchase.concern = concern.map(|(kind, text)| {
            let dismissed = known.is_some_and(|known| known.dismissed && known.kind == kind);
            Concern { kind: kind.into(), text, dismissed }
        });
        if let Some(slot) = case.purchases.get_mut(index) {
            *slot = purchase;
        }
    }
    Ok(())
}

/// Returns why the purchase order needs the owner, if it does.
fn advance(desk: &mut Desk, case: &Case, purchase: &mut Purchase) -> Option<(&'static str, String)> {
    let now = case.now();
    let account = purchase.account(&case.policy);
    if case.order.status == OrderStatus::Completed {
        let is_by_hand = account.is_some_and(|account| account.terms.ordering == OrderingMode::Off);
        if matches!(purchase.state, State::Placed | State::InStore) && purchase.lane == Lane::Store {
            purchase.close(State::Done, now, "closed, because the order is complete.");
        } else if purchase.state.is_unsent() && is_by_hand {
            purchase.close(State::Cancelled, now, "closed, because you completed the order.");
        }
    }
    if purchase.state == State::InStore && purchase.restocks.is_some() {
        purchase.close(State::Done, now, "it has all arrived.");
    }
    if purchase.state == State::Sending && purchase.due_at <= Some(now) {
        outcome::unknown(purchase, account, now, "the process that was sending it stopped", false);
    }
    if purchase.doubled && !purchase.state.is_unsent() {
        let name = purchase.supplier().unwrap_or_default();
        return Some((
            "doubled",
            format!(
                "{name} accepted it after it had been given up on, so it may be ordered twice. Call them."
            ),
        ));
    }
    let mut differences = invoices::differences(purchase);
    differences.retain(|difference| !purchase.dismissed_differences.contains(difference));
    if !differences.is_empty() && purchase.state.is_bought() {
        return Some((INVOICE, format!("The supplier's invoice differs from it. {}", differences.join(" "))));
    }
    match purchase.state {
        State::Unknown if !purchase.is_precaution => long_wait(purchase, account?),
        State::Waiting | State::Queued => wait_or_queue(desk, case, purchase),
        State::Undecided => Some(("undecided", undecided(purchase))),
        State::InStore => gate::out_of_store(case, purchase),
        State::Placed | State::Done => after_purchase(case, purchase),
        State::Sending | State::Unknown | State::Refused | State::Dropped | State::Cancelled => None,
    }
}

fn wait_or_queue(desk: &mut Desk, case: &Case, purchase: &mut Purchase) -> Option<(&'static str, String)> {
    if case.order.has_loose_refund && !purchase.refund_seen {
        (purchase.refund_seen, purchase.approved) = (true, None);
    }
    // Settings and costs can change without the order changing.
    let later = case.now() + HOUR / 4;
    let (state, due_at, concern) = match gate(desk, case, purchase) {
        Gate::OpensAt(time) => {
            let is_stuck = purchase.sending.failures >= FAILURES_BEFORE_ALERT;
            let text =
                || format!("It has not reached the supplier: {}. It is still being tried.", purchase.problem);
            (State::Queued, time, is_stuck.then(|| ("undelivered", text())))
        }
        Gate::Unpaid => (State::Waiting, later, None),
        Gate::Closed { kind, text } => (State::Waiting, later, Some((kind, text))),
    };
    (purchase.state, purchase.due_at) = (state, Some(due_at));
    concern
}

/// A wait of an hour or less passes before the owner could do anything about it.
fn long_wait(purchase: &Purchase, account: &Account) -> Option<(&'static str, String)> {
    let wait = reconcile::waiting_time(account);
    let text = format!(
        "It may or may not have reached {}: {}. It is being looked up, for up to {} hours. To settle it sooner, ask \
         them for this number, and mark it placed if they have it.",
        account.name,
        purchase.problem,
        (wait + HOUR - 1) / HOUR
    );
    (wait.max(account.kind.ordering.lookup_wait?) > HOUR).then_some(("unknown", text))
}

fn undecided(purchase: &Purchase) -> String {
    format!(
        "It may or may not have reached {}: {}. Ask them for this number. If they have it, mark it placed; only if \
         they do not, retry it or reroute it.",
        purchase.supplier().unwrap_or_default(),
        purchase.problem
    )
}

/// No supplier can cancel or change an order by API, so each of these ends in a telephone call.
fn after_purchase(case: &Case, purchase: &Purchase) -> Option<(&'static str, String)> {
    let name = purchase.supplier().unwrap_or("the supplier");
    let is_surplus = |line_id| case.units(line_id, |it| it.state.is_bought()) > case.wanted(line_id);
    if purchase.state != State::Placed || purchase.source == Source::Shelf {
        return None;
    }
    let is_for_store =
        case.order.part_pickup || purchase.lines.iter().any(|it| route::lane(&case.order, it) == Lane::Store);
    if let Some(concern) = shortfall::concern(purchase) {
        Some(concern)
    } else if purchase.lines.iter().any(|line| line.units > 0 && is_surplus(line.line_id)) {
        Some((
            SURPLUS,
            format!(
                "The order was refunded, cancelled or edited after this was placed. Call {name} to cancel it."
            ),
        ))
    } else if purchase.lane != Lane::Store
        && !["", &outcome::destination(&case.order, purchase.lane)]
            .contains(&purchase.sending.destination.as_str())
    {
        Some((
            "moved",
            format!(
                "The order's address or dealer changed after this was placed. Call {name} to correct it."
            ),
        ))
    } else if purchase.lane != Lane::Store && is_for_store {
        let text = format!(
            "The order changed after this was placed, and is now for pickup or must come through your store, but \
             {name} is shipping it directly. Call {name} to correct it."
        );
        Some(("diverted", text))
    } else if purchase.unconfirmed && purchase.lane != Lane::Store && !purchase.parcels.is_empty() {
        let text = format!(
            "It has begun to ship, but {name}'s reply was lost, and they may not have taken every unit. Ask them. \
             When all has shipped, or you have seen to the rest, dismiss this."
        );
        Some((UNCONFIRMED, text))
    } else if purchase.is_unseen {
        Some((
            "unseen",
            format!("{name} acknowledged it, but their order status does not show it. Call them."),
        ))
    } else if let Some(hold) = &purchase.supplier_hold {
        Some(("held", format!("{name} has the order, but is holding it: {hold}. Call them.")))
    } else {
        let is_overdue = case.order.status == OrderStatus::Paid
            && purchase.placed_at.is_some_and(|placed| case.now() - placed > OVERDUE);
        is_overdue.then(|| {
            (
                "overdue",
                format!("It was placed over a week ago, and has not all arrived or shipped. Call {name}."),
            )
        })
    }
}
