//! A checkout's last look at stock that is low or old. A supplier that does not answer in time blocks no sale.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use super::{
    count,
    inquiry::{Inquiry, patiently},
};
use crate::{
    catalog::{
        ItemKey, Policy,
        accounts::{Channel, Vault},
        item::{Item, Offer},
        listings::{self, Hold},
        quote::Quote,
        supply::{Supply, own_offers},
    },
    db::{Db, Rows},
    model::{Deadline, Error, Lane, Part, ProductId, Result, Seconds, SupplierId, UnixTime, time::MINUTE},
};

/// With the database work around it, the whole check stays within 1.5 s.
pub const BUDGET: Duration = Duration::from_millis(1250);

/// How long an answer, or a failure to answer, saves asking again. A refused login must not be repeated soon.
const REMEMBERED: Seconds = MINUTE;
const REFUSAL_REMEMBERED: Seconds = 15 * MINUTE;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    product_id: ProductId,
    quantity: u32,
}

#[derive(Debug, Serialize)]
pub struct Shortage {
    product_id: ProductId,
    available: u32,
}

type Answers = HashMap<(SupplierId, String), u32>;

/// A product whose supplier stock is in question.
struct Question<'a> {
    product_id: ProductId,
    wanted: u32,
    shelf: u32,
    /// Sold, and not yet ordered: a supplier's live figure still includes them.
    unordered: u32,
    quotes: Vec<Quote<'a>>,
}

pub async fn check_stock(
    db: &mut Db,
    vault: &Vault,
    cart: &[Wanted],
    deadline: Deadline,
) -> Result<Vec<Shortage>> {
    let mut wanted: BTreeMap<ProductId, u32> = BTreeMap::new();
    for line in cart {
        let total = wanted.entry(line.product_id).or_default();
        *total = total.saturating_add(line.quantity);
    }
    let products: Vec<ProductId> = wanted.keys().copied().collect();
    let select = "SELECT item, shelf FROM {listings} WHERE product_id IN (?)";
    let shelves: HashMap<ItemKey, u32> = db.rows(select, &[&products]).await?.into_iter().collect();
    if shelves.is_empty() {
        return Ok(Vec::new());
    }
    let (holds, policy) = (Hold::load(db, &products, &[]).await?, listings::policy(db).await?);
    let items =
        listings::items_with_products(db, &policy, &shelves.keys().cloned().collect::<Vec<_>>()).await?;
    let questions = items.iter().filter_map(|item| {
        let product_id = item.product_id?;
        let holds = holds.get(&product_id).map_or(&[][..], Vec::as_slice);
        Question::new(item, (product_id, *wanted.get(&product_id)?), *shelves.get(&item.key)?, holds, &policy)
    });
    let questions: Vec<Question> = questions.collect();
    if questions.is_empty() {
        return Ok(Vec::new());
    }
    let answers = answers(db, vault, &questions, deadline).await?;
    Ok(questions.iter().filter_map(|question| question.shortage(&answers)).collect())
}

impl<'a> Question<'a> {
    fn new(
        item: &'a Item,
        (product_id, wanted): (ProductId, u32),
        shelf: u32,
        holds: &[Hold],
        policy: &'a Policy,
    ) -> Option<Self> {
        let Supply { own, mut quotes } = Supply::of(item, holds, policy);
        let shelf = shelf.saturating_add(own);
        let (best, settings) = (quotes.first()?, &policy.settings);
        let needed = wanted.checked_sub(shelf).filter(|needed| *needed > 0)?;
        let is_low = best.stock < needed.saturating_add(settings.live_check_below);
        let is_old = policy.now - best.offer.as_of > Seconds::from(settings.live_check_age) * MINUTE;
        // With no stock at all the product is on backorder, which the owner has chosen to take.
        if best.stock == 0 || !(is_low || is_old || best.offer.part.is_some()) {
            return None;
        }
        quotes.retain(|quote| quote.offer.available() > 0 && !quote.is_own());
        let unordered = holds
            .iter()
            .filter(|hold| hold.settled_at.is_none())
            .map(|hold| hold.from_supplier.saturating_sub(hold.placed))
            .sum();
        // Those that the owner's stores will fill are already off `own`.
        let in_stores: u32 = own_offers(item, policy).map(Offer::available).fold(0, u32::saturating_add);
        Some(Self {
            product_id,
            wanted,
            shelf,
            unordered: u32::saturating_sub(unordered, in_stores - own),
            quotes,
        })
    }

