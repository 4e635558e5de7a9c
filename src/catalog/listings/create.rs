//! Making a product for each item that passes a filter.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Instant,
};

use mysql_async::Deserialized;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{as_owner, inbox, items_with_products, listing::Listing};
use crate::{
    catalog::{
        Filter, ItemKey, Policy,
        item::Item,
        quote::{self, Quote},
        supply::Supply,
    },
    db::Db,
    model::{Deadline, Details, Gtin, Money, ProductId, Result, SupplierId},
    storefront::{self, Existing, NewProduct, Shop},
};

pub(super) const BATCH: usize = 1000;

#[derive(Debug, Clone, Copy, Default)]
pub struct Mode {
    pub draft: bool,
    /// Also list items whose product the owner deleted or unlisted.
    pub include_removed: bool,
    pub dry_run: bool,
}

#[derive(Default, Serialize)]
pub struct Report {
    pub listed: usize,
    /// How many items were passed over, by reason.
    skipped: BTreeMap<String, usize>,
    /// In a dry run, the products that would be made.
    rows: Vec<Planned>,
    /// Items looked at in this call.
    examined: usize,
    next: Option<ItemKey>,
}

#[derive(Serialize)]
struct Planned {
    sku: String,
    gtin: Option<Gtin>,
    name: String,
    brand: String,
    category: String,
    price: Money,
    stock: i64,
}

/// A dry run stops after each batch, so that its rows stay few.
pub async fn list(
    db: &mut Db,
    filter: &Filter,
    after: ItemKey,
    mode: Mode,
    deadline: Deadline,
) -> Result<Report> {
    as_owner(db, deadline, async |db, shop| {
        let mut lister = Lister::new(db, shop).await?;
        let mut after = after;
        loop {
            let started = Instant::now();
            let policy = Policy::load(db).await?;
            let keys = filter.keys(db, &after, BATCH).await?;
            let items = items_with_products(db, &policy, &keys).await?;
            let passes = |item: &&Item| filter.admits_supply(&Supply::of(item, &[], &policy));
            let items: Vec<&Item> = items.iter().filter(passes).collect();
            lister.list(db, &policy, &items, mode).await?;
            lister.report.examined += keys.len();
            match keys.last().filter(|_| keys.len() == BATCH) {
                Some(last) if !mode.dry_run && deadline.fits_another(started) => after.clone_from(last),
                next => return Ok(Report { next: next.cloned(), ..lister.report }),
            }
        }
    })
    .await
}

pub(super) struct Lister<'a> {
    shop: &'a Shop,
    /// The shop's own products, which must be linked and not made a second time.
    own_gtins: HashSet<Gtin>,
    own_skus: HashMap<String, Option<Gtin>>,
    pub report: Report,
}

impl<'a> Lister<'a> {
    pub async fn new(db: &mut Db, shop: &'a Shop) -> Result<Self> {
        let own = storefront::existing(db, shop).await?;
        Ok(Self {
            shop,
            own_gtins: own.iter().filter_map(Existing::gtin).collect(),
            own_skus: own.iter().map(|product| (product.sku.to_lowercase(), product.gtin())).collect(),
            report: Report::default(),
        })
    }

    /// Call as the writer.
    pub async fn list(&mut self, db: &mut Db, policy: &Policy, items: &[&Item], mode: Mode) -> Result<()> {
        let keys: Vec<&str> =
            items.iter().map(|item| item.key.as_str()).filter(|_| !mode.include_removed).collect();
        let removed: Vec<ItemKey> = db.rows("SELECT item FROM {removed} WHERE item IN (?)", &[&keys]).await?;
        let mut chosen = Vec::new();
        for item in items {
            match self.best_quote(item, &removed, policy) {
                Ok(quote) => chosen.push((*item, quote)),
                Err(reason) => *self.report.skipped.entry(reason).or_default() += 1,
            }
        }
        if chosen.is_empty() {
            return Ok(());
        }
        let products = self.describe(db, &chosen, policy).await?;
        self.report.listed += products.len();
        if mode.dry_run {
            self.report.rows.extend(products.into_iter().map(Planned::from));
            return Ok(());
        }
        let listing =
            |((product_id, product), (item, _)): ((ProductId, &NewProduct), &(&Item, Quote))| Listing {
                product_id,
                item: item.key.clone(),
                last_price: Some(product.price),
                last_stock: product.stock,
                ..Listing::default()
            };
        db.transaction(async |db| {
            let ids = storefront::create(db, self.shop, &products, mode.draft).await?;
            let listings: Vec<Listing> =
                ids.iter().copied().zip(&products).zip(&chosen).map(listing).collect();
            Listing::add(db, &listings).await?;
            // A sync that runs meanwhile cannot see these listings to mark them, so they get a second look.
            inbox::mark_products(db, &ids).await
        })
        .await
    }

