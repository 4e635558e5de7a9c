//! Any supplier's spreadsheet, and the stock report of the owner's own stores.

mod allowance;
mod atf;
mod cells;
mod columns;
mod delimited;
mod numbers;
mod order_email;
mod outline;
mod source;
mod table;
mod unpack;
mod workbook;

pub use columns::Dialect;

use super::{Cadence, Feed, Field, Kind, Ordering, Role};
use crate::model::time::{DAY, HOUR, MINUTE};

const FEED: Feed = Feed {
    name: "catalog",
    role: Role::Catalog,
    priced: true,
    located: true,
    cadence: Cadence::Every(30 * MINUTE),
    lag: HOUR,
    // A weekday file must last the weekend.
    stale_after: Some(4 * DAY),
    version: 2,
    read: table::read,
};

pub static SUPPLIER: Kind = Kind {
    name: "file",
    is_own_stock: false,
    is_crawled: false,
    fields: &[
        // An address often carries a token.
        Field { secret: true, ..Field::address("source") },
        Field::plain("username"),
        Field::secret("password"),
        Field::plain("ca_file"),
        Field::plain("columns"),
        Field::plain("decimal"),
        Field::plain("encoding"),
        Field::plain("ffl_required"),
        Field::plain("order_email"),
    ],
    feeds: &[FEED],
    ordering: Ordering {
        lookup_wait: None,
        daily_report: None,
        by_email: true,
        is_addressed: false,
        is_polled: false,
        knows_dealers: false,
        closed_until: |_| None,
    },
    connect: |connection| source::connect(connection, columns::Column::Cost),
};

/// A report is made from the till at the time that it is dated, so it has no lag.
pub static STORES: Kind = Kind {
    name: "stores",
    is_own_stock: true,
    feeds: &[Feed { lag: 0, ..FEED }],
    connect: |connection| source::connect(connection, columns::Column::Quantity),
    ..SUPPLIER
};

#[cfg(test)]
mod properties;
