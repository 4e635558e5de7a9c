//! Listings as the owner sees them.

use serde::Serialize;

use super::{Hold, listing::Listing, parents};
use crate::{
    catalog::{item::Item, supply::Supply},
    db::Db,
    model::{Gtin, Money, Page, ProductId, Result},
    storefront,
};

#[derive(Serialize)]
pub struct ListingView {
    pub product_id: ProductId,
    /// Given for a variation.
    parent_id: Option<ProductId>,
    gtin: Option<Gtin>,
    /// The best offer.
    supplier: Option<String>,
    sku: Option<String>,
    landed_cost: Option<Money>,
    price: Option<Money>,
    stock: i64,
    shelf: u32,
    held: u32,
    price_locked: bool,
    unmet_floor: Option<Money>,
}

#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    products: Vec<ProductId>,
    locked: bool,
    under_floor: bool,
}

impl Selection {
    pub fn of(product: ProductId) -> Self {
        Self { products: vec![product], ..Self::default() }
    }
}

pub async fn listings(
    db: &mut Db,
    selection: &Selection,
    after: ProductId,
    limit: usize,
) -> Result<Page<ListingView, ProductId>> {
    let Selection { products, locked, under_floor } = selection;
    let products = &parents::spelt_out(db, products).await?;
    let listings: Vec<Listing> = db
        .rows(
            "SELECT * FROM {listings}
             WHERE product_id > ? AND (? OR product_id IN (?))
                 AND price_locked >= ? AND (? OR unmet_floor IS NOT NULL)
             ORDER BY product_id
             LIMIT ?",
            &[&after, &products.is_empty(), products, locked, &!under_floor, &limit],
        )
        .await?;
    let ids: Vec<ProductId> = listings.iter().map(|listing| listing.product_id).collect();
    let (mut holds, policy) = (Hold::load(db, &ids, &[]).await?, super::policy(db).await?);
    let parents = storefront::parents_of(db, &ids).await?;
    let keys: Vec<&str> = listings.iter().map(|listing| listing.item.as_str()).collect();
    let mut items = Item::load(db, &policy, &keys).await?;

    let view = |listing: &Listing| {
        let item =
            Item { product_id: Some(listing.product_id), ..items.remove(&listing.item).unwrap_or_default() };
        let holds = holds.remove(&listing.product_id).unwrap_or_default();
        let supply = Supply::of(&item, &holds, &policy);
        let best = supply.quotes.first();
        ListingView {
            product_id: listing.product_id,
            parent_id: parents.get(&listing.product_id).copied(),
            gtin: Gtin::parse(&listing.item),
            supplier: best.map(|quote| quote.account.name.clone()),
            sku: best.map(|quote| quote.offer.sku.clone()),
            landed_cost: best.map(|quote| quote.landed),
            price: listing.last_price,
            stock: listing.last_stock,
            shelf: listing.shelf.saturating_add(supply.own),
            held: holds.iter().map(|hold| hold.from_supplier).sum(),
            price_locked: listing.price_locked,
            unmet_floor: listing.unmet_floor,
        }
    };
    Ok(Page::of(listings.iter().map(view).collect(), limit, |row| row.product_id))
}
