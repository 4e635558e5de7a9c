//! An item and its offers, each with the newest figures that any feed has for it.

use std::collections::BTreeMap;

use mysql_async::prelude::FromRow;

use super::{Policy, parts};
use crate::{
    db::Db,
    model::{FeedId, Gtin, Money, Part, ProductId, Result, Sku, SupplierId, Traits, UnixTime},
    suppliers::Role,
};

/// A GTIN of 14 digits, or `supplier id:SKU` for an offer that stands alone.
pub type ItemKey = String;

pub fn key(gtin: Option<Gtin>, supplier: SupplierId, sku: &Sku) -> ItemKey {
    gtin.map_or_else(|| format!("{supplier}:{}", sku.as_str()), |gtin| gtin.to_string())
}

#[derive(Debug, Default)]
pub struct Item {
    pub key: ItemKey,
    pub product_id: Option<ProductId>,
    pub offers: Vec<Offer>,
}

#[derive(Debug, Default)]
pub struct Offer {
    pub supplier_id: SupplierId,
    pub sku: String,
    pub name: String,
    pub brand: String,
    pub category: String,
    pub traits: Traits,
    pub withdrawn: bool,
    pub cost: Option<Money>,
    pub map: Option<Money>,
    /// What the feed says instead, while the owner has not accepted it.
    pub quarantined_cost: Option<Money>,
    pub quarantined_map: Option<Money>,
    pub quantity: Option<u32>,
    pub allocated: bool,
    /// The earliest time that the quantity could date from.
    pub as_of: UnixTime,
    pub part: Option<Box<Part>>,
    /// Its style's own prices or stock have gone unread for too long, whatever the rest of the feed has.
    pub is_outdated: bool,
}

impl Offer {
    pub fn available(&self) -> u32 {
        self.quantity.filter(|_| !self.allocated).unwrap_or(0)
    }

    /// The fewest units that the supplier will sell.
    pub fn minimum(&self) -> u32 {
        self.part.as_ref().map_or(1, |part| part.breaks.minimum())
    }

    /// What each of so many units costs. Breaks count only while the cost that they begin at is the accepted one.
    pub fn cost_of(&self, units: u32) -> Option<Money> {
        let breaks = self.part.as_ref().map(|part| &part.breaks).filter(|it| it.dearest() == self.cost);
        breaks.and_then(|breaks| breaks.cost_of(units)).or(self.cost)
    }
}

/// An offer beside one feed's figures for it.
#[derive(FromRow)]
#[expect(clippy::struct_excessive_bools, reason = "the columns of a row")]
struct Reading {
    item: ItemKey,
    supplier_id: SupplierId,
    sku: String,
    name: String,
    brand: String,
    category: String,
    ffl_required: Option<bool>,
    nfa: bool,
    drop_ships: bool,
    approval_to_buy: bool,
    approval_to_drop_ship: bool,
    feed_id: FeedId,
    present: bool,
    cost: Option<Money>,
    map: Option<Money>,
    quantity: Option<u32>,
    allocated: Option<bool>,
    discontinued: bool,
    quarantined_cost: Option<Money>,
    quarantined_map: Option<Money>,
}

impl Item {
    /// The items that have any offer, without their product ids.
    pub async fn load(db: &mut Db, policy: &Policy, keys: &[&str]) -> Result<BTreeMap<ItemKey, Self>> {
        let mut readings: Vec<Reading> = db
            .rows(
                "SELECT item, offer.supplier_id, offer.sku, name, brand, category,
                        ffl_required, nfa, drop_ships, approval_to_buy, approval_to_drop_ship,
                        figure.feed_id, present, figure.cost, figure.map, quantity, allocated, discontinued,
                        doubt.cost AS quarantined_cost, doubt.map AS quarantined_map
                 FROM {offers} AS offer FORCE INDEX (item)
                 STRAIGHT_JOIN {figures} AS figure FORCE INDEX (PRIMARY)
                     ON figure.supplier_id = offer.supplier_id AND figure.sku = offer.sku
                 LEFT JOIN {quarantine} AS doubt FORCE INDEX (PRIMARY)
                     ON doubt.supplier_id = figure.supplier_id AND doubt.sku = figure.sku
                     AND doubt.feed_id = figure.feed_id
                 WHERE item IN (?)",
                &[&keys],
            )
            .await?;
        readings.sort_by(|a, b| (a.supplier_id, &a.sku).cmp(&(b.supplier_id, &b.sku)));
        let mut items: BTreeMap<ItemKey, Self> = BTreeMap::new();
        for readings in readings.chunk_by(|a, b| (a.supplier_id, &a.sku) == (b.supplier_id, &b.sku)) {
            if let Some((key, offer)) = newest(readings, policy) {
                items
                    .entry(key.clone())
                    .or_insert_with(|| Self { key, ..Self::default() })
                    .offers
                    .push(offer);
            }
        }
        parts::attach(db, policy, items.values_mut().flat_map(|item| &mut item.offers)).await?;
        Ok(items)
    }

    /// Yes if any supplier says so; otherwise no if any says so; otherwise unknown.
    pub fn needs_dealer(&self) -> Option<bool> {
        self.offers.iter().filter_map(|offer| offer.traits.ffl_required).max()
    }

    /// The highest that any supplier who carries it gives.
    pub fn map(&self) -> Option<Money> {
        self.offers.iter().filter(|offer| !offer.withdrawn).filter_map(|offer| offer.map).max()
    }

    pub fn gtin(&self) -> Option<Gtin> {
        Gtin::parse(&self.key)
    }
}

fn newest(readings: &[Reading], policy: &Policy) -> Option<(ItemKey, Offer)> {
    let first = readings.first()?;
    let feeds = &policy.account(first.supplier_id)?.feeds;
    let mut dated: Vec<_> = readings
        .iter()
        .filter_map(|reading| Some((feeds.iter().find(|feed| feed.id == reading.feed_id)?, reading)))
        .collect();
    dated.sort_by_key(|(feed, _)| std::cmp::Reverse((feed.as_of, feed.id)));

    let present = || dated.iter().filter(|(_, reading)| reading.present);
    let prices = present().find(|(feed, _)| feed.spec.priced).map(|(_, reading)| reading);
    let stock = dated.iter().find_map(|(feed, reading)| {
        let has_left_stock_feed = feed.spec.role == Role::Stock && !reading.present;
        Some((if has_left_stock_feed { 0 } else { reading.quantity? }, feed.as_of.unwrap_or_default()))
    });
    let offer = Offer {
        supplier_id: first.supplier_id,
        sku: first.sku.clone(),
        name: first.name.clone(),
        brand: first.brand.clone(),
        category: first.category.clone(),
        traits: Traits {
            ffl_required: first.ffl_required,
            nfa: first.nfa,
            drop_ships: first.drop_ships,
            approval_to_buy: first.approval_to_buy,
            approval_to_drop_ship: first.approval_to_drop_ship,
        },
        withdrawn: present().all(|(feed, _)| feed.spec.role != Role::Catalog)
            || present().any(|(_, reading)| reading.discontinued),
        cost: prices.and_then(|reading| reading.cost?.nonzero()),
        map: prices.and_then(|reading| reading.map),
        quarantined_cost: prices.and_then(|reading| reading.quarantined_cost),
        quarantined_map: prices.and_then(|reading| reading.quarantined_map),
        quantity: stock.map(|(quantity, _)| quantity),
        allocated: present().find_map(|(_, reading)| reading.allocated).unwrap_or(false),
        as_of: stock.map_or(0, |(_, as_of)| as_of),
        ..Offer::default()
    };
    Some((first.item.clone(), offer))
}
