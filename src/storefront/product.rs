//! Locking products for an update, without ever waiting for a row or making a checkout wait long.

use std::collections::{HashMap, HashSet};

use rust_decimal::{Decimal, prelude::ToPrimitive};

use super::Shop;
use crate::{
    db::Db,
    model::{Money, ProductId, Result, UnixTime},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(prefix = "_", serialize_all = "snake_case")]
pub(super) enum Key {
    RegularPrice,
    SalePrice,
    SalePriceDatesFrom,
    SalePriceDatesTo,
    Price,
    ManageStock,
    Stock,
    StockStatus,
    Backorders,
    SupplylineQuantities,
    SupplylineMap,
}

/// A product's price and stock as they stand.
#[derive(Debug, Default)]
pub struct Product {
    pub id: ProductId,
    /// Given for a variation.
    pub parent: Option<ProductId>,
    /// A simple product or a variation. Other types have no price and stock of their own.
    pub is_goods: bool,
    pub is_trashed: bool,
    pub regular_price: Option<Money>,
    /// What WooCommerce charges. It lags a sale's dates until WooCommerce's own schedule catches up.
    pub charged_price: Option<Money>,
    pub sale: Option<Sale>,
    /// `None` where the shop does not count it.
    pub stock: Option<i64>,
    /// `yes` or `notify`, where the owner takes them.
    pub backorders: Option<String>,
    pub(super) stored: Stored,
}

#[derive(Debug, Clone, Copy)]
pub struct Sale {
    pub price: Money,
    pub from: Option<UnixTime>,
    pub to: Option<UnixTime>,
}

impl Sale {
    pub fn has_ended(self, now: UnixTime) -> bool {
        self.to.is_some_and(|to| to < now)
    }

    pub fn has_begun(self, now: UnixTime) -> bool {
        self.from.is_none_or(|from| from <= now)
    }
}

#[derive(Debug, Default)]
pub(super) struct Stored {
    /// In id order. A key may have no row, or several, of which WordPress reads the first.
    pub meta: Vec<(u64, Key, String)>,
    pub lookup: Option<Lookup>,
    pub has_out_of_stock_term: bool,
}

/// Our columns of `wc_product_meta_lookup`.
#[derive(Debug, PartialEq)]
pub(super) struct Lookup {
    pub prices: [Option<Money>; 2],
    pub on_sale: Option<bool>,
    pub stock: Option<i64>,
    pub status: Option<String>,
}

impl Stored {
    pub fn get(&self, key: Key) -> Option<&str> {
        self.meta.iter().find(|(_, stored, _)| *stored == key).map(|(_, _, value)| value.as_str())
    }

    /// Every row of that key, with its id.
    pub fn all(&self, key: Key) -> impl Iterator<Item = (u64, &str)> {
        self.meta
            .iter()
            .filter(move |(_, stored, _)| *stored == key)
            .map(|(id, _, value)| (*id, value.as_str()))
    }

    fn parse<T: std::str::FromStr>(&self, key: Key) -> Option<T> {
        self.get(key)?.parse().ok()
    }
}

/// A product that is in neither list is in use by another connection.
pub struct Locked {
    pub products: HashMap<ProductId, Product>,
    pub deleted: HashSet<ProductId>,
}

/// Call inside a transaction.
pub async fn lock(db: &mut Db, shop: &Shop, ids: &[ProductId]) -> Result<Locked> {
    // Found without locking, then locked by primary key: locking through `meta_key` would block other products.
    // The cast keeps the server off that index.
    let find_meta =
        "SELECT meta_id, post_id FROM {wp:postmeta} WHERE post_id IN (?) AND CAST(meta_key AS BINARY) IN (?)";
    let found: Vec<(u64, ProductId)> =
        db.rows(find_meta, &[&ids, &<Key as strum::VariantNames>::VARIANTS]).await?;

    let mut products = lock_posts(db, ids).await?;
    let unlocked: Vec<ProductId> = ids.iter().copied().filter(|id| !products.contains_key(id)).collect();
    let mut deleted: HashSet<ProductId> = unlocked.iter().copied().collect();
    if !unlocked.is_empty() {
        for id in db.rows("SELECT ID FROM {wp:posts} WHERE ID IN (?)", &[&unlocked]).await? {
            deleted.remove::<ProductId>(&id);
        }
    }
    lock_lookup_rows(db, &mut products).await?;
    read_terms(db, shop, &mut products).await?;
    lock_meta(db, found.into_iter().collect(), &mut products).await?;
    products.values_mut().for_each(Product::read_meta);
    Ok(Locked { products, deleted })
}

