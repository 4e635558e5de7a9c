//! Reads a saved feed exactly as a sync would, without a database.

use std::{collections::HashSet, fs::File, io::BufReader, path::Path};

use serde::Serialize;

use super::{guards::Rejection, scan};
use crate::{
    model::{Error, Figures, Gtin, Money, Result, Row, Sku},
    suppliers::{Dialect, Feed, KINDS, Kind},
};

/// The rows are all in memory at once, in Rust and then in PHP.
const MAX_ROWS: usize = 100_000;

#[derive(Serialize)]
pub struct Preview {
    rows: Vec<PreviewRow>,
    rejected: Vec<Rejection>,
}

#[derive(Serialize)]
struct PreviewRow {
    sku: Sku,
    gtin: Option<Gtin>,
    name: Option<String>,
    brand: Option<String>,
    category: Option<String>,
    #[serde(flatten)]
    figures: Figures,
    msrp: Option<Money>,
    ffl_required: Option<bool>,
    #[serde(skip_serializing_if = "String::is_empty")]
    location: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    sold: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reorder_point: Option<u32>,
}

/// The whole file is checked, however few rows are asked for.
pub fn preview(kind: &str, path: &Path, dialect: &Dialect, limit: Option<usize>) -> Result<Preview> {
    let feed = feed(kind)?;
    let file = File::open(path).map_err(|error| Error::unopenable(path, &error))?;
    let too_many = || Error::Input(format!("a preview holds at most {MAX_ROWS} rows; give a lower limit"));
    let (mut rows, mut skus) = (Vec::new(), HashSet::new());
    let scan = scan::scan(
        (feed, dialect),
        &mut BufReader::with_capacity(64 * 1024, file),
        Vec::new(),
        None,
        |_, row| {
            if limit.is_none_or(|limit| rows.len() < limit) && skus.insert(scan::sku_hash(&row)) {
                rows.push(PreviewRow::from(row));
            }
            if rows.len() > MAX_ROWS { Err(too_many()) } else { Ok(()) }
        },
    )?;
    Ok(Preview { rows, rejected: scan.rejections.first })
}

fn feed(kind: &str) -> Result<&'static Feed> {
    let name = |kind: &Kind, feed: &Feed| {
        if kind.feeds.len() == 1 { kind.name.into() } else { format!("{}-{}", kind.name, feed.name) }
    };
    let feeds = || KINDS.iter().flat_map(|kind| kind.feeds.iter().map(|feed| (name(kind, feed), feed)));
    feeds().find(|(name, _)| name == kind).map(|(_, feed)| feed).ok_or_else(|| {
        let known: Vec<String> = feeds().map(|(name, _)| name).collect();
        Error::Input(format!(
            "there is no kind of feed called \"{kind}\"; the kinds are {}",
            known.join(", ")
        ))
    })
}

impl From<Row> for PreviewRow {
    fn from(row: Row) -> Self {
        let about = row.description.unwrap_or_default();
        let stated = |text: String| (!text.is_empty()).then_some(text);
        Self {
            sku: row.sku,
            gtin: about.gtin,
            name: stated(about.name),
            brand: stated(about.brand),
            category: stated(about.category),
            figures: row.figures,
            msrp: about.details.msrp,
            ffl_required: about.traits.ffl_required,
            location: row.place.location,
            sold: row.place.sold,
            reorder_point: row.place.reorder_point,
        }
    }
}
