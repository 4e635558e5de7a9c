//! What the owner can do with a purchase order.

use serde::Deserialize;

use super::{
    Desk, Site,
    case::{self, Case, Dealer},
    clearance::Clearance,
    gate::{self, is_approvable},
    invoices, outcome, paused,
    purchase::{Line, Purchase, Source},
    review::{INVOICE, UNCONFIRMED, review},
    shortfall,
    state::State,
};
use crate::{
    catalog::accounts::Vault,
    db::Db,
    model::{Error, Lane, Parcel, Result, UnixTime},
};

#[derive(Debug, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Approve {},
    /// Sends it again under the same number; or, where no supplier could fill it, asks them all again.
    Retry {},
    MarkPlaced {
        reference: Option<String>,
    },
    Reroute {
        supplier: Option<String>,
    },
    Cancel {},
    /// Without a SKU and a quantity, all that is outstanding.
    Receive {
        sku: Option<String>,
        quantity: Option<u32>,
        #[serde(default)]
        serials: Vec<String>,
    },
    Ship {
        tracking: String,
        carrier: Option<String>,
    },
    Collected {},
    /// The owner has dealt with what they were told.
    Dismiss {},
}

/// The names of the actions that make sense now.
pub fn allowed(purchase: &Purchase) -> Vec<&'static str> {
    let state = purchase.state;
    let (is_unsent, is_undecided) = (state.is_unsent(), state == State::Undecided);
    let has_supplier = purchase.supplier().is_some();
    let is_unshipped = purchase.parcels.is_empty() && !shortfall::is_unnamed(purchase);
    let is_stalled =
        state == State::Placed && purchase.concern.is_some() && (is_unshipped || !purchase.short.is_empty());
    let is_on_shelf = state == State::InStore && purchase.source == Source::Shelf;
    let is_inbound = state == State::Placed && purchase.lane == Lane::Store;
    let is_failing = state == State::Queued && purchase.sending.failures > 0;
    let actions = [
        ("approve", is_approvable(purchase)),
        ("retry", is_undecided || (is_unsent && !has_supplier) || is_failing),
        ("mark_placed", is_unsent || is_undecided || state == State::Unknown),
        ("reroute", is_unsent || is_undecided || is_stalled || is_on_shelf || state == State::Cancelled),
        ("cancel", is_unsent),
        ("receive", is_inbound || state == State::InStore),
        ("ship", state == State::InStore || (state == State::Placed && !is_inbound)),
        ("collected", state == State::InStore),
        ("dismiss", purchase.needs_owner() && !is_unsent && !is_undecided),
    ];
    actions.into_iter().filter(|(_, is_allowed)| *is_allowed).map(|(name, _)| name).collect()
}

/// Returns the id of the order that the purchase order belongs to.
pub async fn act(db: &mut Db, vault: &Vault, site: &Site, number: &str, action: Action) -> Result<u64> {
    let mut desk = Desk::open(db, vault, site).await?.ok_or_else(paused)?;
    let number = &number.to_uppercase();
    let shown =
        Purchase::load(db, "number = ?", &[number]).await?.pop().ok_or_else(|| case::unknown(number))?;
    // The owner decided on what they were last shown. If a fresh look finds more, they must see that first.
    desk.change(db, shown.order_id, async |_, _| Ok(())).await?;
    db.transaction(async |db| {
        let mut case = Case::lock(db, &desk, shown.order_id).await?;
        review(db, &mut desk, &mut case).await?;
        let current = case.purchase(number)?;
        let name: &str = (&action).into();
        if !allowed(current).contains(&name) {
            let (state, others) = (current.state.name(), allowed(current).join(", "));
            let others = if others.is_empty() {
                "nothing more is to be done with it".into()
            } else {
                format!("it allows {others}")
            };
            let why = current.concern.as_ref().map(|it| format!(". {}", it.text)).unwrap_or_default();
            return Err(Error::Input(format!(
                "{number} is {state}, so {name} is not possible; {others}{why}"
            )));
        }
        let is_worse = (current.doubted && !shown.doubted)
            || (current.refund_seen && !shown.refund_seen)
            || current.holds.iter().any(|hold| !shown.holds.contains(hold))
            || current.cost() > shown.cost();
        if matches!(action, Action::Approve {} | Action::Retry {} | Action::Reroute { .. }) && is_worse {
            return Err(Error::Input(format!("{number} has just changed; look at it again first")));
        }
        check_may_leave(db, &mut case, number, &action).await?;
        apply(&mut case, number, action)?;
        review(db, &mut desk, &mut case).await?;
        case.save(db).await.map(|()| shown.order_id)
    })
    .await
}

