//! Purchase orders that refill the owner's stores. Each batch is an order of our own, collected at the store.

use std::collections::BTreeMap;

use super::{Desk, Site, actions, paused, purchase::Purchase};
use crate::{
    catalog::accounts::Vault,
    db::{Db, Json},
    model::{Order, OrderLine, Result, UnixTime, time::DAY},
};

/// Far above any id that WooCommerce will reach.
pub(super) const FIRST_ID: u64 = 900_000_000_001;

const LINES_PER_ORDER: usize = 100;

pub struct Need {
    pub location: String,
    pub supplier: String,
    pub sku: String,
    pub name: String,
    pub units: u32,
}

/// Restocking that is under way, or so recent that a report may not show it.
pub struct OnOrder(Vec<Purchase>);

pub async fn on_order(db: &mut Db) -> Result<OnOrder> {
    let recent = "
        order_id >= ? AND state NOT IN ('refused', 'dropped', 'cancelled')
        AND (state <> 'done' OR sent_at IS NULL OR sent_at > ?)";
    Purchase::load(db, recent, &[&FIRST_ID, &(db.now() - 180 * DAY)]).await.map(OnOrder)
}

impl OnOrder {
    /// The units that a report of the location, dated `as_of`, does not yet count.
    pub fn units(&self, location: &str, item: &str, as_of: UnixTime) -> u32 {
        let here = self.0.iter().filter(|purchase| purchase.restocks.as_deref() == Some(location));
        let uncounted = |purchase: &Purchase| -> u32 {
            let is_reported = purchase.history.last().is_some_and(|(time, _)| *time < as_of);
            let lines = purchase.lines.iter().filter(|line| line.item == item);
            lines.map(|line| line.units.saturating_sub(if is_reported { line.received } else { 0 })).sum()
        };
        here.map(uncounted).sum()
    }
}

/// Makes the purchase orders, approved, and returns the ids of their orders. Call under one lock with the sweep
/// that found the needs, or two callers could both order them.
pub async fn order(db: &mut Db, vault: &Vault, site: &Site, needs: &[Need]) -> Result<Vec<u64>> {
    let mut desk = Desk::open(db, vault, site).await?.ok_or_else(paused)?;
    let mut by_location: BTreeMap<&str, Vec<&Need>> = BTreeMap::new();
    for need in needs {
        by_location.entry(&need.location).or_default().push(need);
    }
    let mut ids = Vec::new();
    for (location, needs) in &by_location {
        for needs in needs.chunks(LINES_PER_ORDER) {
            let last: Option<Option<u64>> =
                db.row("SELECT MAX(id) FROM {orders} WHERE id >= ?", &[&FIRST_ID]).await?;
            let order = as_order(last.flatten().map_or(FIRST_ID, |last| last + 1), location, needs, db.now());
            // It is due for no review, so a crash before the next step leaves nothing that would be bought.
            db.execute(
                "INSERT INTO {orders} (id, given, is_open) VALUES (?, ?, FALSE)",
                &[&order.id, &Json(&order)],
            )
            .await?;
            desk.change(db, order.id, async |_, _| Ok(())).await?;
            desk.change(db, order.id, async |_, case| {
                let now = case.now();
                for purchase in
                    case.purchases.iter_mut().filter(|it| it.state.is_unsent() && it.supplier().is_some())
                {
                    actions::release(purchase, now, &format!("you ordered it for {location}."));
                }
                Ok(())
            })
            .await?;
            ids.push(order.id);
        }
    }
    Ok(ids)
}

fn as_order(id: u64, location: &str, needs: &[&Need], now: UnixTime) -> Order {
    let line = |(id, need): (u64, &&Need)| OrderLine {
        id,
        supplier: need.supplier.clone(),
        sku: need.sku.clone(),
        name: need.name.clone(),
        quantity: need.units,
        ..OrderLine::default()
    };
    let lines = (1..).zip(needs).map(line).collect();
    Order { id, created_at: now, pickup: true, restocks: Some(location.into()), lines, ..Order::default() }
}
