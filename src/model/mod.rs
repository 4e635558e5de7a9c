//! Plain values. Nothing here touches a database, a socket or PHP.

mod address;
mod error;
mod gtin;
mod invoice;
mod licence;
mod money;
mod options;
mod order;
mod part;
mod problem;
pub mod restriction;
mod row;
mod sku;
pub mod spreadsheet;
pub mod time;

pub use address::Address;
pub use error::{Error, Result, excerpt};
pub use gtin::Gtin;
pub use invoice::{Invoice, InvoiceLine};
pub use licence::Licence;
pub use money::{Money, Percent, plain_decimal, short_decimal, stored_sum};
pub use options::Options;
pub use order::{Lane, Order, OrderLine, OrderStatus, Parcel};
pub use part::{Break, Breaks, Flag, Part};
pub use problem::{About, Problem};
pub use row::{Description, Details, Figures, Place, Row, Traits};
pub use sku::Sku;
pub use time::{Deadline, Seconds, UnixTime};

pub type SupplierId = u32;
pub type FeedId = u32;
pub type ProductId = u64;

/// Part of a long list. Passing `next` back as `after` gives the next part.
#[derive(serde::Serialize)]
pub struct Page<T, Cursor> {
    pub rows: Vec<T>,
    pub next: Option<Cursor>,
}

impl<T, Cursor> Page<T, Cursor> {
    /// A page that is full may not be the last.
    pub fn of(rows: Vec<T>, limit: usize, cursor: impl FnOnce(&T) -> Cursor) -> Self {
        Self { next: rows.last().filter(|_| rows.len() == limit).map(cursor), rows }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U, Cursor> {
        Page { rows: self.rows.into_iter().map(convert).collect(), next: self.next }
    }
}

#[cfg(test)]
mod properties;