fn apply(case: &mut Case, number: &str, action: Action) -> Result<()> {
    let now = case.now();
    let has_dealer = matches!(case::dealer(&case.order), Some(Dealer::Licensed(_)));
    if let Action::Reroute { supplier: Some(name) } = &action {
        case.policy
            .account_named(name)
            .ok_or_else(|| Error::Input(format!("there is no supplier called \"{name}\"")))?;
        case.chosen_supplier = Some(name.clone());
    }
    let purchase = case.purchase(number)?;
    match action {
        Action::Retry {} if purchase.source == Source::Nobody => {
            purchase.close(State::Dropped, now, "you asked for the suppliers to be tried again.");
            for line in case.purchases.iter_mut().flat_map(|purchase| &mut purchase.lines) {
                line.declined = false;
            }
        }
        Action::Approve {} => {
            purchase.released.clone_from(&purchase.holds);
            if purchase.state == State::InStore {
                purchase.log(now, "you released it.");
            } else {
                release(purchase, now, "you approved it.");
            }
        }
        Action::Retry {} => release(purchase, now, "you asked for it to be sent again."),
        Action::MarkPlaced { reference } => {
            purchase.reference = reference.unwrap_or_default();
            outcome::placed(purchase, now, "you marked it placed.".into());
        }
        Action::Reroute { .. } if purchase.state == State::Placed && purchase.is_partly_short() => {
            purchase.problem = "You rerouted it from its last supplier.".into();
            shortfall::take_off(purchase, now, |line, units| {
                line.declined |= units > 0;
                units
            });
        }
        Action::Reroute { .. } => {
            let was_cancelled = purchase.state == State::Cancelled;
            for line in &mut purchase.lines {
                line.declined = !was_cancelled;
            }
            purchase.problem = "You rerouted it from its last supplier.".into();
            purchase.close(State::Dropped, now, "you rerouted it.");
        }
        Action::Cancel {} => {
            purchase.close(State::Cancelled, now, "you cancelled it. Its goods will not be ordered.");
        }
        Action::Receive { sku, quantity, serials } => {
            receive(purchase, sku.as_deref(), quantity, serials, now)?;
        }
        Action::Ship { .. } if purchase.is_regulated() && !has_dealer => {
            return Err(Error::Input(
                "it needs a licensed dealer, or may, and the order has none to ship it to".into(),
            ));
        }
        Action::Ship { tracking, .. } if tracking.trim().is_empty() => {
            return Err(Error::Input("tracking: it is blank".into()));
        }
        Action::Ship { tracking, carrier } => {
            let serials = purchase.lines.iter().flat_map(|line| line.serials.clone()).collect();
            purchase.outbound = Some(Parcel {
                tracking: tracking.trim().into(),
                carrier: carrier.unwrap_or_default(),
                serials,
            });
            purchase.close(State::Done, now, "you marked it shipped.");
        }
        Action::Collected {} => purchase.close(State::Done, now, "the buyer collected it."),
        Action::Dismiss {}
            if purchase.concern.as_ref().is_some_and(|concern| concern.kind == UNCONFIRMED) =>
        {
            purchase.close(State::Done, now, "you confirmed that it has all been seen to.");
        }
        Action::Dismiss {} if purchase.concern.as_ref().is_some_and(|concern| concern.kind == INVOICE) => {
            purchase.dismissed_differences = invoices::differences(purchase);
            purchase.log(now, "you accepted its invoices as they are.");
        }
        Action::Dismiss {} => purchase.concern.iter_mut().for_each(|concern| concern.dismissed = true),
    }
    Ok(())
}

