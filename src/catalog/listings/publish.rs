//! The writer: brings each product with mail up to date, a short transaction at a time.
//!
//! It locks a product's stock before it reads the product's mail. WooCommerce records that it is about to take
//! stock before it does. So either the writer sees the sale coming and stays away, or the sale waits for the
//! writer and then subtracts from the new figure.

use std::{collections::BTreeSet, time::Instant};

use serde::Serialize;

use super::{
    Hold, as_writer,
    decide::{advertising, decide},
    inbox::{self, Event, Mail},
    listing::{Listing, is_changing},
    parents, quantities,
    recover::recover_sales,
};
use crate::{
    catalog::{
        Policy,
        item::{Item, Offer},
        supply::Supply,
    },
    db::{Db, outbox},
    model::{Deadline, Error, ProductId, Result},
    storefront::{self, Product, Shop, Target, Update},
};

/// Sized so that a checkout which meets a batch waits for a few hundredths of a second.
const BATCH: usize = 300;

#[derive(Debug, Default, Serialize)]
pub struct Published {
    /// Products whose rows changed.
    pub written: usize,
    /// False if time ran out. Products that others were using wait for the next call either way.
    pub done: bool,
}

pub async fn publish(db: &mut Db, deadline: Deadline) -> Result<Published> {
    // From plain PHP there may be no shop. There are then no listings, and no mail.
    let is_needed = "SELECT EXISTS (SELECT 1 FROM {listings}) OR EXISTS (SELECT 1 FROM {inbox})";
    if db.row(is_needed, &[]).await? != Some(true) {
        return Ok(Published { written: 0, done: true });
    }
    let write = async |db: &mut Db, shop: &Shop| {
        follow_shop_settings(db, shop).await?;
        recover_sales(db, shop).await?;
        inbox::mark(db, "SELECT product_id FROM {listings} WHERE recheck_at <= ?", &[&db.now()]).await?;
        drain(db, shop, deadline).await
    };
    Ok(as_writer(db, deadline, write).await?.unwrap_or_default())
}

/// Marks every listing when a WooCommerce setting that bears on them has changed.
async fn follow_shop_settings(db: &mut Db, shop: &Shop) -> Result<()> {
    let current = shop.fingerprint();
    if db.recall::<String>("storefront").await?.as_ref() == Some(&current) {
        return Ok(());
    }
    db.transaction(async |db| {
        db.remember("storefront", &current).await?;
        inbox::mark_everything(db).await
    })
    .await
}

/// Call as the writer.
pub(super) async fn drain(db: &mut Db, shop: &Shop, deadline: Deadline) -> Result<Published> {
    let mut published = Published::default();
    let mut after = 0;
    loop {
        let started = Instant::now();
        let ids = inbox::products(db, after, 2 * BATCH).await?;
        let Some(last) = ids.last() else { return Ok(Published { done: true, ..published }) };
        after = *last;
        let mut outdated = BTreeSet::new();
        for batch in without_neighbours(&ids) {
            match db.transaction(async |db| write_batch(db, shop, &batch).await).await {
                Ok((written, parents)) => {
                    published.written += written;
                    outdated.extend(parents);
                }
                Err(Error::Busy(_)) => {}
                Err(error) => return Err(error),
            }
        }
        parents::refresh(db, shop, &Vec::from_iter(outdated)).await?;
        published.done = ids.len() < 2 * BATCH;
        if published.done || !deadline.fits_another(started) {
            return Ok(published);
        }
    }
}

/// Deals sorted ids into two batches. A sale that waits for a product holds the gap before it in the index of post
/// meta, where the previous product's new rows go. A batch that had both could deadlock, and the sale would lose.
fn without_neighbours(ids: &[ProductId]) -> impl Iterator<Item = Vec<ProductId>> {
    (0..ids.len().min(2)).map(|first| ids.iter().copied().skip(first).step_by(2).collect())
}

/// Returns how many products changed, and the parents that now have mail.
async fn write_batch(db: &mut Db, shop: &Shop, ids: &[ProductId]) -> Result<(usize, Vec<ProductId>)> {
    let listings = Listing::load(db, ids).await?;
    let listed: Vec<ProductId> = listings.iter().map(|listing| listing.product_id).collect();
    let locked = storefront::lock(db, shop, &listed).await?;
    // Mail is read before what it speaks of, so a later change leaves a later mark.
    let mut mail = inbox::read(db, ids).await?;
    let lines: Vec<u64> =
        mail.values().flat_map(|mail| &mail.events).filter_map(|(_, event)| event.line()).collect();
    let mut holds = Hold::load(db, &listed, &lines).await?;
    let policy = super::policy(db).await?;
    let keys: Vec<&str> = listings.iter().map(|listing| listing.item.as_str()).collect();
    let mut items = Item::load(db, &policy, &keys).await?;

    let mut batch = Batch::new(shop, &policy);
    for listing in listings {
        let id = listing.product_id;
        let mail = mail.remove(&id).unwrap_or_default();
        if locked.deleted.contains(&id) {
            batch.removed.push(id);
        } else if let Some(product) =
            locked.products.get(&id).filter(|_| !is_changing(&mail.events, policy.now))
        {
            let item = Item { product_id: Some(id), ..items.remove(&listing.item).unwrap_or_default() };
            batch.visit(&listing, product, &item, &mail, &holds.remove(&id).unwrap_or_default());
        } else {
            continue;
        }
        batch.read.extend(mail.ids);
    }
    // What is left is about products that are not listed. One that was may still have holds, and be linked again.
    let unlisted: Vec<ProductId> = mail.keys().copied().collect();
    let mut parents: BTreeSet<ProductId> =
        storefront::listed_variations(db, &unlisted).await?.into_iter().map(|(parent, _)| parent).collect();
    for (id, mail) in mail {
        if parents.contains(&id) || mail.events.iter().any(|(_, event)| *event == Event::VariationsChanged) {
            parents.insert(id);
            continue;
        }
        for (at, event) in mail.events {
            if let Event::Settled { line, settled: true } = event {
                Hold::settle(db, line, at).await?;
            }
        }
        batch.read.extend(mail.ids);
    }
    let outdated: Vec<ProductId> = batch.update.parents().into_iter().collect();
    inbox::post_all(db, &outdated, Event::VariationsChanged).await?;
    parents.extend(outdated);
    Ok((batch.write(db).await?, parents.into_iter().collect()))
}

