//! RSR Group: feeds are files on an FTPS server, replaced without notice. Orders go through a JSON API.

mod catalog;
mod departments;
mod details;
mod direct_connect;
mod files;
mod order_reply;
mod order_request;
mod restrictions;
mod stock;

use async_trait::async_trait;

use super::{Cadence, Connection, Connector, Edition, Feed, Field, Kind, OrderDesk, Ordering, Picture, Role};
use crate::{
    model::{
        Result,
        time::{DAY, HOUR, MINUTE},
    },
    transport::Downstream,
};

pub static KIND: Kind = Kind {
    name: "rsr",
    is_own_stock: false,
    is_crawled: false,
    fields: &[
        Field::plain("username"),
        Field::secret("password"),
        Field::address("endpoint"),
        Field::plain("ca_file"),
        Field::secret("api_password"),
        Field::plain("dropship_username"),
        Field::secret("dropship_password"),
        Field::plain("email"),
        Field::address("api_endpoint"),
    ],
    feeds: &[
        Feed {
            name: "catalog",
            role: Role::Catalog,
            priced: true,
            located: false,
            cadence: Cadence::Watched(2 * HOUR),
            lag: 2 * HOUR,
            stale_after: Some(DAY),
            version: 1,
            read: |input, _, sink| catalog::FORMAT.read(input, sink),
        },
        Feed {
            name: "quantity",
            role: Role::Stock,
            priced: false,
            located: false,
            cadence: Cadence::Watched(5 * MINUTE),
            lag: 5 * MINUTE,
            stale_after: Some(2 * HOUR),
            version: 1,
            read: |input, _, sink| stock::QUANTITIES.read(input, sink),
        },
        Feed {
            name: "deleted",
            role: Role::Deletions,
            priced: false,
            located: false,
            cadence: Cadence::Watched(2 * HOUR),
            lag: 2 * HOUR,
            stale_after: None,
            version: 1,
            read: |input, _, sink| stock::DELETIONS.read(input, sink),
        },
        Feed {
            name: "restrictions",
            role: Role::Restrictions,
            priced: false,
            located: false,
            cadence: Cadence::Watched(2 * HOUR),
            lag: 2 * HOUR,
            stale_after: Some(3 * DAY),
            version: 1,
            read: |input, _, sink| restrictions::read(input, sink),
        },
        Feed {
            name: "attributes",
            role: Role::Details,
            priced: false,
            located: false,
            cadence: Cadence::Watched(2 * HOUR),
            lag: 2 * HOUR,
            stale_after: None,
            version: 1,
            read: |input, _, sink| details::ATTRIBUTES.read(input, sink),
        },
        Feed {
            name: "descriptions",
            role: Role::Details,
            priced: false,
            located: false,
            cadence: Cadence::Watched(DAY),
            lag: DAY,
            stale_after: None,
            version: 1,
            read: |input, _, sink| details::DESCRIPTIONS.read(input, sink),
        },
    ],
    ordering: Ordering {
        lookup_wait: Some(HOUR),
        daily_report: None,
        by_email: false,
        is_addressed: false,
        is_polled: false,
        knows_dealers: true,
        closed_until: direct_connect::closed_until,
    },
    connect,
};

struct Rsr {
    files: files::FileServer,
    orders: direct_connect::DirectConnect,
}

fn connect(connection: &Connection) -> Result<Box<dyn Connector>> {
    Ok(Box::new(Rsr {
        files: files::FileServer::new(connection)?,
        orders: direct_connect::DirectConnect::new(connection)?,
    }))
}

#[async_trait(?Send)]
impl Connector for Rsr {
    async fn edition(&mut self, feed: &Feed) -> Result<Edition> {
        self.files.edition(feed).await
    }

    async fn download(&mut self, feed: &Feed, edition: Edition, out: &mut Downstream) -> Result<()> {
        self.files.download(feed, edition.modified.unwrap_or_default(), out).await
    }

    fn picture(&self, name: &str) -> Option<Picture> {
        files::picture_path(name).map(Picture::File)
    }

    async fn fetch_picture(&mut self, path: &str, max_bytes: u64) -> Result<Vec<u8>> {
        self.files.fetch(path, max_bytes).await
    }

    fn orders(&mut self) -> &mut dyn OrderDesk {
        &mut self.orders
    }

    async fn close(&mut self) {
        self.files.log_out().await;
    }
}

#[cfg(test)]
mod properties;
