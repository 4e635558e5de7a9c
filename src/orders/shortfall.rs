//! Units that a supplier took and will not ship. They stay on the purchase order until the owner reroutes or
//! refunds them, because only a call can tell whether they are coming after all.

use super::{
    purchase::{Line, Purchase},
    state::State,
};
use crate::{
    model::{Lane, UnixTime},
    suppliers::{Found, Stage, UNCOUNTED},
};

/// Sets a status against our lines. Its quantities outrank its stage.
pub fn note(purchase: &mut Purchase, found: &Found) {
    let mut short = purchase.units_by_code();
    short.retain(|code, units| {
        *units = units.saturating_sub(found.promised.get(code).copied().unwrap_or(0));
        *units > 0
    });
    purchase.supplier_cancelled = found.has_cancellation && !short.is_empty();
    purchase.supplier_kept_some = found.stage != Stage::Cancelled;
    let is_final = found.has_cancellation || found.stage == Stage::Shipped;
    short.retain(|_, _| is_final && found.shipped.is_some());
    // The owner may have dismissed a smaller shortfall, and must hear of this one.
    if short.iter().any(|(code, units)| purchase.short.get(code) < Some(units)) {
        purchase.concern = None;
    }
    purchase.was_short |= !short.is_empty();
    purchase.short = short;
}

/// Whether the supplier has taken up units that were bought elsewhere.
pub fn is_revived(purchase: &Purchase, found: &Found) -> bool {
    let ours = purchase.units_by_code();
    let mut codes = purchase.lines.iter().filter(|line| line.declined).map(Line::supplier_code);
    codes.any(|code| {
        found
            .promised
            .get(&code)
            .is_some_and(|units| *units != UNCOUNTED && Some(units) > ours.get(&code).or(Some(&0)))
    })
}

/// Some of it is cancelled and some is not, and nothing says which. To reroute it would buy the rest twice.
pub fn is_unnamed(purchase: &Purchase) -> bool {
    purchase.supplier_cancelled
        && purchase.short.is_empty()
        && (purchase.supplier_kept_some || !purchase.parcels.is_empty())
}

pub fn concern(purchase: &Purchase) -> Option<(&'static str, String)> {
    let name = purchase.supplier()?;
    let label = |(code, units): (&String, &u32)| {
        let line = purchase.lines.iter().find(|line| line.supplier_code() == *code);
        format!("{units} × {}", line.map_or(code, |line| &line.sku))
    };
    let short = purchase.short.iter().map(label).collect::<Vec<_>>().join(", ");
    let finish = if purchase.lane == Lane::Store { "record it as received" } else { "mark it shipped" };
    if is_unnamed(purchase) {
        let text = format!(
            "{name} has cancelled part of it, and does not say which. Call them. Refund or buy by hand whatever is \
             missing, and once the rest has come or gone, {finish}."
        );
        Some(("cancelled", text))
    } else if !purchase.supplier_cancelled {
        let text = format!(
            "{name} calls it finished, but has not shipped {short}. Call them. If that is not coming, reroute or \
             refund it; if it did ship, {finish}."
        );
        (!short.is_empty()).then_some(("short", text))
    } else if purchase.is_partly_short() {
        let advice = "Call them, then refund that, or reroute, which buys only that elsewhere.";
        Some(("cancelled", format!("{name} has cancelled {short}. {advice}")))
    } else {
        Some(("cancelled", format!("{name} has cancelled it. Call them, then reroute or refund it.")))
    }
}

/// Takes short units off each line, as many as `take` chooses of those that it could.
pub fn take_off(purchase: &mut Purchase, now: UnixTime, mut take: impl FnMut(&mut Line, u32) -> u32) {
    let before = purchase.contents();
    for line in &mut purchase.lines {
        let Some(short) = purchase.short.get_mut(&line.supplier_code()) else { continue };
        let units = take(line, line.units.saturating_sub(line.received).min(*short));
        (line.units, *short) = (line.units - units, *short - units);
    }
    purchase.short.retain(|_, units| *units > 0);
    let kept = purchase.contents();
    if kept == before {
        return;
    }
    purchase.supplier_cancelled &= !purchase.short.is_empty();
    if kept.is_empty() {
        return purchase.close(
            State::Dropped,
            now,
            format!("dropped, because {before} will not be shipped."),
        );
    }
    purchase.log(now, format!("it is now for {kept}, and was for {before}."));
    // A fresh status finishes it, if the rest has shipped.
    purchase.due_at = Some(now);
    if purchase.lines.iter().all(|line| line.received >= line.units) {
        (purchase.state, purchase.due_at) = (State::InStore, None);
    }
}
