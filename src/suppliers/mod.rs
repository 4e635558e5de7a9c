//! Each supplier's wire format, behind one interface. No other module names a supplier.

mod connection;
mod crawler;
mod feed;
mod fields;
mod file;
mod json;
mod lines;
mod lipseys;
mod news;
mod ordering;
mod picture;
mod promostandards;
mod rsr;

use async_trait::async_trait;
use secrecy::SecretString;

pub use connection::{Connection, Field};
use connection::{Login, Logins};
pub use crawler::{Crawler, Plan, Range, Reading, part_mark};
pub use feed::{Cadence, Feed, Heading, Role, Sink};
pub use file::Dialect;
pub use news::{News, Scope, Topic};
pub use ordering::{
    Consignment, DailyReport, Destination, Email, Found, OrderDesk, Ordering, Placement, PricedPart, Stage,
    Transfers, UNCOUNTED,
};
pub use picture::Picture;

use crate::{
    model::{Error, Result, UnixTime},
    transport::Downstream,
};

pub static KINDS: [&Kind; 5] =
    [&rsr::KIND, &lipseys::KIND, &promostandards::KIND, &file::SUPPLIER, &file::STORES];

/// What one kind of supplier needs and can do.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    /// Its stock is in the owner's own stores: sold first, and never ordered from.
    pub is_own_stock: bool,
    /// Its feeds are read a style at a time, through a [`Crawler`].
    pub is_crawled: bool,
    pub fields: &'static [Field],
    /// The catalog comes first.
    pub feeds: &'static [Feed],
    pub ordering: Ordering,
    /// Checks the connection's fields. Nothing is sent until the connector is used.
    pub connect: fn(&Connection) -> Result<Box<dyn Connector>>,
}

impl Kind {
    pub fn named(name: &str) -> Result<&'static Self> {
        KINDS.into_iter().find(|kind| kind.name == name).ok_or_else(|| {
            let known = KINDS.map(|kind| kind.name).join(", ");
            Error::Input(format!("there is no kind of supplier called \"{name}\"; the kinds are {known}"))
        })
    }
}

/// The edition of a feed that the supplier has on offer now.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Edition {
    /// Known only where the feed is a file.
    pub modified: Option<UnixTime>,
}

impl Edition {
    /// There is nothing to fetch.
    pub const NONE: Self = Self { modified: Some(0) };
}

#[async_trait(?Send)]
pub trait Connector {
    /// Looks at what is on offer, at far less cost than downloading it.
    async fn edition(&mut self, _feed: &Feed) -> Result<Edition> {
        Ok(Edition::default())
    }

    /// Streams that edition. Success means that every byte of it arrived.
    async fn download(&mut self, feed: &Feed, _: Edition, _: &mut Downstream) -> Result<()> {
        Err(Error::Input(format!(
            "this supplier has no whole {} feed; it is read a style at a time",
            feed.name
        )))
    }

    /// Where the picture is that an offer's details name.
    fn picture(&self, name: &str) -> Option<Picture> {
        Picture::at(name)
    }

    /// Fetches a [`Picture::File`], unless it is too large.
    async fn fetch_picture(&mut self, _path: &str, _max_bytes: u64) -> Result<Vec<u8>> {
        Err(Error::Input("this supplier has no server for pictures".into()))
    }

    fn crawler(&mut self) -> Option<&mut dyn Crawler> {
        None
    }

    fn dialect(&self) -> Dialect {
        Dialect::default()
    }

    fn orders(&mut self) -> &mut dyn OrderDesk;

    /// What is worth keeping for the next run.
    fn session(&self) -> Option<SecretString> {
        None
    }

    async fn close(&mut self) {}
}

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;
