//! The attributes file and the sell descriptions.

use encoding_rs::WINDOWS_1252;

use super::catalog::Columns;
use crate::{
    model::{Details, Place, Row, Sku, excerpt},
    suppliers::{
        fields::{self, NAME_CHARS, TEXT_CHARS, tidy},
        lines::Format,
    },
};

/// 55 columns, like the catalog's.
pub const ATTRIBUTES: Format =
    Format { encoding: WINDOWS_1252, decode: attributes, looks_cut: |last, _| attributes(last).is_err() };

/// `SELLCOPY;ZZH-100-BLK;"Text"` and `FEATURES;ZZH-100-BLK;"One";"Another"`
pub const DESCRIPTIONS: Format =
    Format { encoding: WINDOWS_1252, decode: description, looks_cut: lost_quote };

const COLUMNS: usize = 55;
const DEPARTMENT: usize = 7;
const MAX_FEATURES: usize = 50;

/// What a shopper would want of them, in the order to show it. Columns count from 1.
const SHOWN: [(&str, &[usize]); 39] = [
    ("Model", &[30, 31]),
    ("Type", &[42]),
    ("Caliber", &[21, 22]),
    ("Action", &[4]),
    ("Barrel length", &[6]),
    ("Barrel type", &[5]),
    ("Capacity", &[11]),
    ("Finish", &[16]),
    ("Chamber", &[8]),
    ("Chokes", &[9]),
    ("Frame", &[20]),
    ("Grips", &[24]),
    ("Stock", &[50]),
    ("Safety", &[39]),
    ("Sights", &[40]),
    ("Hand", &[25]),
    ("Fits", &[17, 18]),
    ("Size", &[41]),
    ("Color", &[48]),
    ("Material", &[49]),
    ("Grain weight", &[23]),
    ("Feet per second", &[19]),
    ("Casing", &[15]),
    ("Dram", &[13]),
    ("Ounces of shot", &[35]),
    ("Units per box", &[43]),
    ("Units per case", &[44]),
    ("Power", &[37]),
    ("Objective", &[34]),
    ("Reticle", &[38]),
    ("MOA", &[29]),
    ("Diameter", &[47]),
    ("Lens color", &[51]),
    ("Edge", &[14]),
    ("Handle color", &[52]),
    ("Accessories", &[3]),
    ("Packaging", &[36]),
    ("Condition", &[10]),
    ("NSN", &[33]),
];

fn attributes(line: &str) -> Result<Row, String> {
    let columns = Columns(line.split(';').collect());
    let found = columns.0.len() - usize::from(columns.0.len() > COLUMNS && line.ends_with(';'));
    if found != COLUMNS {
        return Err(format!("the row has {found} columns instead of {COLUMNS}"));
    }
    let department = columns.get(DEPARTMENT);
    // A semicolon inside a field would pass for a final one, but for the department being out of place.
    if columns.0.len() > COLUMNS && department.parse::<u8>().is_err() {
        return Err(format!("column {DEPARTMENT} should be a department, not \"{}\"", excerpt(department)));
    }
    let value = |numbers: &[usize]| {
        let mut values: Vec<String> =
            numbers.iter().map(|number| columns.text(*number, NAME_CHARS)).collect();
        values.retain(|value| !value.is_empty());
        values.dedup();
        tidy(&values.join(", "), NAME_CHARS)
    };
    let attributes = fields::attributes(SHOWN.map(|(name, numbers)| (name, value(numbers))));
    Ok(Row::supplement(Sku::parse(columns.get(1))?, Details { attributes, ..Details::default() }))
}

/// RSR's layout says commas, and its files have semicolons.
fn description(line: &str) -> Result<Row, String> {
    let malformed = || format!("\"{}\" is not SELLCOPY or FEATURES, a stock number and text", excerpt(line));
    let separator = line.chars().find(|char| matches!(char, ';' | ',' | '\t')).ok_or_else(malformed)?;
    let mut fields = line.trim_end_matches(separator).splitn(3, separator).map(str::trim);
    let (kind, sku, rest) = (fields.next(), fields.next(), fields.next().unwrap_or_default());
    let sku = Sku::parse(sku.ok_or_else(malformed)?.trim_matches('"'))?;
    // An inch mark inside the quotes is not always doubled, so only a quote beside a separator ends a text.
    let texts: Vec<String> = match rest.strip_prefix('"') {
        Some(rest) => {
            let inside = rest.strip_suffix('"').ok_or("the text has no closing quote")?;
            inside.split(&format!("\"{separator}\"")).map(|text| text.replace("\"\"", "\"")).collect()
        }
        None => rest.split(separator).map(Into::into).collect(),
    };
    match kind.unwrap_or_default().trim_matches('"') {
        "SELLCOPY" => {
            let text = tidy(&texts.join(&separator.to_string()), TEXT_CHARS);
            Ok(Row::supplement(sku, Details { text, ..Details::default() }))
        }
        "FEATURES" => {
            let features = texts.iter().map(|text| tidy(text, NAME_CHARS)).filter(|text| !text.is_empty());
            let details = Details { features: features.take(MAX_FEATURES).collect(), ..Details::default() };
            let place = Place { location: "features".into(), ..Place::default() };
            Ok(Row { place, ..Row::supplement(sku, details) })
        }
        _ => Err(malformed()),
    }
}

fn lost_quote(last: &str, _previous: &str) -> bool {
    description(last).is_err()
}
