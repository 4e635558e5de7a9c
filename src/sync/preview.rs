//! Reads a saved feed exactly as a sync would, without a database.

use std::{collections::HashSet, fs::File, io::BufReader, mem::take, path::Path};

use serde::Serialize;

use super::{guards::Rejection, scan};
use crate::{
    model::{
        Breaks, Details, Error, Figures, Flag, Gtin, Money, Part, Result, Row, Sku, restriction::Restriction,
    },
    suppliers::{Dialect, Feed, KINDS, Kind},
};

/// The rows are all in memory at once, in Rust and then in PHP.
const MAX_ROWS: usize = 100_000;

#[derive(Default, Serialize)]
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
    #[serde(flatten)]
    part: Option<PreviewPart>,
    #[serde(flatten)]
    supplement: Option<Supplement>,
}

/// Only what the row has.
#[derive(Serialize)]
struct Supplement {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    restrictions: Vec<Restriction>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attributes: Vec<(String, String)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    features: Vec<String>,
}

/// Only what the reply has.
#[derive(Serialize)]
struct PreviewPart {
    #[serde(skip_serializing_if = "String::is_empty")]
    style: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    colour: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    size: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breaks: Option<Breaks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flag: Option<Flag>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warehouses: Vec<Warehouse>,
}

#[derive(Serialize)]
struct Warehouse {
    location: String,
    quantity: Option<u32>,
}

/// The whole file is checked, however few rows are asked for.
pub fn preview(kind: &str, path: &Path, dialect: &Dialect, limit: Option<usize>) -> Result<Preview> {
    let feed = feed(kind)?;
    let file = File::open(path).map_err(|error| Error::unopenable(path, &error))?;
    let too_many = || Error::Input(format!("a preview holds at most {MAX_ROWS} rows; give a lower limit"));
    let (mut rows, mut skus) = (Vec::<PreviewRow>::new(), HashSet::new());
    let scan = scan::scan(
        (feed, dialect),
        &mut BufReader::with_capacity(64 * 1024, file),
        Vec::new(),
        None,
        |_, row| {
            if let Some(last) = rows.last_mut().filter(|last| last.part.is_some() && last.sku == row.sku) {
                last.add_stock(row.place.location, row.figures.quantity);
            } else if limit.is_none_or(|limit| rows.len() < limit) && skus.insert(scan::sku_hash(&row)) {
                rows.push(if feed.role.is_supplement() { PreviewRow::supplement(row) } else { row.into() });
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
            "there is no kind of feed called \"{kind}\"; the kinds are {}, atf-list",
            known.join(", ")
        ))
    })
}

impl PreviewRow {
    fn supplement(mut row: Row) -> Self {
        let Details { restrictions, attributes, text, features, .. } =
            row.description.take().unwrap_or_default().details;
        let supplement = Some(Supplement { restrictions, attributes, text, features });
        Self { supplement, location: String::new(), ..row.into() }
    }

    /// A part has a row for each warehouse in the feed, and one in all here.
    fn add_stock(&mut self, location: String, quantity: Option<u32>) {
        self.figures.quantity = self.figures.quantity.into_iter().chain(quantity).reduce(u32::saturating_add);
        if let Some(part) = self.part.as_mut().filter(|_| !location.is_empty()) {
            part.warehouses.push(Warehouse { location, quantity });
        }
    }
}

impl From<Part> for PreviewPart {
    fn from(Part { style, colour, size, breaks, flag, .. }: Part) -> Self {
        let breaks = breaks.dearest().map(|_| breaks);
        let minimum = breaks.as_ref().map(Breaks::minimum);
        Self { style, colour, size, minimum, breaks, flag, warehouses: Vec::new() }
    }
}

impl From<Row> for PreviewRow {
    fn from(row: Row) -> Self {
        let about = row.description.unwrap_or_default();
        let stated = |text: String| (!text.is_empty()).then_some(text);
        let mut preview = Self {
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
            part: about.part.map(|part| (*part).into()),
            supplement: None,
        };
        if preview.part.is_some() {
            let (location, quantity) = (take(&mut preview.location), preview.figures.quantity.take());
            preview.add_stock(location, quantity);
        }
        preview
    }
}
