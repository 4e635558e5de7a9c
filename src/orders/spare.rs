//! Goods that were bought for a line that has since been removed or refunded. A line that is typed in again has a
//! new id, so they are moved over to it and not bought twice.

use std::collections::BTreeMap;

use super::{
    case::Case,
    purchase::{Line, Purchase, Source},
    review::SURPLUS,
    route::origin,
    state::State,
};
use crate::{
    catalog::listings::{
        Hold,
        inbox::{self, Event, Movement, Placing},
    },
    db::Db,
    model::{OrderLine, ProductId, Result, time::MINUTE},
};

pub async fn carry_over(db: &mut Db, case: &mut Case) -> Result<()> {
    let mut moved: BTreeMap<(u64, ProductId), u32> = BTreeMap::new();
    for line in case.order.lines.clone() {
        let is_cancelled = case.units(line.id, |it| it.state == State::Cancelled) > 0;
        if case.wanted(line.id) <= case.units(line.id, is_sent) || spares(case).next().is_none() {
            continue;
        }
        let Some((item, from_shelf)) = origin(db, case, &line).await? else { continue };
        let own = from_shelf.max(case.units(line.id, |it| it.source == Source::Shelf && it.state.covers()));
        let fitting = spares(case).filter(|(purchase, part)| {
            !item.key.is_empty() && part.item == item.key && (is_cancelled || is_coming(case, purchase, part))
        });
        let fitting: Vec<_> =
            fitting.map(|(purchase, part)| (purchase.number.clone(), part.clone())).collect();
        for (number, old) in fitting {
            // The holds of both lines must be up to date.
            if inbox::mentions(db, old.product_id, old.line_id).await?
                || inbox::mentions(db, line.product_id, line.id).await?
            {
                case.review_at = Some(case.now() + MINUTE);
                continue;
            }
            let lacking = case.wanted(line.id).saturating_sub(own + case.units(line.id, is_sent));
            let units = lacking.min(old.units).min(spare_units(case, old.line_id));
            if units > 0 {
                move_units(case, &number, &old, &line, units)?;
                *moved.entry((old.line_id, old.product_id)).or_default() += units;
            }
        }
    }
    for ((line, product), units) in moved {
        shrink_hold(db, line, product, units).await?;
    }
    Ok(())
}

/// Spare goods that were not moved unasked, and would do for this purchase order.
pub fn already_ordered(case: &Case, purchase: &Purchase) -> Option<String> {
    let is_wanted = |part: &Line| purchase.lines.iter().any(|ours| ours.units > 0 && ours.item == part.item);
    let (Purchase { number, .. }, Line { sku, .. }) = spares(case).find(|(_, part)| is_wanted(part))?;
    Some(format!(
        "{sku} was already ordered in {number}, for a line that has since been removed or refunded. If that order \
         stands and will do, cancel this one, and its goods count for the new line."
    ))
}

fn is_sent(purchase: &Purchase) -> bool {
    purchase.source != Source::Shelf && (purchase.state.is_bought() || purchase.state.is_in_doubt())
}

fn spare_units(case: &Case, line_id: u64) -> u32 {
    case.units(line_id, is_sent).saturating_sub(case.wanted(line_id))
}

fn spares(case: &Case) -> impl Iterator<Item = (&Purchase, &Line)> {
    let sent = case.purchases.iter().filter(|purchase| is_sent(purchase));
    sent.flat_map(|purchase| purchase.lines.iter().map(move |part| (purchase, part)))
        .filter(|(_, part)| part.units > 0 && spare_units(case, part.line_id) > 0)
}

/// The owner may have had the supplier cancel it, and what was refunded after shipping may be lost or sent back.
fn is_coming(case: &Case, purchase: &Purchase, part: &Line) -> bool {
    let is_seen_to = purchase.concern.as_ref().is_some_and(|it| it.kind == SURPLUS && it.dismissed);
    let is_refunded = case.order.lines.iter().any(|line| line.id == part.line_id);
    let may_have_shipped = purchase.state == State::Done || !purchase.parcels.is_empty();
    !(is_seen_to || (is_refunded && may_have_shipped))
}

fn move_units(case: &mut Case, number: &str, old: &Line, to: &OrderLine, units: u32) -> Result<()> {
    let now = case.now();
    let purchase = case.purchase(number)?;
    let Some(part) = purchase.lines.iter_mut().find(|part| *part == old) else { return Ok(()) };
    let received = part.received.min(units);
    let serials = part.serials.drain(..part.serials.len().min(received as usize)).collect();
    (part.units, part.received) = (part.units - units, part.received - received);
    purchase.lines.retain(|part| part.units > 0 || part.line_id != old.line_id);
    let (line_id, product_id) = (to.id, to.product_id);
    purchase.lines.push(Line { line_id, product_id, units, received, serials, ..old.clone() });
    purchase
        .log(now, format!("{units} × {} now fills the line that was added, so do not cancel it.", old.sku));

    let mut left = units;
    for cancelled in case.purchases.iter_mut().filter(|it| it.state == State::Cancelled) {
        for part in cancelled.lines.iter_mut().filter(|part| part.line_id == to.id) {
            let cut = part.units.min(left);
            (part.units, left) = (part.units - cut, left - cut);
        }
        if cancelled.lines.iter().all(|part| part.units == 0) {
            cancelled.close(State::Dropped, now, format!("dropped, because {number} has its goods."));
        }
    }
    Ok(())
}

/// The new line's hold now counts these units. A hold gives up only what is neither placed nor settled, so it is
/// opened, shrunk and settled again.
async fn shrink_hold(db: &mut Db, line: u64, product: ProductId, units: u32) -> Result<()> {
    let Some(hold) = Hold::of_line(db, line, product).await?.filter(|hold| !hold.released) else {
        return Ok(());
    };
    let placed = hold.placed.saturating_sub(units);
    let left = hold.from_shelf + hold.from_supplier.saturating_sub(units);
    for event in [
        Event::Placed(Placing { line, units: placed, supplier: None, is_all: false }),
        Event::Closed(Movement { order: hold.order_id, line, before: left, after: left }),
        Event::Settled { line, settled: hold.settled_at.is_some() },
    ] {
        inbox::post(db, product, event).await?;
    }
    Ok(())
}
