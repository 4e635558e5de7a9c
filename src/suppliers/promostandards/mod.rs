//! PromoStandards: eight SOAP services, each with its own address and version. A supplier may lack any.
//!
//! Requests follow the schemas to the letter. Replies often do not, so they are read by local name, in any order.

mod client;
mod crawl;
mod desk;
mod html;
mod inventory;
mod invoices;
mod lists;
mod media;
mod notes;
mod pricing;
mod product;
mod purchase;
mod reply;
mod request;
mod saved;
mod services;
mod settings;
mod shipments;
mod status;
mod style;
mod values;
mod xml;

use async_trait::async_trait;

use self::{client::Client, settings::Settings};
use super::{Cadence, Connection, Connector, Crawler, Feed, Kind, OrderDesk, Ordering, Role};
use crate::model::{
    Result,
    time::{DAY, HOUR, MINUTE},
};

pub static KIND: Kind = Kind {
    name: "promostandards",
    is_own_stock: false,
    is_crawled: true,
    fields: settings::FIELDS,
    feeds: &[
        Feed {
            name: "product",
            role: Role::Catalog,
            priced: false,
            located: false,
            cadence: Cadence::Every(MINUTE),
            lag: 0,
            stale_after: Some(21 * DAY),
            version: 1,
            read: |input, _, sink| saved::read(input, sink, saved::product),
        },
        Feed {
            name: "pricing",
            role: Role::Prices,
            priced: true,
            located: false,
            cadence: Cadence::Every(MINUTE),
            lag: 0,
            stale_after: Some(14 * DAY),
            version: 1,
            read: |input, _, sink| saved::read(input, sink, saved::pricing),
        },
        Feed {
            name: "inventory",
            role: Role::Stock,
            priced: false,
            located: true,
            cadence: Cadence::Every(MINUTE),
            lag: 15 * MINUTE,
            stale_after: Some(DAY),
            version: 1,
            read: |input, _, sink| saved::read(input, sink, saved::inventory),
        },
    ],
    ordering: Ordering {
        lookup_wait: Some(48 * HOUR),
        daily_report: None,
        by_email: false,
        is_addressed: true,
        is_polled: true,
        knows_dealers: false,
        closed_until: |_| None,
    },
    connect: |connection| Ok(Box::new(Account::new(connection)?)),
};

struct Account {
    client: Client,
    settings: Settings,
}

impl Account {
    fn new(connection: &Connection) -> Result<Self> {
        let (client, settings) = (Client::new(connection)?, Settings::new(connection)?);
        connection.pacer.keep_to(settings.pace.clone());
        Ok(Self { client, settings })
    }
}

#[async_trait(?Send)]
impl Connector for Account {
    fn crawler(&mut self) -> Option<&mut dyn Crawler> {
        Some(self)
    }

    fn orders(&mut self) -> &mut dyn OrderDesk {
        self
    }
}

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;
