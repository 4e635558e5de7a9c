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
pub use money::{Money, Percent, plain_decimal, short_decimal};
pub use options::Options;
pub use order::{Lane, Order, OrderLine, OrderStatus, Parcel};
pub use part::{Break, Breaks, Flag, Part};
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

#[cfg(test)]
mod properties;