/// Goods leave the owner's store under the same rules as a supplier's.
async fn check_may_leave(db: &mut Db, case: &mut Case, number: &str, action: &Action) -> Result<()> {
    let mut purchase = case.purchase(number)?.clone();
    let obstacle = match action {
        _ if purchase.state != State::InStore => None,
        // It was judged only as something to be collected.
        Action::Ship { .. } if case.order.pickup => {
            case.order.pickup = false;
            case.clearance = Clearance::load(db, case).await?;
            let obstacle = gate::out_of_store(case, &mut purchase).map(|(kind, text)| {
                (kind, format!("{text} The order is for pickup; to ship it, change its shipping method."))
            });
            case.order.pickup = true;
            obstacle
        }
        Action::Ship { .. } => gate::out_of_store(case, &mut purchase),
        // A buyer who comes to the store after all needs no other dealer's licence.
        Action::Collected {} => {
            gate::out_of_store(case, &mut purchase).filter(|(kind, _)| *kind != gate::NO_COPY)
        }
        _ => None,
    };
    obstacle.map_or(Ok(()), |(_, text)| Err(Error::Input(text)))
}

/// Whether a regulated line is, or may be, past recall. One that is bound for the owner's store is not.
pub async fn is_dealer_settled(db: &mut Db, order_id: u64) -> Result<bool> {
    let is_gone = |purchase: &Purchase| {
        let may_be_sent = purchase.state.is_bought() || purchase.state.is_in_doubt();
        purchase.state == State::Done || (purchase.lane == Lane::Dealer && may_be_sent)
    };
    let purchases = Purchase::load(db, "order_id = ?", &[&order_id]).await?;
    Ok(purchases.iter().any(|purchase| purchase.is_regulated() && is_gone(purchase)))
}

pub(super) fn release(purchase: &mut Purchase, now: UnixTime, event: &str) {
    (purchase.state, purchase.approved, purchase.doubted) = (State::Queued, Some(purchase.cost()), false);
    purchase.sending.not_before = 0;
    purchase.log(now, event);
}

fn receive(
    purchase: &mut Purchase,
    sku: Option<&str>,
    quantity: Option<u32>,
    serials: Vec<String>,
    now: UnixTime,
) -> Result<()> {
    let is_named = |line: &&mut Line| {
        line.units > 0
            && sku.is_none_or(|sku| line.sku.eq_ignore_ascii_case(sku) || line.product_id.to_string() == sku)
    };
    let mut lines: Vec<_> = purchase.lines.iter_mut().filter(is_named).collect();
    let outstanding: u32 = lines.iter().map(|line| line.units.saturating_sub(line.received)).sum();
    // Each serial number is one unit.
    let counted = (!serials.is_empty()).then(|| u32::try_from(serials.len()).unwrap_or(u32::MAX));
    let units = quantity.or(counted).unwrap_or(outstanding);
    let is_one_item = lines.iter().all(|line| lines.first().is_some_and(|first| first.item == line.item));
    let fault = match counted {
        _ if lines.is_empty() => Some("it has no line with that SKU".into()),
        _ if !is_one_item && (quantity.is_some() || counted.is_some()) => {
            Some("it has several items; name the SKU".into())
        }
        _ if units == 0 || units > outstanding => {
            Some(format!("{outstanding} units are still to be received"))
        }
        Some(count) if count != units => Some(format!("there are {count} serial numbers for {units} units")),
        _ => None,
    };
    if let Some(fault) = fault {
        return Err(Error::Input(format!("nothing was received: {fault}")));
    }
    let listed =
        if serials.is_empty() { String::new() } else { format!(" Serial numbers: {}.", serials.join(", ")) };
    let (mut left, mut serials) = (units, serials.into_iter());
    for line in &mut lines {
        let here = left.min(line.units.saturating_sub(line.received));
        (line.received, left) = (line.received + here, left - here);
        line.serials.extend(serials.by_ref().take(here as usize));
    }
    purchase.log(now, format!("units received: {units}.{listed}"));
    if purchase.lines.iter().all(|line| line.received >= line.units) {
        (purchase.state, purchase.due_at) = (State::InStore, None);
    }
    Ok(())
}
