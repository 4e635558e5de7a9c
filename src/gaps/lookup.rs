//! The gap lookup. It only ever adds to the menu: whatever goes wrong with the archive, the answer is the menu's.

use std::{
    collections::{HashMap, HashSet},
    time::Instant,
};

use serde::{Deserialize, Serialize};

use super::{
    locations::{self, Location},
    placement::placements,
    stocked::{Stocked, stocked},
};
use crate::{
    catalog::{
        Filter, ItemKey, Policy,
        item::{Item, Offer},
        listings, quote,
        supply::Supply,
    },
    db::Db,
    model::{Deadline, Error, Gtin, Money, Page, ProductId, Result, Seconds},
    storefront::{self, Absence, Placement, Shop},
};

/// The first page of ids is sized to hold enough gaps in a usual shop, and each later one is twice the last.
const IDS_PER_GAP: usize = 8;
const MAX_IDS_PER_PAGE: usize = 8000;
const ROWS_PER_FETCH: usize = 500;

/// A product id, or as text a GTIN or the location's SKU.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum MenuId {
    Product(ProductId),
    Item(String),
}

pub struct Request {
    pub location: String,
    /// Without it, WooCommerce's.
    pub menu: Option<Vec<MenuId>>,
    pub filter: Filter,
    pub why: Option<Absence>,
    pub after: ItemKey,
    pub limit: usize,
}

#[derive(Serialize)]
pub struct Answer {
    /// Long, so it is converted apart from the rest.
    #[serde(skip)]
    pub menu: Vec<MenuId>,
    gaps: Vec<Gap>,
    next: Option<ItemKey>,
    /// Why the archive added nothing, if it could not.
    reason: Option<String>,
}

#[derive(Serialize)]
pub struct Gap {
    item: ItemKey,
    sku: String,
    gtin: Option<Gtin>,
    name: String,
    brand: String,
    category: String,
    quantity: u32,
    sold: Option<u32>,
    price: Option<Money>,
    product_id: Option<ProductId>,
    why: Absence,
    /// The oldest that the figure could be, in seconds.
    age: Seconds,
}

impl Answer {
    pub fn menu_only(menu: Vec<MenuId>, cause: &Error) -> Self {
        Self { menu, gaps: Vec::new(), next: None, reason: Some(cause.to_string()) }
    }
}

pub async fn stock_gaps(db: &mut Db, request: &Request, deadline: Deadline) -> Result<Answer> {
    let has_shop = Shop::find(db).await?.is_some();
    let menu = match &request.menu {
        Some(menu) => menu.clone(),
        None if has_shop => storefront::menu(db).await?.into_iter().map(MenuId::Product).collect(),
        None => {
            return Err(Error::Input("there is no WooCommerce in this database, so give the menu".into()));
        }
    };
    let search = Search { request, menu: Some(Menu::new(&menu)), has_shop };
    let slow = |_| Error::Database("the archive did not answer within the time budget".into());
    Ok(match tokio::time::timeout(deadline.remaining(), search.run(db, None)).await.map_err(slow).flatten() {
        Ok(Page { rows, next }) => Answer { menu, gaps: rows, next, reason: None },
        Err(cause) => Answer::menu_only(menu, &cause),
    })
}

/// WooCommerce's gaps, without reading its whole menu. A page ends early at the deadline.
pub async fn page(db: &mut Db, request: &Request, deadline: Deadline) -> Result<Page<Gap, ItemKey>> {
    if request.menu.is_some() {
        return Err(Error::Input("menu: give it to stockGaps()".into()));
    }
    Shop::load(db).await?;
    Search { request, menu: None, has_shop: true }.run(db, Some(deadline)).await
}

struct Menu {
    /// Sorted.
    products: Vec<ProductId>,
    names: HashSet<String>,
}

impl Menu {
    fn new(ids: &[MenuId]) -> Self {
        let mut menu = Self { products: Vec::new(), names: HashSet::new() };
        for id in ids {
            match id {
                MenuId::Product(id) => menu.products.push(*id),
                MenuId::Item(name) => menu
                    .names
                    .extend(Gtin::parse(name).map(|gtin| gtin.to_string()).into_iter().chain([name.clone()])),
            }
        }
        menu.products.sort_unstable();
        menu
    }

    fn has_product(&self, id: Option<ProductId>) -> bool {
        id.is_some_and(|id| self.products.binary_search(&id).is_ok())
    }

    /// An item that the menu names by one of its SKUs is on it under all of them.
    fn strike_from(&self, stocked: &mut Vec<Stocked>) {
        let named =
            stocked.iter().filter(|row| self.names.contains(&row.item) || self.names.contains(&row.sku));
        let named: HashSet<ItemKey> = named.map(|row| row.item.clone()).collect();
        stocked.retain(|row| !self.has_product(row.product_id) && !named.contains(&row.item));
    }
}

struct Search<'a> {
    request: &'a Request,
    /// Without it, the shop is asked about each page of products.
    menu: Option<Menu>,
    has_shop: bool,
}

