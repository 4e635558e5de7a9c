//! The reorder list: what each of the owner's stores is low on, whether or not the menu shows it.
//!
//! It reads the archive a page at a time, and nothing else.

use std::collections::HashMap;

use mysql_async::prelude::FromRow;
use serde::{Deserialize, Serialize};

use super::{locations, placement::placements};
use crate::{
    catalog::{
        ItemKey, Policy,
        item::Item,
        listings,
        quote::{self, Quote},
        settings::Settings,
        stock::RECENT_SALES,
    },
    db::Db,
    model::{Error, Gtin, Lane, Money, Page, ProductId, Result, Seconds, SupplierId},
    orders::restock::{self, Need},
    storefront::{Absence, Shop},
};

/// A store's account, a SKU and a place.
type Cursor = (SupplierId, String, String);

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    location: Option<String>,
    /// Only what this supplier is the best source of.
    supplier: Option<String>,
    /// Only these of the store's own SKUs.
    skus: Vec<String>,
    pub after: Option<Cursor>,
}

#[derive(Serialize)]
pub struct Sweep {
    pub rows: Vec<Suggestion>,
    pub next: Option<Cursor>,
    /// Why the archive could not be read, if it could not.
    reason: Option<String>,
}

#[derive(Serialize)]
pub struct Suggestion {
    location: String,
    sku: String,
    gtin: Option<Gtin>,
    name: String,
    quantity: u32,
    sold: u32,
    reorder_point: Option<u32>,
    on_order: u32,
    suggested: u32,
    supplier: Option<String>,
    supplier_sku: Option<String>,
    cost: Option<Money>,
    supplier_stock: u32,
    product_id: Option<ProductId>,
    /// Why the menu leaves it out, if it does.
    off_menu: Option<Absence>,
    age: Seconds,
}

#[derive(FromRow)]
struct Low {
    supplier_id: SupplierId,
    sku: String,
    location: String,
    item: ItemKey,
    quantity: u32,
    sales: u32,
    reorder_point: Option<u32>,
}

impl Sweep {
    pub fn unavailable(cause: &Error) -> Self {
        Self { rows: Vec::new(), next: None, reason: Some(cause.to_string()) }
    }
}

impl Suggestion {
    /// `None` where no supplier has any.
    pub fn need(&self) -> Option<Need> {
        Some(Need {
            location: self.location.clone(),
            supplier: self.supplier.clone()?,
            sku: self.supplier_sku.clone()?,
            name: self.name.clone(),
            units: Some(self.suggested.min(self.supplier_stock)).filter(|units| *units > 0)?,
        })
    }
}

/// `limit` counts the rows looked at, so a page may be short, or empty, and still have a next.
pub async fn sweep(db: &mut Db, request: &Request, limit: usize) -> Result<Sweep> {
    let policy = Policy::load(db).await?;
    let candidates = candidates(db, request, &policy, limit).await?;
    let Page { rows: candidates, next } =
        Page::of(candidates, limit, |low| (low.supplier_id, low.sku.clone(), low.location.clone()));
    let lows: Vec<&Low> =
        candidates.iter().filter(|low| low.quantity < low.target(&policy.settings)).collect();

    let keys: Vec<ItemKey> = lows.iter().map(|low| low.item.clone()).collect();
    let items = listings::items_with_products(db, &policy, &keys).await?;
    let has_shop = Shop::find(db).await?.is_some();
    let placements = placements(db, &items.iter().collect::<Vec<_>>(), has_shop).await?;
    let items: HashMap<&ItemKey, _> =
        items.iter().zip(placements).map(|(item, placement)| (&item.key, (item, placement))).collect();
    let ordered = restock::on_order(db).await?;

    let reorder = |low: &Low| {
        let (item, placement) = items.get(&low.item)?;
        let account = policy.account(low.supplier_id)?;
        let own =
            item.offers.iter().find(|offer| offer.supplier_id == low.supplier_id && offer.sku == low.sku)?;
        let (location, as_of) = (locations::name(account, &low.location), policy.figures_time(own));
        let on_order = ordered.units(&location, &low.item, as_of);
        let best = best_source(item, &policy);
        Some(Suggestion {
            location,
            sku: low.sku.clone(),
            gtin: item.gtin(),
            name: own.name.clone(),
            quantity: low.quantity,
            sold: low.sales,
            reorder_point: low.reorder_point,
            on_order,
            suggested: low
                .target(&policy.settings)
                .checked_sub(low.quantity.saturating_add(on_order))
                .filter(|units| *units > 0)?,
            supplier: best.as_ref().map(|quote| quote.account.name.clone()),
            supplier_sku: best.as_ref().map(|quote| quote.offer.sku.clone()),
            cost: best.as_ref().map(|quote| quote.landed),
            supplier_stock: best.map_or(0, |quote| quote.offer.available()),
            product_id: placement.product_id,
            off_menu: placement.absence.filter(|_| has_shop),
            age: policy.now - as_of,
        })
    };
    let rows = lows
        .into_iter()
        .filter_map(reorder)
        .filter(|row| request.supplier.is_none() || row.supplier == request.supplier);
    Ok(Sweep { rows: rows.collect(), next, reason: None })
}

