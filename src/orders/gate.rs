//! What stands between an unsent purchase order and its supplier.

use super::{
    Desk,
    case::{Case, Dealer, consignment, dealer},
    clearance::Obstacles,
    purchase::{Line, Purchase},
    spare::already_ordered,
    state::State,
};
use crate::{
    catalog::{
        accounts::{Account, OrderingMode},
        pricing,
    },
    model::{OrderStatus, Result, Seconds, UnixTime, time::MINUTE},
};

pub enum Gate {
    OpensAt(UnixTime),
    /// For payment, which is nothing for the owner to act on.
    Unpaid,
    Closed {
        kind: &'static str,
        text: String,
    },
}

pub fn gate(desk: &mut Desk, case: &Case, purchase: &mut Purchase) -> Gate {
    let closed = |kind, text| Gate::Closed { kind, text };
    if case.order.status == OrderStatus::Unpaid {
        return Gate::Unpaid;
    }
    if let Some((kind, text)) = bar(case, purchase) {
        return closed(kind, text);
    }
    let purchase = &*purchase;
    let Some(name) = purchase.supplier() else {
        let text = format!(
            "No supplier can fill it. {} Retry it, reroute it, mark it placed or refund it.",
            purchase.problem
        );
        return closed("no_source", text.replace("  ", " "));
    };
    let Some(account) = case.policy.account_named(name).filter(|account| account.terms.enabled) else {
        return closed(
            "no_supplier",
            format!("The supplier {name} is switched off or removed. Reroute it, or mark it placed."),
        );
    };
    if account.terms.ordering == OrderingMode::Off {
        let warnings =
            purchase.doubted.then(|| DOUBT.to_owned()).into_iter().chain(purchase.unreleased_holds());
        let warning: String = warnings.map(|text| text + " ").collect();
        return closed(
            "ordering_off",
            format!("{warning}Ordering is off for {name}. Place it yourself, then mark it placed."),
        );
    }
    if let Some(fault) = under_minimum(purchase) {
        return closed(
            "minimum",
            format!("{name} {fault}. Reroute it, cancel it, or buy more and mark it placed."),
        );
    }
    if let Err(fault) = check(desk, case, account, purchase) {
        return closed("unsendable", format!("It cannot be sent to {name}: {fault}."));
    }
    if let Some((kind, text)) = needs_approval(case, account, purchase) {
        return closed(kind, text);
    }
    // The wait is for the buyer's second thoughts, so it runs from the order's first purchase order.
    let first = case.purchases.first().map_or(purchase.created_at, |first| first.created_at);
    let delay =
        if purchase.approved.is_some() { 0 } else { Seconds::from(account.terms.order_delay) * MINUTE };
    let time = (first + delay).max(purchase.sending.not_before);
    Gate::OpensAt((account.kind.ordering.closed_until)(time.max(case.now())).unwrap_or(time))
}

/// What keeps goods that are in the owner's store from leaving it.
pub fn out_of_store(case: &Case, purchase: &mut Purchase) -> Option<(&'static str, String)> {
    if let Some(bar) = bar(case, purchase) {
        return Some(bar);
    }
    if let Some(holds) = purchase.unreleased_holds() {
        return Some((HELD, format!("{holds} Approve it once you have seen to that.")));
    }
    let Some(Dealer::Licensed(licence)) = dealer(&case.order) else { return None };
    let text = format!("Do not ship it until you have a copy of licence {licence}, and have recorded that.");
    (purchase.is_regulated() && !case.order.pickup && !case.clearance.has_licence_copy())
        .then_some((NO_COPY, text))
}

/// What no approval can remove. It also brings the purchase order's holds up to date.
fn bar(case: &Case, purchase: &mut Purchase) -> Option<(&'static str, String)> {
    let Obstacles { bars, holds } = case.clearance.obstacles(case, purchase);
    purchase.holds = holds;
    if purchase.is_regulated() && !case.order.pickup && dealer(&case.order).is_none() {
        let text = "It needs a licensed dealer, or may, and the order has none. Record the dealer.";
        return Some(("no_dealer", text.into()));
    }
    let text =
        format!("It may not be sent. {} Correct the order or your rules, or refund it.", bars.join(" "));
    (!bars.is_empty()).then_some(("barred", text))
}

/// Approval also accepts a loss, a hold and a doubt, so it cannot be given while another obstacle hides those.
pub fn is_approvable(purchase: &Purchase) -> bool {
    let asks = |kind: &str| {
        matches!(kind, HELD | "doubted" | "twice" | "loss" | "completed" | "refund" | "approval")
    };
    purchase.state == State::Queued
        || (matches!(purchase.state, State::Waiting | State::InStore)
            && purchase.concern.as_ref().is_some_and(|concern| asks(&concern.kind)))
}

