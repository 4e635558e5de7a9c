//! The contract that every kind of supplier keeps.

use super::*;
use crate::model::Row;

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
        name if name.ends_with("endpoint") => endpoint.unwrap_or_default(),
        "ca_file" => "",
        _ => "hunter2",
    };
    let values = kind.fields.iter().map(|field| (field.name.into(), value(field).into())).collect();
    Connection { values, session: None }
}

#[test]
fn the_catalog_comes_first_and_every_feed_with_figures_can_go_stale() {
    for kind in KINDS {
        assert_eq!(kind.feeds[0].role, Role::Catalog);
        for feed in kind.feeds {
            assert_eq!(
                feed.stale_after.is_some(),
                feed.role != Role::Deletions,
                "{}-{}",
                kind.name,
                feed.name
            );
        }
    }
}

#[test]
fn a_connector_needs_credentials_and_tls() {
    for kind in KINDS {
        assert!((kind.connect)(&connection(kind, None)).is_ok());
        assert!((kind.connect)(&Connection::default()).is_err());
        for endpoint in ["http://localhost", "ftp://localhost", "localhost"] {
            assert!((kind.connect)(&connection(kind, Some(endpoint))).is_err(), "{endpoint}");
        }
    }
}

#[test]
fn secrets_stay_out_of_debug_output_and_messages() {
    for kind in KINDS {
        let connection = connection(kind, None);
        assert!(!format!("{connection:?}").contains("hunter2"));
        assert_eq!(connection.redact(kind, "bad password hunter2"), "bad password [secret]");
    }
}

#[test]
fn no_reader_makes_a_row_of_an_error_page() {
    for feed in KINDS.iter().flat_map(|kind| kind.feeds) {
        for page in ["<html><body>502, Bad Gateway</body></html>\n", "Service unavailable\n", "{\"error\":1}"]
        {
            let mut rows = GoodRows::default();
            let _refusal = (feed.read)(&mut page.as_bytes(), &mut rows);
            assert_eq!(rows.0, 0, "{}: {page}", feed.name);
        }
    }
}
