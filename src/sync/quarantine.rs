//! Holding back a zero cost or a wild price swing, for that offer alone.

use mysql_async::prelude::FromRow;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::merge::Slice;
use crate::{
    catalog::{
        accounts::{Account, FeedState},
        listings::inbox,
    },
    db::{Db, Param, Rows},
    model::{Money, Result},
};

/// A staged price that differs from the accepted one, or that was in quarantine.
#[derive(FromRow)]
struct Suspect {
    line: u32,
    sku: String,
    present: bool,
    cost: Option<Money>,
    map: Option<Money>,
    old_cost: Option<Money>,
    old_map: Option<Money>,
    was_quarantined: bool,
}

impl Suspect {
    /// A MAP that falls is no danger: the price still covers the cost.
    fn is_wild(&self, needs_cost: bool) -> bool {
        let has_doubled = |from: Option<Money>, to: Option<Money>| {
            from.zip(to).is_some_and(|(from, to)| to.amount() > from.amount() * Decimal::TWO)
        };
        self.present
            && ((needs_cost && self.cost.and_then(Money::nonzero).is_none())
                || has_doubled(self.old_cost, self.cost)
                || has_doubled(self.cost.and_then(Money::nonzero), self.old_cost)
                || has_doubled(self.old_map, self.map))
    }
}

/// Puts the accepted prices back on the slice's wild rows. Returns how many are newly in quarantine.
pub(super) async fn screen(db: &mut Db, account: &Account, feed: &FeedState, slice: &Slice) -> Result<usize> {
    // A feed's first price for a SKU is compared with the catalog's.
    let catalog = account.feeds.first().map(|catalog| catalog.id).filter(|id| *id != feed.id);
    let suspects: Vec<Suspect> = db
        .rows(
            "SELECT line, staged.sku, staged.present, staged.cost, staged.map,
                    IF(own.cost IS NULL, catalog.cost, own.cost) AS old_cost,
                    IF(own.cost IS NULL, catalog.map, own.map) AS old_map,
                    doubt.sku IS NOT NULL AS was_quarantined
             FROM {staging} AS staged
             LEFT JOIN {figures} AS own FORCE INDEX (PRIMARY)
                 ON own.supplier_id = ? AND own.sku = staged.sku AND own.feed_id = ?
             LEFT JOIN {figures} AS catalog FORCE INDEX (PRIMARY)
                 ON catalog.supplier_id = ? AND catalog.sku = staged.sku AND catalog.feed_id = ?
             LEFT JOIN {quarantine} AS doubt FORCE INDEX (PRIMARY)
                 ON doubt.supplier_id = ? AND doubt.sku = staged.sku AND doubt.feed_id = ?
             WHERE ? AND (doubt.sku IS NOT NULL OR COALESCE(staged.cost, 0) = 0
                 OR staged.cost <> COALESCE(own.cost, catalog.cost) OR staged.map <> COALESCE(own.map, catalog.map))",
            &[&account.id, &feed.id, &account.id, &catalog, &account.id, &feed.id, slice],
        )
        .await?;

    let (mut restored, mut held, mut cleared, mut newly_held) =
        (Rows::default(), Rows::default(), Vec::new(), 0);
    for suspect in &suspects {
        if suspect.is_wild(!account.kind.is_own_stock) {
            restored.push(&[
                &feed.id,
                &suspect.line,
                &suspect.sku,
                &0_u64,
                &suspect.old_cost,
                &suspect.old_map,
            ]);
            held.push(&[
                &account.id,
                &suspect.sku,
                &feed.id,
                &suspect.cost.unwrap_or_default(),
                &suspect.map,
            ]);
            newly_held += usize::from(!suspect.was_quarantined);
        } else if suspect.was_quarantined {
            cleared.push(&suspect.sku);
        }
    }
    let restore = "
        INSERT INTO {staging} (feed_id, line, sku, sku_hash, cost, map) VALUES ?
        ON DUPLICATE KEY UPDATE cost = VALUES(cost), map = VALUES(map)";
    db.write_rows(restore, &restored).await?;
    db.write_rows("REPLACE INTO {quarantine} (supplier_id, sku, feed_id, cost, map) VALUES ?", &held).await?;
    if !cleared.is_empty() {
        let clear = "
            DELETE {quarantine} FROM {quarantine} FORCE INDEX (PRIMARY)
            WHERE supplier_id = ? AND feed_id = ? AND sku IN (?)";
        db.execute(clear, &[&account.id, &feed.id, &cleared]).await?;
    }
    Ok(newly_held)
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    supplier: Option<String>,
    sku: Option<String>,
}

#[derive(FromRow, Serialize)]
pub struct Quarantined {
    supplier: String,
    feed: String,
    sku: String,
    cost: Option<Money>,
    new_cost: Money,
    map: Option<Money>,
    new_map: Option<Money>,
}

pub async fn list(db: &mut Db, selection: &Selection, limit: usize) -> Result<Vec<Quarantined>> {
    let suppliers: Vec<_> =
        Account::select(db, selection.supplier.as_deref()).await?.iter().map(|account| account.id).collect();
    db.rows(
        "SELECT supplier.name AS supplier, feed.name AS feed, sku,
                figure.cost, doubt.cost AS new_cost, figure.map, doubt.map AS new_map
         FROM {quarantine} AS doubt
         JOIN {figures} AS figure USING (supplier_id, sku, feed_id)
         JOIN {suppliers} AS supplier ON supplier.id = doubt.supplier_id
         JOIN {feeds} AS feed ON feed.id = doubt.feed_id
         WHERE doubt.supplier_id IN (?) AND (? IS NULL OR sku = ?)
         ORDER BY doubt.supplier_id, sku
         LIMIT ?",
        &[&suppliers, &selection.sku, &selection.sku, &limit],
    )
    .await
}

/// Takes the quarantined prices as true, and returns how many. A zero cost is never true, and stays.
pub async fn accept(db: &mut Db, selection: &Selection) -> Result<u64> {
    const CHOSEN: &str = "doubt.supplier_id = ? AND (? IS NULL OR doubt.sku = ?) AND doubt.cost > 0";
    let mut accepted = 0;
    for account in Account::select(db, selection.supplier.as_deref()).await? {
        let params: &[&dyn Param] = &[&account.id, &selection.sku, &selection.sku];
        accepted += db
            .exclusively(&account.lock_name(), "a sync of this supplier", async |db| {
                let update = format!(
                    "UPDATE {{quarantine}} AS doubt JOIN {{figures}} AS figure USING (supplier_id, sku, feed_id)
                     SET figure.cost = doubt.cost, figure.map = doubt.map
                     WHERE {CHOSEN}"
                );
                db.execute(&update, params).await?;
                let items = format!("SELECT item FROM {{quarantine}} AS doubt JOIN {{offers}} USING (supplier_id, sku) WHERE {CHOSEN}");
                inbox::mark_items(db, &items, params).await?;
                db.execute(&format!("DELETE doubt FROM {{quarantine}} AS doubt WHERE {CHOSEN}"), params).await
            })
            .await?;
    }
    Ok(accepted)
}