async fn lock_posts(db: &mut Db, ids: &[ProductId]) -> Result<HashMap<ProductId, Product>> {
    let posts: Vec<(ProductId, Option<ProductId>, bool, bool)> = db
        .rows(
            "SELECT ID, IF(post_type = 'product_variation', post_parent, NULL),
                    post_type IN ('product', 'product_variation'), post_status = 'trash'
             FROM {wp:posts} FORCE INDEX (PRIMARY)
             WHERE ID IN (?)
             FOR UPDATE SKIP LOCKED",
            &[&ids],
        )
        .await?;
    Ok(posts
        .into_iter()
        .map(|(id, parent, is_goods, is_trashed)| {
            (id, Product { id, parent, is_goods, is_trashed, ..Product::default() })
        })
        .collect())
}

async fn lock_lookup_rows(db: &mut Db, products: &mut HashMap<ProductId, Product>) -> Result<()> {
    type Row = (ProductId, Option<Money>, Option<Money>, Option<bool>, Option<i64>, Option<String>);
    let ids: Vec<ProductId> = products.keys().copied().collect();
    let rows: Vec<Row> = db
        .rows(
            "SELECT product_id, min_price, max_price, onsale, CAST(stock_quantity AS SIGNED), stock_status
             FROM {wp:wc_product_meta_lookup} FORCE INDEX (PRIMARY)
             WHERE product_id IN (?)
             FOR UPDATE SKIP LOCKED",
            &[&ids],
        )
        .await?;
    for (id, min_price, max_price, on_sale, stock, status) in rows {
        if let Some(product) = products.get_mut(&id) {
            product.stored.lookup = Some(Lookup { prices: [min_price, max_price], on_sale, stock, status });
        }
    }
    let unlocked: Vec<ProductId> =
        products.values().filter(|p| p.stored.lookup.is_none()).map(|p| p.id).collect();
    if !unlocked.is_empty() {
        let busy = "SELECT product_id FROM {wp:wc_product_meta_lookup} WHERE product_id IN (?)";
        for id in db.rows(busy, &[&unlocked]).await? {
            products.remove::<ProductId>(&id);
        }
    }
    Ok(())
}

async fn read_terms(db: &mut Db, shop: &Shop, products: &mut HashMap<ProductId, Product>) -> Result<()> {
    let ids: Vec<ProductId> = products.keys().copied().collect();
    let terms: Vec<(ProductId, u64)> = db
        .rows(
            "SELECT object_id, term_taxonomy_id
             FROM {wp:posts} FORCE INDEX (PRIMARY)
             STRAIGHT_JOIN {wp:term_relationships} ON object_id = ID
             WHERE ID IN (?) AND term_taxonomy_id + 0 IN (?, ?)",
            &[&ids, &shop.out_of_stock_term, &shop.other_type_terms],
        )
        .await?;
    for (id, term) in terms {
        match products.get_mut(&id) {
            Some(product) if term == shop.out_of_stock_term => product.stored.has_out_of_stock_term = true,
            Some(product) => product.is_goods = false,
            None => {}
        }
    }
    Ok(())
}

async fn lock_meta(
    db: &mut Db,
    mut owners: HashMap<u64, ProductId>,
    products: &mut HashMap<ProductId, Product>,
) -> Result<()> {
    let ids: Vec<u64> = owners.keys().copied().collect();
    let rows: Vec<(u64, String, Option<String>)> = db
        .rows(
            "SELECT meta_id, meta_key, meta_value
             FROM {wp:postmeta}
             WHERE meta_id IN (?)
             ORDER BY meta_id
             FOR UPDATE SKIP LOCKED",
            &[&ids],
        )
        .await?;
    for (id, key, value) in rows {
        if let Some(product) = owners.remove(&id).and_then(|owner| products.get_mut(&owner))
            && let Ok(key) = key.trim_start_matches('_').parse()
        {
            product.stored.meta.push((id, key, value.unwrap_or_default()));
        }
    }
    for busy in owners.values() {
        products.remove(busy);
    }
    Ok(())
}

impl Product {
    fn read_meta(&mut self) {
        let stored = &self.stored;
        self.regular_price = stored.parse(Key::RegularPrice);
        self.charged_price = stored.parse(Key::Price);
        let is_counted = stored.get(Key::ManageStock) == Some("yes");
        self.stock =
            stored.parse(Key::Stock).and_then(|stock: Decimal| stock.to_i64()).filter(|_| is_counted);
        self.backorders = stored
            .get(Key::Backorders)
            .filter(|setting| matches!(*setting, "yes" | "notify"))
            .map(Into::into);
        self.sale = stored.parse(Key::SalePrice).map(|price| Sale {
            price,
            from: stored.parse(Key::SalePriceDatesFrom),
            to: stored.parse(Key::SalePriceDatesTo).filter(|to| *to > 0),
        });
    }
}