pub const NO_COPY: &str = "no_copy";
const HELD: &str = "held_by_rule";

const LOOSE_REFUND: &str = "The order has a refund that names no item.";

const DOUBT: &str = "Dispatch was not running for a time, or this database is a restored or moved copy, so these \
                     goods may have been ordered already. Check with your suppliers.";

fn check(desk: &mut Desk, case: &Case, account: &Account, purchase: &Purchase) -> Result<()> {
    let site = desk.site;
    let orders = desk.channel(account)?.connector.orders();
    orders.login(purchase.lane)?;
    orders.check(&consignment(site, &case.order, purchase)?)
}

fn under_minimum(purchase: &Purchase) -> Option<String> {
    let units = purchase.units_by_sku();
    purchase.lines.iter().find_map(|line| {
        let (units, minimum) = (*units.get(&line.sku)?, line.part.as_ref()?.breaks.minimum());
        (units < minimum)
            .then(|| format!("sells no fewer than {minimum} of {}, and this is for {units}", line.sku))
    })
}

fn added_late(purchase: &Purchase) -> Option<String> {
    let Line { sku, .. } = purchase.lines.iter().find(|line| line.was_added && line.units > 0)?;
    Some(format!(
        "{sku} was added to an order that is older than its listing. If you have it already, cancel this."
    ))
}

fn needs_approval(case: &Case, account: &Account, purchase: &Purchase) -> Option<(&'static str, String)> {
    let (cost, name) = (purchase.cost(), &account.name);
    let price = |line_id| {
        case.order.lines.iter().find(|line| line.id == line_id).map(|line| line.price).unwrap_or_default()
    };
    // Each line must pay for itself: one that loses money must not hide behind one that does not.
    let is_unprofitable = |line: &&Line| {
        line.units > 0
            && price(line.line_id).times(line.units)
                < pricing::netting(line.cost.times(line.units), &case.policy.settings)
    };
    let must_pay = purchase.approved < Some(cost) && purchase.restocks.is_none();
    let loss = purchase.lines.iter().find(is_unprofitable).filter(|_| must_pay).map(|line| {
        let paid = price(line.line_id);
        format!(
            "{} would be bought at a loss: {name} wants ${}, and the buyer paid ${paid} before the card fee.",
            line.sku, line.cost
        )
    });
    // One approval answers them all, so all are shown.
    let twice = already_ordered(case, purchase)
        .or_else(|| added_late(purchase))
        .filter(|_| purchase.approved.is_none());
    let holds = purchase.unreleased_holds();
    let also = |texts: &[&Option<String>]| {
        texts.iter().copied().flatten().flat_map(|it| [" ", it]).collect::<String>()
    };
    if purchase.doubted {
        return Some((
            "doubted",
            format!("{DOUBT} Then approve it, or mark it placed.{}", also(&[&holds, &twice, &loss])),
        ));
    }
    if let Some(holds) = holds {
        let refund =
            (case.order.has_loose_refund && purchase.approved.is_none()).then(|| LOOSE_REFUND.into());
        let rest = also(&[&twice, &loss, &refund]);
        return Some((
            HELD,
            format!("{holds}{rest} Once you have seen to that, approve it to buy from {name} for ${cost}."),
        ));
    }
    if let Some(twice) = twice {
        return Some((
            "twice",
            format!("{twice}{} Otherwise approve it to buy from {name} for ${cost}.", also(&[&loss])),
        ));
    }
    if let Some(loss) = loss {
        return Some(("loss", format!("{loss} Approve it, reroute it or refund it.")));
    }
    let reason = match account.terms.ordering {
        _ if purchase.approved.is_some() => return None,
        _ if case.order.status == OrderStatus::Completed => {
            ("completed", "The order is complete, but this was never ordered.".into())
        }
        _ if case.order.has_loose_refund => ("refund", LOOSE_REFUND.into()),
        OrderingMode::Automatic if cost <= account.terms.approve_above => return None,
        OrderingMode::Automatic => {
            ("approval", format!("It costs more than ${}.", account.terms.approve_above))
        }
        OrderingMode::Approval | OrderingMode::Off => ("approval", "It is ready.".to_owned()),
    };
    Some((reason.0, format!("{} Approve it to buy from {name} for ${cost}, or cancel it.", reason.1)))
}
