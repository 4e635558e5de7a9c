//! What has happened to a product since it was last written.
//!
//! The plugin adds rows on WordPress's own connection, so they commit with the order or the edit that caused
//! them, and are recorded even while the extension is missing. A row without an event only marks the product.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::parents;
use crate::{
    db::{Db, Json, Param, Rows},
    model::{Error, ProductId, Result, SupplierId, UnixTime},
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// WooCommerce is about to change the stock for an order line, from `before` units taken to perhaps `after`.
    Opened(Movement),
    /// It has done so.
    Closed(Movement),
    /// The owner has finished with the line's order, or has taken it up again.
    Settled {
        line: u64,
        settled: bool,
    },
    /// What suppliers have accepted of a line has changed.
    Placed(Placing),
    /// The owner has changed the stock figure by hand.
    ShelfChanged {
        by: i64,
    },
    ShelfCounted {
        units: u32,
    },
    PriceLocked,
    PriceReleased,
    /// The owner will sell at the current price, although it is under the floor.
    PriceConfirmed,
    Unlisted,
    /// Sent to a variable product, by the writer.
    VariationsChanged,
}

impl Event {
    pub(super) fn line(self) -> Option<u64> {
        match self {
            Self::Opened(Movement { line, .. })
            | Self::Closed(Movement { line, .. })
            | Self::Settled { line, .. }
            | Self::Placed(Placing { line, .. }) => Some(line),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub order: u64,
    pub line: u64,
    pub before: u32,
    pub after: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub line: u64,
    pub units: u32,
    /// If one supplier has them all.
    pub supplier: Option<SupplierId>,
    /// Whether nothing is left to order.
    pub is_all: bool,
}

#[derive(Debug, Default)]
pub(super) struct Mail {
    pub ids: Vec<u64>,
    pub events: Vec<(UnixTime, Event)>,
}

/// The next products with mail, in id order.
pub(super) async fn products(db: &mut Db, after: ProductId, limit: usize) -> Result<Vec<ProductId>> {
    let select = "SELECT DISTINCT product_id FROM {inbox} WHERE product_id > ? ORDER BY product_id LIMIT ?";
    db.rows(select, &[&after, &limit]).await
}

pub(super) async fn read(db: &mut Db, products: &[ProductId]) -> Result<HashMap<ProductId, Mail>> {
    let select = "SELECT id, product_id, event, at FROM {inbox} WHERE product_id IN (?) ORDER BY id";
    let rows: Vec<(u64, ProductId, Option<String>, UnixTime)> = db.rows(select, &[&products]).await?;
    let mut mail: HashMap<ProductId, Mail> = HashMap::new();
    for (id, product, event, at) in rows {
        let mail = mail.entry(product).or_default();
        mail.ids.push(id);
        // An event that cannot be read must not stop every other product from being written.
        mail.events.extend(event.and_then(|json| serde_json::from_str(&json).ok()).map(|event| (at, event)));
    }
    Ok(mail)
}

/// Records what the owner asks for. The writer carries it out. A parent stands for all its variations.
pub async fn request(db: &mut Db, products: &[ProductId], event: Event) -> Result<()> {
    let named = products;
    let products = parents::spelt_out(db, named).await?;
    if matches!(event, Event::ShelfCounted { .. }) && products != named {
        return Err(Error::Input(
            "a variable product has no stock of its own; name one of its variations".into(),
        ));
    }
    let listed: Vec<ProductId> =
        db.rows("SELECT product_id FROM {listings} WHERE product_id IN (?)", &[&products]).await?;
    if let Some(id) = products.iter().find(|id| !listed.contains(id)) {
        return Err(Error::Input(format!("product {id} is not listed")));
    }
    post_all(db, &products, event).await
}

pub async fn post(db: &mut Db, product: ProductId, event: Event) -> Result<()> {
    post_all(db, &[product], event).await
}

pub(super) async fn post_all(db: &mut Db, products: &[ProductId], event: Event) -> Result<()> {
    let mut rows = Rows::default();
    for product in products {
        rows.push(&[product, &Json(&event), &db.now()]);
    }
    db.write_rows("INSERT INTO {inbox} (product_id, event, at) VALUES ?", &rows).await
}

/// Whether a change of stock for this order line is waiting for the writer.
pub async fn mentions(db: &mut Db, product: ProductId, line: u64) -> Result<bool> {
    let mail = read(db, &[product]).await?.remove(&product).unwrap_or_default();
    Ok(mail.events.iter().any(
        |(_, event)| matches!(event, Event::Opened(change) | Event::Closed(change) if change.line == line),
    ))
}

/// Marks the products that `select` gives.
pub async fn mark(db: &mut Db, select: &str, params: &[&dyn Param]) -> Result<()> {
    db.execute(&format!("INSERT INTO {{inbox}} (product_id) {select}"), params).await.map(drop)
}

pub(super) async fn mark_products(db: &mut Db, products: &[ProductId]) -> Result<()> {
    mark(db, "SELECT product_id FROM {listings} WHERE product_id IN (?)", &[&products]).await
}

/// Marks the listings of the items that `select` gives, and puts the unlisted ones before the standing rules
/// and their styles.
pub async fn mark_items(db: &mut Db, select: &str, params: &[&dyn Param]) -> Result<()> {
    mark(db, &format!("SELECT product_id FROM ({select}) AS changed JOIN {{listings}} USING (item)"), params)
        .await?;
    super::standing::reconsider(db, select, params).await
}

pub async fn mark_supplier(db: &mut Db, supplier: SupplierId) -> Result<()> {
    mark_items(db, "SELECT item FROM {offers} WHERE supplier_id = ?", &[&supplier]).await
}

/// After a change that may touch any price, or make any item fit a standing rule.
pub async fn mark_everything(db: &mut Db) -> Result<()> {
    mark_items(db, "SELECT DISTINCT item FROM {offers}", &[]).await
}