struct Batch<'a> {
    shop: &'a Shop,
    policy: &'a Policy,
    update: Update<'a>,
    listings: Vec<Listing>,
    holds: Vec<Hold>,
    removed: Vec<ProductId>,
    newly_under_floor: Vec<ProductId>,
    read: Vec<u64>,
}

impl<'a> Batch<'a> {
    fn new(shop: &'a Shop, policy: &'a Policy) -> Self {
        Self {
            shop,
            policy,
            update: Update::new(shop, policy.now),
            listings: Vec::new(),
            holds: Vec::new(),
            removed: Vec::new(),
            newly_under_floor: Vec::new(),
            read: Vec::new(),
        }
    }

    fn visit(
        &mut self,
        stored: &Listing,
        product: &Product,
        item: &Item,
        mail: &Mail,
        stored_holds: &[Hold],
    ) {
        let was_asked = |wanted| mail.events.iter().any(|(_, event)| *event == wanted);
        let (mut listing, mut holds) = (stored.clone(), stored_holds.to_vec());
        // A report of the owner's stores counts the same units as a shelf count, and replaces it.
        let is_own = |offer: &&Offer| {
            self.policy.account(offer.supplier_id).is_some_and(|account| account.kind.is_own_stock)
        };
        let most_on_shelf =
            if item.offers.iter().filter(is_own).any(|offer| !offer.withdrawn) { 0 } else { u32::MAX };
        listing.shelf = listing.shelf.min(most_on_shelf);
        listing.catch_up(product, &mail.events, &mut holds);
        listing.shelf = listing.shelf.min(most_on_shelf);
        for hold in &mut holds {
            let is_counted = |offer| hold.counts_against(offer, &self.policy.settings);
            let is_reflected =
                hold.settled_at.is_some() && !item.offers.iter().filter(|o| !o.withdrawn).any(is_counted);
            hold.released = hold.from_supplier == 0 || is_reflected;
        }

        if was_asked(Event::Unlisted) {
            self.removed.push(listing.product_id);
            if product.is_goods {
                let backorders = product.backorders.clone().or(listing.paused_backorders.take());
                listing.shelf = listing.shelf.saturating_add(Supply::of(item, &holds, self.policy).own);
                self.update.set(
                    product,
                    &Target {
                        regular_price: None,
                        stock: listing.shelf.into(),
                        backorders,
                        quantities: None,
                        advertising: None,
                    },
                );
            }
        } else if product.is_goods && !product.is_trashed {
            let mut supply = Supply::of(item, &holds, self.policy);
            supply.quotes.retain(|_| self.shop.obstacle().is_none());
            for quote in &mut supply.quotes {
                quantities::round(quote, self.shop);
            }
            let confirmed = was_asked(Event::PriceConfirmed);
            let mut decision = decide(&mut listing, product, &supply, confirmed, self.policy.now);
            decision.advertising = item.map().map(|map| advertising(map, &listing, &supply));
            self.update.set(product, &decision);
        } else {
            (listing.unmet_floor, listing.recheck_at) = (None, None);
        }

        if listing.unmet_floor.is_some() && stored.unmet_floor.is_none() {
            self.newly_under_floor.push(listing.product_id);
        }
        self.holds.extend(holds.into_iter().filter(|hold| !stored_holds.contains(hold)));
        if listing != *stored {
            self.listings.push(listing);
        }
    }

    async fn write(self, db: &mut Db) -> Result<usize> {
        Listing::save(db, &self.listings).await?;
        Hold::save(db, &self.holds).await?;
        Listing::remove(db, &self.removed).await?;
        db.delete_by_id("{inbox}", &self.read).await?;
        if !self.newly_under_floor.is_empty() {
            let ids: Vec<String> = self.newly_under_floor.iter().map(ToString::to_string).collect();
            let body = format!(
                "The price of these products is under their cost or MAP, so supplier stock is not being sold: {}. \
                 Raise or release each price, or confirm it.",
                ids.join(", ")
            );
            outbox::alert(db, "Products are priced under their floor", &body).await?;
        }
        self.update.write(db).await
    }
}
