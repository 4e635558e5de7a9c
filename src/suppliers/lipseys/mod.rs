//! Lipsey's: JSON over HTTPS, where most failures arrive as HTTP 200 and the body decides.

mod account;
mod envelope;
mod items;
mod orders;

use async_trait::async_trait;
use secrecy::SecretString;
use url::Url;

use super::{
    Cadence, Connector, DailyReport, Edition, Feed, Field, Kind, OrderDesk, Ordering, Picture, Role,
};
use crate::{
    model::{
        Lane, Result,
        time::{DAY, HOUR, MINUTE},
    },
    transport::{Downstream, http::Request},
};

const PICTURES: &str = "https://www.lipseyscloud.com/images";

pub static KIND: Kind = Kind {
    name: "lipseys",
    is_own_stock: false,
    is_crawled: false,
    fields: &[
        Field::plain("username"),
        Field::secret("password"),
        Field::address("endpoint"),
        Field::plain("ca_file"),
        Field::plain("dropship_username"),
        Field::secret("dropship_password"),
    ],
    feeds: &[
        Feed {
            name: "catalog",
            role: Role::Catalog,
            priced: true,
            located: false,
            cadence: Cadence::Every(4 * HOUR),
            lag: 4 * HOUR,
            stale_after: Some(DAY),
            version: 2,
            read: |input, _, sink| envelope::read_feed(input, sink, items::catalog_row),
        },
        Feed {
            name: "quantity",
            role: Role::Stock,
            priced: true,
            located: false,
            cadence: Cadence::Announced { otherwise: 10 * MINUTE },
            lag: HOUR,
            stale_after: Some(4 * HOUR),
            version: 1,
            read: |input, _, sink| envelope::read_feed(input, sink, items::pricing_row),
        },
    ],
    ordering: Ordering {
        lookup_wait: None,
        daily_report: Some(DailyReport { zone: "America/Chicago", ready_after: DAY + 6 * HOUR }),
        by_email: false,
        is_addressed: false,
        is_polled: false,
        knows_dealers: false,
        closed_until: |_| None,
    },
    connect: |connection| Ok(Box::new(account::Accounts::new(connection)?)),
};

#[async_trait(?Send)]
impl Connector for account::Accounts {
    async fn download(&mut self, feed: &Feed, _: Edition, out: &mut Downstream) -> Result<()> {
        let path = if feed.role == Role::Catalog { "items/CatalogFeed" } else { "items/PricingQuantityFeed" };
        self.send(Lane::Store, Request::get(path)).await?.stream(out).await
    }

    fn picture(&self, name: &str) -> Option<Picture> {
        let mut url = Url::parse(PICTURES).ok()?;
        url.path_segments_mut().ok()?.push(name);
        Some(Picture::Url(url.into()))
    }

    fn orders(&mut self) -> &mut dyn OrderDesk {
        self
    }

    fn session(&self) -> Option<SecretString> {
        Some(self.tokens_as_json())
    }
}

#[cfg(test)]
mod properties;
