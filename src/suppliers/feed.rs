//! What a supplier declares about each of its feeds.

use std::io::BufRead;

use super::Dialect;
use crate::model::{Result, Row, Seconds, UnixTime};

#[derive(Debug)]
pub struct Feed {
    pub name: &'static str,
    pub role: Role,
    /// Whether its rows carry cost and MAP.
    pub priced: bool,
    /// Whether a SKU may have a row for each location.
    pub located: bool,
    pub cadence: Cadence,
    /// How much older than the edition its figures may be.
    pub lag: Seconds,
    /// How long it may go without a new edition before it stops being believed.
    pub stale_after: Option<Seconds>,
    /// Seeds the row digests. Raise it whenever `read` changes what it makes of a row.
    pub version: u64,
    pub read: fn(&mut dyn BufRead, &Dialect, &mut dyn Sink) -> Result<Heading>,
}

/// What a feed is for, which also settles what it means when a SKU leaves it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Describes the offers. One that leaves is withdrawn.
    Catalog,
    /// Fresher figures. A SKU that leaves has no stock.
    Stock,
    /// Costs, where the catalog has none.
    Prices,
    /// Offers that are discontinued, whatever the catalog says. It may be empty.
    Deletions,
    /// Where offers may not go. A SKU that leaves has no restriction.
    Restrictions,
    /// Text and attributes for new products.
    Details,
}

impl Role {
    pub fn has_figures(self) -> bool {
        matches!(self, Self::Catalog | Self::Stock | Self::Prices)
    }

    /// The supplier need not have such a feed, and its goods sell without it.
    pub fn is_supplement(self) -> bool {
        matches!(self, Self::Restrictions | Self::Details)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Cadence {
    Every(Seconds),
    /// Each edition says when the next is due. `otherwise` is the wait when it does not.
    Announced {
        otherwise: Seconds,
    },
    /// A file that changes unannounced, about this often.
    Watched(Seconds),
}

/// What a feed says about itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct Heading {
    pub next_update: Option<UnixTime>,
    /// Where many lines make one row, how many were good. A file cut in half could still have every row.
    pub lines: Option<usize>,
}

/// Takes a feed's rows. A reader offers each row's bytes first, and decodes only those that are not known.
pub trait Sink {
    /// Whether exactly these bytes were a good row last time. If so, they count as read.
    fn recognises(&mut self, raw: &[u8]) -> bool;

    /// Takes a decoded row, or the reason why there is none.
    fn take(&mut self, line: u32, raw: &[u8], row: Result<Row, String>) -> Result<()>;
}