    fn shortage(&self, answers: &Answers) -> Option<Shortage> {
        let live = |quote: &Quote| answers.get(&(quote.account.id, quote.offer.sku.clone())).copied();
        self.quotes.iter().find_map(live)?;
        let units =
            |quote: &Quote| live(quote).unwrap_or(quote.offer.available()).saturating_sub(quote.buffer);
        let supply =
            self.quotes.iter().map(units).fold(0, u32::saturating_add).saturating_sub(self.unordered);
        let available = supply.saturating_add(self.shelf);
        (available < self.wanted).then_some(Shortage { product_id: self.product_id, available })
    }
}

/// Asks every supplier at once for what it has not said in the last minute.
async fn answers(
    db: &mut Db,
    vault: &Vault,
    questions: &[Question<'_>],
    deadline: Deadline,
) -> Result<Answers> {
    let now = db.now();
    let quotes = || questions.iter().flat_map(|question| &question.quotes);
    let skus: Vec<&str> = quotes().map(|quote| quote.offer.sku.as_str()).chain([""]).collect();
    let suppliers: Vec<SupplierId> = quotes().map(|quote| quote.account.id).collect();
    let select = "
        SELECT supplier_id, sku, quantity FROM {live_stock}
        WHERE supplier_id IN (?) AND sku IN (?) AND expires_at > ?";
    let known: Vec<(SupplierId, String, u32)> = db.rows(select, &[&suppliers, &skus, &now]).await?;
    let mut answers: Answers =
        known.into_iter().map(|(supplier, sku, quantity)| ((supplier, sku), quantity)).collect();

    let mut asking = BTreeMap::new();
    for Quote { account, offer, .. } in quotes() {
        if [offer.sku.as_str(), ""].iter().all(|sku| !answers.contains_key(&(account.id, (*sku).into()))) {
            asking.entry(account.id).or_insert((*account, Vec::new())).1.push(*offer);
        }
    }
    let asked = join_all(asking.into_values().map(async |(account, offers)| {
        let (mut channel, mut found) = (Channel::open(vault, account).ok()?, Vec::new());
        let (inquiry, result) = ask(&mut channel, &offers, &mut found, (now, deadline)).await?;
        Some((account.id, channel, offers, inquiry, found, result))
    }));

    let mut rows = Rows::default();
    for (supplier, mut channel, offers, inquiry, found, result) in asked.await.into_iter().flatten() {
        for (reported, quantity) in found {
            let skus = offers.iter().map(|offer| offer.sku.as_str());
            let Some(offer) = Part::position(skus, &reported).and_then(|at| offers.get(at)) else { continue };
            if offer.part.is_none() {
                rows.push(&[&supplier, &offer.sku, &quantity, &(now + REMEMBERED)]);
            }
            answers.insert((supplier, offer.sku.clone()), quantity);
        }
        if let Err(error) = result {
            let rest = if matches!(error, Error::Login(_)) { REFUSAL_REMEMBERED } else { REMEMBERED };
            rows.push(&[&supplier, &"", &0_u32, &(now + rest)]);
        }
        channel.record(db, &inquiry.purpose(None)).await?;
    }
    db.write_rows("REPLACE INTO {live_stock} (supplier_id, sku, quantity, expires_at) VALUES ?", &rows)
        .await?;
    Ok(answers)
}

/// `None` if the account has no login to ask with.
async fn ask(
    channel: &mut Channel<'_>,
    offers: &[&Offer],
    found: &mut Vec<(String, u32)>,
    (now, deadline): (UnixTime, Deadline),
) -> Option<(Inquiry, Result<()>)> {
    let parts: Vec<(&str, &Part)> =
        offers.iter().filter_map(|offer| Some((offer.sku.as_str(), offer.part.as_deref()?))).collect();
    if parts.is_empty() {
        let (orders, skus) =
            (channel.connector.orders(), offers.iter().map(|it| it.sku.clone()).collect::<Vec<_>>());
        orders.login(Lane::Store).ok()?;
        let result = patiently(deadline, orders.check_stock(&skus, found)).await;
        return Some((Inquiry::Stock { skus }, result));
    }
    let styles = parts.iter().map(|(_, part)| part.style.clone()).collect();
    let result = count::for_checkout(channel, &parts, &styles, found, (now, deadline)).await;
    Some((Inquiry::Count { styles }, result))
}
