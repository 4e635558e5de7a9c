//! The contract that every kind of supplier keeps.

use super::*;
use crate::model::{Address, Lane, Licence, Money, Part, Row};

#[derive(Default)]
struct GoodRows(usize);

impl Sink for GoodRows {
    fn recognises(&mut self, _: &[u8]) -> bool {
        false
    }

    fn take(&mut self, _: u32, _: &[u8], row: Result<Row, String>) -> Result<()> {
        self.0 += usize::from(row.is_ok());
        Ok(())
    }
}

fn connection(kind: &Kind, endpoint: Option<&str>) -> Connection {
    let value = |field: &Field| match field.name {
        // Nothing is sent, and such a kind has no address of its own.
        "order_endpoint" => endpoint.unwrap_or("https://localhost"),
        name if name.ends_with("endpoint") => endpoint.unwrap_or_default(),
        "source" => endpoint.unwrap_or_default(),
        "ca_file" => "",
        name if Dialect::SETTINGS.contains(&name) => "",
        "order_email" | "email" => "orders@example.com",
        name if name.ends_with("username") || name.ends_with("password") || !kind.is_crawled => "hunter2",
        _ => "",
    };
    let values = kind.fields.iter().map(|field| (field.name.into(), value(field).into())).collect();
    Connection { values, ..Connection::default() }
}

#[test]
fn the_catalog_comes_first_and_every_feed_with_figures_can_go_stale() {
    for kind in KINDS {
        assert_eq!(kind.feeds[0].role, Role::Catalog);
        for feed in kind.feeds {
            assert_eq!(
                feed.stale_after.is_some(),
                !matches!(feed.role, Role::Deletions | Role::Details),
                "{}-{}",
                kind.name,
                feed.name
            );
        }
    }
}

#[test]
fn a_connector_refuses_plain_http_and_a_login_in_its_address() {
    for kind in KINDS {
        assert!((kind.connect)(&connection(kind, None)).is_ok());
        for endpoint in ["http://localhost", "localhost", "https://user:secret@localhost"] {
            assert!((kind.connect)(&connection(kind, Some(endpoint))).is_err(), "{endpoint}");
        }
    }
}

#[test]
fn secrets_stay_out_of_debug_output() {
    for kind in KINDS {
        let connection = connection(kind, None);
        assert!(!format!("{connection:?}").contains("hunter2"));
    }
}

#[test]
fn no_reader_makes_a_row_of_an_error_page() {
    for feed in KINDS.iter().flat_map(|kind| kind.feeds) {
        for page in ["<html><body>502, Bad Gateway</body></html>\n", "Service unavailable\n", "{\"error\":1}"]
        {
            let mut rows = GoodRows::default();
            let _refusal = (feed.read)(&mut page.as_bytes(), &Dialect::default(), &mut rows);
            assert_eq!(rows.0, 0, "{}: {page}", feed.name);
        }
    }
}

#[test]
fn every_api_needs_credentials_and_can_say_what_became_of_an_order() {
    for kind in KINDS.iter().filter(|kind| !kind.ordering.by_email) {
        assert!((kind.connect)(&Connection::default()).is_err());
        assert!(kind.ordering.lookup_wait.is_some() || kind.ordering.daily_report.is_some(), "{}", kind.name);
    }
}

#[test]
fn an_address_that_does_not_fit_is_refused_and_never_cut() {
    let good = Address {
        name: "Pat Doe".into(),
        line1: "1 Sample Rd".into(),
        city: "Nowhere".into(),
        state: "tn".into(),
        zip: "37000-1234".into(),
        phone: "(615) 555-0100".into(),
        ..Address::default()
    };
    let licence = Licence::parse("1-62-037-01-8K-00042").unwrap();
    let part = Part { style: "S".into(), id: "A".into(), ..Part::default() };
    let part = PricedPart { part, name: "Shirt".into(), price: Money::ZERO };
    for kind in KINDS {
        let mut connector = (kind.connect)(&connection(kind, None)).unwrap();
        assert!(connector.orders().login(Lane::Buyer).is_ok());
        let mut passes = |destination| {
            connector
                .orders()
                .check(&Consignment {
                    number: "SL1".into(),
                    destination,
                    units: [("A".into(), 1)].into(),
                    parts: [("A".into(), part.clone())].into(),
                    store: good.clone(),
                    created_at: 0,
                })
                .is_ok()
        };
        assert!(passes(Destination::Buyer(good.clone())));
        let to_dealer = Destination::Dealer { licence: licence.clone(), buyer: good.clone() };
        assert_eq!(passes(to_dealer), !kind.is_crawled);
        assert!(!passes(Destination::Buyer(Address { line1: "x".repeat(101), ..good.clone() })));
        assert!(!passes(Destination::Buyer(Address { company: "x".repeat(101), ..good.clone() })));
        assert!(!passes(Destination::Buyer(Address { zip: "3700".into(), ..good.clone() })));
        assert!(!passes(Destination::Dealer {
            licence: licence.clone(),
            buyer: Address { name: String::new(), ..good.clone() }
        }));
    }
}