impl Low {
    /// Enough to be above the reorder point, and to last the days of cover at the recent rate of sale.
    fn target(&self, settings: &Settings) -> u32 {
        let by_rate = (u64::from(self.sales) * u64::from(settings.cover_days))
            .div_ceil(settings.sales_days.get().into());
        // Tills write 0 for an item that has no reorder point.
        let by_point =
            self.reorder_point.filter(|point| *point > 0).map_or(0, |point| point.saturating_add(1));
        u32::try_from(by_rate).unwrap_or(u32::MAX).max(by_point)
    }
}

/// Drop-shipping is no advantage here: the goods come to the store.
fn best_source<'a>(item: &'a Item, policy: &'a Policy) -> Option<Quote<'a>> {
    let to_store = quote::sources(item, policy)
        .into_iter()
        .filter(|quote| quote.account.terms.lanes.contains(&Lane::Store));
    to_store
        .min_by_key(|quote| (quote.offer.available() == 0, quote.is_stale, !quote.preferred, quote.landed))
}

/// The next rows that have sales or a reorder point. A quantity that is unknown is not low.
async fn candidates(db: &mut Db, request: &Request, policy: &Policy, limit: usize) -> Result<Vec<Low>> {
    let mut stores: Vec<SupplierId> = policy
        .accounts
        .iter()
        .filter(|account| account.kind.is_own_stock && account.terms.enabled)
        .map(|account| account.id)
        .collect();
    let mut place = None;
    if let Some(name) = &request.location {
        let location = locations::named(db, &policy.accounts, name).await?;
        stores.retain(|id| *id == location.supplier_id);
        place = location.place;
    }
    if stores.is_empty() {
        return Err(Error::Input(
            "there is no stock report of your own stores to sweep; add a supplier of the kind \"stores\""
                .into(),
        ));
    }
    let (store, sku, location) = request.after.clone().unwrap_or_default();
    let recently = policy.now - policy.settings.sales_period();
    let select = format!(
        "SELECT stock.supplier_id, stock.sku, location, item, quantity, reorder_point,
                {RECENT_SALES} AS sales
         FROM {{stock}} AS stock FORCE INDEX (PRIMARY)
         STRAIGHT_JOIN {{offers}} AS offer FORCE INDEX (PRIMARY)
             ON offer.supplier_id = stock.supplier_id AND offer.sku = stock.sku
         WHERE stock.supplier_id IN (?) AND (? IS NULL OR location = ?) AND (? OR stock.sku IN (?))
             AND (stock.supplier_id > ? OR (
                 stock.supplier_id = ? AND (stock.sku > ? OR (stock.sku = ? AND location > ?))
             ))
             AND quantity IS NOT NULL AND (present OR changed_at > ?)
         HAVING sales > 0 OR reorder_point > 0
         ORDER BY stock.supplier_id, stock.sku, location
         LIMIT ?"
    );
    let skus = &request.skus;
    db.rows(
        &select,
        &[
            &recently,
            &stores,
            &place,
            &place,
            &skus.is_empty(),
            skus,
            &store,
            &store,
            &sku,
            &sku,
            &location,
            &recently,
            &limit,
        ],
    )
    .await
}