    fn best_quote<'i>(
        &self,
        item: &'i Item,
        removed: &[ItemKey],
        policy: &'i Policy,
    ) -> Result<Quote<'i>, String> {
        if item.product_id.is_some() {
            return Err("it is already listed".into());
        } else if removed.contains(&item.key) {
            return Err("you deleted or unlisted its product".into());
        } else if self.is_in_shop(item) {
            return Err("the shop has a product with its GTIN or SKU; link that one".into());
        }
        let best = Supply::of(item, &[], policy).quotes.into_iter().next().ok_or_else(|| {
            let reason = item.offers.iter().find_map(|offer| quote::refusal(item, offer, policy));
            reason.map(|reason| reason.to_string()).unwrap_or_default()
        })?;
        if best.price < best.floor { Err("its cost or MAP is in quarantine".into()) } else { Ok(best) }
    }

    /// The same SKU on a different GTIN is a coincidence.
    fn is_in_shop(&self, item: &Item) -> bool {
        let gtin = item.gtin();
        let has_sku = |sku: &str| {
            self.own_skus.get(&sku.to_lowercase()).is_some_and(|own| own.is_none() || gtin.is_none())
        };
        gtin.is_some_and(|gtin| self.own_gtins.contains(&gtin))
            || item.offers.iter().any(|offer| has_sku(&offer.sku))
    }

    async fn describe(
        &self,
        db: &mut Db,
        chosen: &[(&Item, Quote<'_>)],
        policy: &Policy,
    ) -> Result<Vec<NewProduct>> {
        let keys: Vec<&str> = chosen.iter().map(|(item, _)| item.key.as_str()).collect();
        let select = "SELECT supplier_id, sku, details FROM {offers} FORCE INDEX (item) WHERE item IN (?)";
        let rows: Vec<(SupplierId, String, Deserialized<Details>)> = db.rows(select, &[&keys]).await?;
        let mut details: HashMap<_, _> =
            rows.into_iter().map(|(id, sku, details)| ((id, sku), details.0)).collect();
        let skus: Vec<&str> = chosen.iter().map(|(_, quote)| quote.offer.sku.as_str()).collect();
        let mut used = storefront::skus_in_use(db, &skus).await?;

        let product = |(item, quote): &(&Item, Quote)| {
            let offer = quote.offer;
            let details = details.remove(&(offer.supplier_id, offer.sku.clone())).unwrap_or_default();
            let title = [&details.title, &offer.name]
                .into_iter()
                .find(|title| !title.is_empty())
                .unwrap_or(&offer.sku);
            // Two suppliers may use one SKU for different items, and WooCommerce wants it unique.
            let is_free = used.insert(offer.sku.to_lowercase());
            NewProduct {
                sku: if is_free {
                    offer.sku.clone()
                } else {
                    format!("{}-{:06x}", offer.sku, xxh3_64(item.key.as_bytes()) >> 40)
                },
                gtin: item.gtin(),
                title: title.clone(),
                brand: offer.brand.clone(),
                category: offer.category.clone(),
                details,
                price: self.shop.round(quote.price),
                stock: Supply::of(item, &[], policy).stock().into(),
            }
        };
        Ok(chosen.iter().map(product).collect())
    }
}

impl From<NewProduct> for Planned {
    fn from(product: NewProduct) -> Self {
        let NewProduct { sku, gtin, title, brand, category, price, stock, .. } = product;
        Self { sku, gtin, name: title, brand, category, price, stock }
    }
}
