//! Lipsey's: JSON over HTTPS, where most failures arrive as HTTP 200 and the body decides.

mod account;
mod envelope;
mod items;

use async_trait::async_trait;
use secrecy::SecretString;

use super::{Cadence, Connection, Connector, Edition, Feed, Field, Kind, Role};
use crate::{
    model::{
        Result,
        time::{DAY, HOUR, MINUTE},
    },
    transport::{Downstream, http::Http},
};

pub static KIND: Kind = Kind {
    name: "lipseys",
    fields: &[
        Field::plain("username"),
        Field::secret("password"),
        Field::plain("endpoint"),
        Field::plain("ca_file"),
    ],
    feeds: &[
        Feed {
            name: "catalog",
            role: Role::Catalog,
            priced: true,
            cadence: Cadence::Every(4 * HOUR),
            lag: 4 * HOUR,
            stale_after: Some(DAY),
            version: 1,
            read: |input, sink| envelope::read_feed(input, sink, items::catalog_row),
        },
        Feed {
            name: "quantity",
            role: Role::Stock,
            priced: true,
            cadence: Cadence::Announced { otherwise: 10 * MINUTE },
            lag: HOUR,
            stale_after: Some(4 * HOUR),
            version: 1,
            read: |input, sink| envelope::read_feed(input, sink, items::pricing_row),
        },
    ],
    connect,
};

struct Lipseys {
    http: Http,
    dealer: account::Account,
}

fn connect(connection: &Connection) -> Result<Box<dyn Connector>> {
    Ok(Box::new(Lipseys {
        http: Http::new(connection.endpoint("endpoint", "https://api.lipseys.com/api/integration/")?)?,
        dealer: account::Account {
            email: connection.required("username")?.into(),
            password: connection.required("password")?.into(),
            token: connection.session.clone(),
        },
    }))
}

#[async_trait(?Send)]
impl Connector for Lipseys {
    async fn download(&mut self, feed: &Feed, _: Edition, out: &mut Downstream) -> Result<()> {
        let path = if feed.role == Role::Catalog { "items/CatalogFeed" } else { "items/PricingQuantityFeed" };
        self.dealer.send(&self.http, || self.http.get(path)).await?.stream(out).await
    }

    fn session(&self) -> Option<SecretString> {
        self.dealer.token.clone()
    }
}
