//! Units sold that an offer's quantity cannot yet reflect.

use std::collections::HashMap;

use mysql_async::prelude::FromRow;

use super::inbox::Placing;
use crate::{
    catalog::{item::Offer, settings::Settings},
    db::{Db, Rows},
    model::{ProductId, Result, SupplierId, UnixTime},
};

/// One order line's units. A released hold is kept, so that a later refund knows where they came from.
#[derive(Debug, Clone, Default, PartialEq, FromRow)]
pub struct Hold {
    pub line_id: u64,
    pub product_id: ProductId,
    pub order_id: u64,
    /// Already taken off the listing's shelf count.
    pub from_shelf: u32,
    pub from_supplier: u32,
    /// How many of those a supplier has accepted, and which supplier if only one.
    pub placed: u32,
    pub placed_with: Option<SupplierId>,
    /// When the supplier had the order at the latest.
    pub settled_at: Option<UnixTime>,
    pub released: bool,
}

impl Hold {
    /// The holds in force on `products`, and any others of theirs for `lines`.
    pub async fn load(
        db: &mut Db,
        products: &[ProductId],
        lines: &[u64],
    ) -> Result<HashMap<ProductId, Vec<Self>>> {
        let select = "
            SELECT * FROM {holds} WHERE released = 0 AND product_id IN (?)
            UNION ALL
            SELECT * FROM {holds} WHERE released = 1 AND line_id IN (?)";
        let mut holds: HashMap<ProductId, Vec<Self>> = HashMap::new();
        for hold in db.rows::<Self>(select, &[&products, &lines]).await? {
            holds.entry(hold.product_id).or_default().push(hold);
        }
        Ok(holds)
    }

    pub async fn of_line(db: &mut Db, line: u64, product: ProductId) -> Result<Option<Self>> {
        db.row("SELECT * FROM {holds} WHERE line_id = ? AND product_id = ?", &[&line, &product]).await
    }

    pub(super) async fn save(db: &mut Db, holds: &[Self]) -> Result<()> {
        let mut rows = Rows::default();
        for hold in holds {
            rows.push(&[
                &hold.line_id,
                &hold.product_id,
                &hold.order_id,
                &hold.from_shelf,
                &hold.from_supplier,
                &hold.placed,
                &hold.placed_with,
                &hold.settled_at,
                &hold.released,
            ]);
        }
        let replace = "
            REPLACE INTO {holds}
                (line_id, product_id, order_id, from_shelf, from_supplier, placed, placed_with, settled_at, released)
            VALUES ?";
        db.write_rows(replace, &rows).await
    }

    pub(super) async fn settle(db: &mut Db, line: u64, at: UnixTime) -> Result<()> {
        let update = "UPDATE {holds} SET settled_at = ? WHERE line_id = ? AND settled_at IS NULL";
        db.execute(update, &[&at, &line]).await.map(drop)
    }

    pub fn counts_against(&self, offer: &Offer, settings: &Settings) -> bool {
        !self.released
            && self.placed_with.is_none_or(|supplier| supplier == offer.supplier_id)
            && self.settled_at.is_none_or(|settled| offer.as_of <= settled + settings.margin())
    }

    /// Makes the hold `units` large. The shelf sells first and is refilled last.
    pub(super) fn resize(&mut self, units: u32, on_shelf: &mut u32) {
        let total = self.from_shelf.saturating_add(self.from_supplier);
        if units > total {
            let own = (units - total).min(*on_shelf);
            *on_shelf -= own;
            self.from_shelf += own;
            self.from_supplier += units - total - own;
            if own < units - total {
                (self.placed_with, self.settled_at, self.released) = (None, None, false);
            }
            return;
        }
        // Once a supplier has accepted a unit, a refund does not put it back in their warehouse.
        let cancelled = if self.settled_at.is_none() {
            (total - units).min(self.from_supplier.saturating_sub(self.placed))
        } else {
            0
        };
        let returned = (total - units - cancelled).min(self.from_shelf);
        self.from_supplier -= cancelled;
        self.from_shelf -= returned;
        *on_shelf = on_shelf.saturating_add(returned);
    }

    /// Units that a supplier has accepted stay settled, whatever becomes of the order.
    pub(super) fn reopen(&mut self) {
        if self.placed < self.from_supplier {
            (self.settled_at, self.released) = (None, false);
        }
    }

    pub(super) fn place(&mut self, placing: Placing, at: UnixTime) {
        // A refund may have given the units back while the order was on its way.
        self.from_supplier = self.from_supplier.max(placing.units);
        self.placed = placing.units;
        self.placed_with = placing.supplier.filter(|_| placing.is_all);
        (self.settled_at, self.released) = (placing.is_all.then_some(at), false);
    }
}
