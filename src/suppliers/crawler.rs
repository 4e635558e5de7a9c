//! Suppliers that have no whole feed, and must be asked about each style.

use std::collections::{BTreeMap, BTreeSet};

use async_trait::async_trait;
use xxhash_rust::xxh3::xxh3_64;

use super::Role;
use crate::model::{Flag, Result, Row, Seconds, UnixTime};

/// What the owner has asked of the crawl.
#[derive(Debug, Clone)]
pub struct Plan {
    /// Empty for all that the supplier sells.
    pub styles: BTreeSet<String>,
    /// Between two counts of a listed style.
    pub stock_every: Seconds,
    /// Changes with any setting that would change a price.
    pub price_basis: String,
}

/// The styles on sale, each with a [`part_mark`] for every part of it that the list names.
pub type Range = BTreeMap<String, BTreeSet<u32>>;

/// A list has hundreds of thousands of parts, so their ids are not kept.
pub fn part_mark(id: &str) -> u32 {
    (xxh3_64(id.to_uppercase().as_bytes()) >> 32) as u32
}

/// What one feed says of one style.
#[derive(Debug, Default)]
pub struct Reading {
    /// Each has a part's id for its SKU, and a description with the [`Part`](crate::model::Part), as far as this
    /// feed knows it. Stock has a row for each warehouse; a part's rows add up to what can be had, and only the first
    /// has the description.
    pub rows: Vec<Row>,
    /// For every part of the style, with a row or without.
    pub flag: Option<Flag>,
    /// The supplier's own limit on keeping it.
    pub expires_at: Option<UnixTime>,
    /// Up to 255 bytes that save a call next time. The style's next reading, in any feed, is given it.
    pub memo: Option<String>,
}

/// [`Error::BadFeed`](crate::model::Error) is the supplier's last word on what was asked; asking again soon is no use.
#[async_trait(?Send)]
pub trait Crawler {
    fn plan(&self) -> &Plan;

    /// Whether the supplier has a service for the feed of this role.
    fn serves(&self, role: Role) -> bool;

    /// Every style on sale, or an error: never part of the list. `None` if the supplier keeps no list.
    async fn sellable(&mut self) -> Result<Option<Range>>;

    /// The styles whose description or pictures have changed, as far as the supplier can tell.
    async fn changed_since(&mut self, time: UnixTime) -> Result<BTreeSet<String>>;

    async fn read(&mut self, role: Role, style: &str, memo: &str, now: UnixTime) -> Result<Reading>;
}