impl Search<'_> {
    /// Walks the ids a page at a time, and stops as soon as there are enough gaps.
    async fn run(&self, db: &mut Db, pause: Option<Deadline>) -> Result<Page<Gap, ItemKey>> {
        let Request { limit, after, .. } = self.request;
        db.migrate().await?;
        let policy = listings::policy(db).await?;
        let location = locations::named(db, &policy.accounts, &self.request.location).await?;
        check_ready(&location, &policy)?;
        let (mut gaps, mut after) = (Vec::new(), after.clone());
        let mut page_size = (limit * IDS_PER_GAP).clamp(ROWS_PER_FETCH, MAX_IDS_PER_PAGE);
        loop {
            let started = Instant::now();
            let Page { rows: mut page, next } =
                stocked(db, (&location, &self.request.filter), &policy, &after, page_size).await?;
            let has_parts = policy.account(location.supplier_id).is_some_and(|it| it.kind.is_crawled);
            self.strike_menu(db, &mut page, has_parts).await?;
            for left_out in page.chunks((limit + limit / 4).clamp(50, ROWS_PER_FETCH)) {
                for gap in self.fetch(db, left_out, &location, &policy).await? {
                    // The location may have one item under several SKUs.
                    if gaps.last().is_none_or(|last: &Gap| last.item != gap.item) {
                        gaps.push(gap);
                    }
                }
                if gaps.len() >= *limit {
                    gaps.truncate(*limit);
                    let next = gaps.last().map(|gap| gap.item.clone());
                    return Ok(Page { rows: gaps, next });
                }
            }
            match next {
                Some(next) if pause.is_none_or(|pause| pause.fits_another(started)) => after = next,
                next => return Ok(Page { rows: gaps, next }),
            }
            page_size = MAX_IDS_PER_PAGE.min(page_size * 2);
        }
    }

    /// Finding what is on the menu by id spares fetching it. A variation is on it through its parent.
    async fn strike_menu(&self, db: &mut Db, page: &mut Vec<Stocked>, has_parts: bool) -> Result<()> {
        if let Some(menu) = &self.menu {
            menu.strike_from(page);
        }
        if self.has_shop && (has_parts || self.menu.is_none()) {
            let products: Vec<ProductId> = page.iter().filter_map(|row| row.product_id).collect();
            let placed = storefront::placements(db, &products).await?;
            page.retain(|row| {
                !row.product_id.and_then(|id| placed.get(&id)).is_some_and(|it| self.shows(it))
            });
        }
        Ok(())
    }

    fn shows(&self, placement: &Placement) -> bool {
        self.menu.as_ref().map_or(placement.absence.is_none(), |menu| menu.has_product(placement.product_id))
    }

    /// The rows for these ids, less those that a listing would not be allowed to sell either.
    async fn fetch(
        &self,
        db: &mut Db,
        left_out: &[Stocked],
        location: &Location,
        policy: &Policy,
    ) -> Result<Vec<Gap>> {
        let Request { filter, why, menu, .. } = self.request;
        let keys: Vec<ItemKey> = left_out.iter().map(|row| row.item.clone()).collect();
        let items: HashMap<ItemKey, Item> = listings::items_with_products(db, policy, &keys)
            .await?
            .into_iter()
            .map(|item| (item.key.clone(), item))
            .collect();
        let passing = left_out.iter().filter_map(|row| {
            let item = items.get(&row.item).filter(|item| filter.admits_offers(item, policy))?;
            let offer = item
                .offers
                .iter()
                .find(|offer| offer.supplier_id == location.supplier_id && offer.sku == row.sku)?;
            let supply = Supply::of(item, &[], policy);
            let is_sellable = location.is_own
                || (offer.available() >= offer.minimum() && quote::refusal(item, offer, policy).is_none());
            (is_sellable && filter.admits_supply(&supply))
                .then(|| (row, item, offer, supply.quotes.first().map(|best| best.price)))
        });
        let passing: Vec<(&Stocked, &Item, &Offer, Option<Money>)> = passing.collect();
        let placements =
            placements(db, &passing.iter().map(|(_, item, ..)| *item).collect::<Vec<_>>(), self.has_shop)
                .await?;

        let gaps =
            passing.into_iter().zip(placements).filter_map(|((row, item, offer, price), placement)| {
                let absence = placement
                    .absence
                    .filter(|_| self.has_shop)
                    .or(menu.as_ref().map(|_| Absence::NotOnMenu))?;
                (!self.shows(&placement) && why.is_none_or(|why| why == absence)).then(|| Gap {
                    item: row.item.clone(),
                    sku: row.sku.clone(),
                    gtin: item.gtin(),
                    name: offer.name.clone(),
                    brand: offer.brand.clone(),
                    category: offer.category.clone(),
                    quantity: row.quantity.unwrap_or(offer.available()),
                    sold: row.sales,
                    price,
                    product_id: placement.product_id,
                    why: absence,
                    age: policy.now - policy.figures_time(offer),
                })
            });
        Ok(gaps.collect())
    }
}

fn check_ready(location: &Location, policy: &Policy) -> Result<()> {
    let fault = match policy.account(location.supplier_id) {
        Some(account) if !account.terms.enabled => "is switched off",
        Some(account) if account.feeds.first().is_some_and(|catalog| catalog.as_of.is_none()) => {
            "has not finished its first sync"
        }
        Some(account) if account.has_stale_feed(policy.now) && !location.is_own => "has a stale feed",
        _ => return Ok(()),
    };
    Err(Error::Input(format!("the archive is not ready: {} {fault}", location.name)))
}
