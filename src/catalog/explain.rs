//! How a product's price came about, and what a new rule would make of others'.

use serde::Serialize;

use super::{
    Filter, ItemKey, Policy,
    browse::{self, OfferView},
    item::Item,
    listings::{
        self,
        view::{self, ListingView, Selection},
    },
    pricing,
    rules::{self, Rule},
    supply::Supply,
};
use crate::{
    db::Db,
    model::{Money, Percent, ProductId, Result},
};

/// As many listings as can be priced twice while the owner waits.
const SAMPLE: usize = 1500;
const EXAMPLES: usize = 20;

#[derive(Serialize)]
pub struct Explanation {
    listing: ListingView,
    offers: Vec<OfferView>,
    price: Option<Steps>,
}

#[derive(Serialize)]
struct Steps {
    supplier: String,
    cost: Money,
    freight: Money,
    markup: Option<Percent>,
    profit: Option<Money>,
    ending: Option<Money>,
    card_fee: Money,
    map: Option<Money>,
    floor: Money,
    price: Money,
    /// The ids of those that apply, the winner first.
    rules: Vec<u32>,
}

#[derive(Default, Serialize)]
pub struct Effect {
    listings: u64,
    examined: usize,
    is_partial: bool,
    rises: usize,
    falls: usize,
    rows: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    product_id: Option<ProductId>,
    name: String,
    price: Option<Money>,
    new_price: Option<Money>,
}

/// `None` for a product that is not listed, as a variable product's parent is not.
pub async fn product(db: &mut Db, id: ProductId) -> Result<Option<Explanation>> {
    let select = "SELECT item FROM {listings} WHERE product_id = ?";
    let Some(key) = db.row::<ItemKey>(select, &[&id]).await? else { return Ok(None) };
    let Some(listing) = view::listings(db, &Selection::of(id), 0, 1).await?.rows.pop() else {
        return Ok(None);
    };
    let (policy, keys) = (listings::policy(db).await?, [key]);
    let items = listings::items_with_products(db, &policy, &keys).await?;
    let saved = rules::list(db).await?;
    let steps = |item: &Item| {
        let best = Supply::of(item, &[], &policy).quotes.into_iter().next()?;
        let cost = best.offer.cost?;
        let applies = |rule: &&Rule| rule.applies(item, best.account, cost);
        let rules: Vec<&Rule> = policy.rules.iter().filter(applies).collect();
        let (markup, profit) = pricing::margin(&rules);
        Some(Steps {
            supplier: best.account.name.clone(),
            cost,
            freight: Money::new(best.landed.amount() - cost.amount()),
            markup,
            profit,
            ending: rules.iter().find_map(|rule| rule.ending),
            card_fee: policy.settings.card_fee(best.price),
            map: item.map(),
            floor: best.floor,
            price: best.price,
            rules: saved.iter().filter(|saved| applies(&&saved.rule)).map(|saved| saved.id).collect(),
        })
    };
    let offers = browse::offers(db, &Filter::of_items(keys.to_vec()), "", 1).await?.rows;
    Ok(Some(Explanation { listing, offers, price: items.first().and_then(steps) }))
}

/// A locked price is left out, since no rule moves it.
pub async fn rule(db: &mut Db, rule: &Rule) -> Result<Effect> {
    rules::check(db, rule).await?;
    let (before, after) = (listings::policy(db).await?, listings::policy_with(db, Some(rule)).await?);
    let products = view::listings(db, &Selection::of(rule.product.unwrap_or(0)), 0, SAMPLE).await?.rows;
    let keys: Vec<ItemKey> = db
        .rows(
            "SELECT DISTINCT offer.item
             FROM {listings} AS listing
             STRAIGHT_JOIN {offers} AS offer FORCE INDEX (item) ON offer.item = listing.item
             WHERE NOT price_locked AND (? IS NULL OR product_id IN (?))
                 AND (? IS NULL OR brand = ?) AND (? IS NOT NULL OR ? IS NULL OR category = ?)
                 AND (? IS NULL OR supplier_id = ? OR COALESCE(?, ?) IS NOT NULL)
             LIMIT ?",
            &[
                &rule.product,
                &products.iter().map(|listing| listing.product_id).collect::<Vec<_>>(),
                &rule.brand,
                &rule.brand,
                &rule.brand,
                &rule.category,
                &rule.category,
                &rule.supplier,
                &rule.supplier.as_ref().and_then(|name| Some(before.account_named(name)?.id)),
                &rule.brand,
                &rule.category,
                &SAMPLE,
            ],
        )
        .await?;
    let mut effect = Effect {
        listings: db.row("SELECT COUNT(*) FROM {listings}", &[]).await?.unwrap_or(0),
        examined: keys.len(),
        is_partial: keys.len() == SAMPLE,
        ..Effect::default()
    };
    for item in listings::items_with_products(db, &before, &keys).await? {
        let priced = |policy: &Policy| Supply::of(&item, &[], policy).quotes.first().map(|best| best.price);
        let (price, new_price) = (priced(&before), priced(&after));
        effect.rises += usize::from(new_price > price);
        effect.falls += usize::from(new_price < price && new_price.is_some());
        if price != new_price && effect.rows.len() < EXAMPLES {
            let name = item.offers.first().map(|offer| offer.name.clone()).unwrap_or_default();
            effect.rows.push(Change { product_id: item.product_id, name, price, new_price });
        }
    }
    Ok(effect)
}
