//! The archive as the owner sees it: each offer, and what it would sell for.

use std::collections::BTreeSet;

use rust_decimal::Decimal;
use serde::Serialize;

use super::{
    Filter, ItemKey, Policy,
    item::{Item, Offer},
    listings::{self, Hold},
    quote::{self, Quote, Unbuyable},
    supply::Supply,
};
use crate::{
    db::Db,
    model::{Breaks, Gtin, Money, Page, ProductId, Result},
};

#[derive(Serialize)]
pub struct OfferView {
    item: ItemKey,
    supplier: String,
    sku: String,
    gtin: Option<Gtin>,
    name: String,
    brand: String,
    category: String,
    style: Option<String>,
    colour: Option<String>,
    size: Option<String>,
    ffl_required: Option<bool>,
    cost: Option<Money>,
    minimum: u32,
    /// What a unit costs from each quantity up.
    breaks: Breaks,
    map: Option<Money>,
    quantity: Option<u32>,
    stock: u32,
    price: Option<Money>,
    floor: Option<Money>,
    landed: Option<Money>,
    /// The percent of the price that is left after landed cost and the card fee.
    margin: Option<Decimal>,
    best: bool,
    unbuyable: Option<Unbuyable>,
    product_id: Option<ProductId>,
}

/// `limit` counts the items looked at, so a page may be short, or empty, and still have a next.
pub async fn offers(
    db: &mut Db,
    filter: &Filter,
    after: &str,
    limit: usize,
) -> Result<Page<OfferView, ItemKey>> {
    let policy = listings::policy(db).await?;
    let Page { rows: keys, next } = filter.keys(db, after, limit).await?;
    let items = listings::items_with_products(db, &policy, &keys).await?;
    let products: Vec<ProductId> = items.iter().filter_map(|item| item.product_id).collect();
    let holds = Hold::load(db, &products, &[]).await?;
    let mut rows = Vec::new();
    for item in &items {
        let holds = item.product_id.and_then(|id| holds.get(&id)).map_or(&[][..], Vec::as_slice);
        let supply = Supply::of(item, holds, &policy);
        if filter.admits_supply(&supply) {
            rows.extend(item.offers.iter().map(|offer| view(item, offer, &supply.quotes, &policy)));
        }
    }
    Ok(Page { rows, next })
}

#[derive(Serialize)]
pub struct Labels {
    brands: BTreeSet<String>,
    categories: BTreeSet<String>,
}

/// The names that a filter can choose from.
pub async fn labels(db: &mut Db, filter: &Filter) -> Result<Labels> {
    let suppliers = filter.suppliers(db).await?;
    let select = "
        SELECT DISTINCT CAST(brand AS BINARY), CAST(category AS BINARY)
        FROM {offers} FORCE INDEX (item)
        WHERE supplier_id IN (?)";
    let pairs: Vec<(String, String)> = db.rows(select, &[&suppliers]).await?;
    let (mut brands, mut categories): (BTreeSet<_>, BTreeSet<_>) = pairs.into_iter().unzip();
    brands.remove("");
    categories.remove("");
    Ok(Labels { brands, categories })
}

/// An offer's style, colour and size, where it has them.
pub(super) fn part_labels(offer: &Offer) -> [Option<String>; 3] {
    let labels = offer.part.as_ref().map(|part| [&part.style, &part.colour, &part.size]);
    labels
        .map(|labels| labels.map(|label| Some(label.clone()).filter(|it| !it.is_empty())))
        .unwrap_or_default()
}

fn view(item: &Item, offer: &Offer, quotes: &[Quote], policy: &Policy) -> OfferView {
    let rank = quotes.iter().position(|quote| std::ptr::eq(quote.offer, offer));
    let quote = rank.and_then(|rank| quotes.get(rank));
    let [style, colour, size] = part_labels(offer);
    let margin = |quote: &Quote| {
        let left = quote.price.amount() - (quote.landed + policy.settings.card_fee(quote.price)).amount();
        Some((left * Decimal::ONE_HUNDRED).checked_div(quote.price.amount())?.round_dp(1))
    };
    OfferView {
        item: item.key.clone(),
        landed: quote.map(|quote| quote.landed),
        margin: quote.and_then(margin),
        supplier: policy.account(offer.supplier_id).map(|account| account.name.clone()).unwrap_or_default(),
        sku: offer.sku.clone(),
        gtin: item.gtin(),
        name: offer.name.clone(),
        brand: offer.brand.clone(),
        category: offer.category.clone(),
        style,
        colour,
        size,
        ffl_required: offer.traits.ffl_required,
        cost: offer.cost,
        minimum: offer.minimum(),
        breaks: offer.part.as_ref().map(|part| part.breaks.clone()).unwrap_or_default(),
        map: offer.map,
        quantity: offer.quantity,
        stock: quote.map_or(0, |quote| quote.stock),
        price: quote.map(|quote| quote.price),
        floor: quote.map(|quote| quote.floor),
        best: rank == Some(0),
        unbuyable: quote::refusal(item, offer, policy),
        product_id: item.product_id,
    }
}
