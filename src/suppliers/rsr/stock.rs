//! The quantity file and the list of deleted items.

use encoding_rs::WINDOWS_1252;

use crate::{
    model::{Figures, Place, Row, Sku, excerpt},
    suppliers::{fields, lines::Format},
};

/// `ZZH-100-BLK,0000042`
pub const QUANTITIES: Format = Format { encoding: WINDOWS_1252, decode: quantity, looks_cut: lost_digits };

/// `ZZH-100-BLK;ZED HOLSTER;DELETED`
pub const DELETIONS: Format =
    Format { encoding: WINDOWS_1252, decode: deletion, looks_cut: |last, _| deletion(last).is_err() };

/// RSR uses a comma; a spreadsheet may have saved the file with another separator.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const PADDED_DIGITS: usize = 7;

fn quantity(line: &str) -> Result<Row, String> {
    let (sku, count) =
        pair(line).ok_or_else(|| format!("\"{}\" is not a stock number and a quantity", excerpt(line)))?;
    let quantity = fields::quantity(count)?.ok_or("the quantity is blank")?;
    let figures = Figures { quantity: Some(quantity), ..Figures::default() };
    Ok(Row { sku: Sku::parse(sku)?, figures, place: Place::default(), description: None })
}

fn pair(line: &str) -> Option<(&str, &str)> {
    let (sku, count) = line.trim_end_matches(SEPARATORS).split_once(SEPARATORS)?;
    Some((sku.trim().trim_matches('"'), count.trim().trim_matches('"')))
}

fn lost_digits(last: &str, previous: &str) -> bool {
    let is_padded = |count: &str| count.len() > 1 && count.starts_with('0');
    pair(last).is_none_or(|(_, count)| {
        let was_padded = pair(previous).is_some_and(|(_, count)| count.len() == PADDED_DIGITS);
        count.len() < PADDED_DIGITS && (was_padded || is_padded(count))
    })
}

fn deletion(line: &str) -> Result<Row, String> {
    match line.trim_end_matches(';').split_once(';') {
        Some((sku, rest))
            if rest.trim_end().ends_with("DELETED") && rest.matches(";DELETED").count() <= 1 =>
        {
            let figures = Figures { discontinued: true, ..Figures::default() };
            Ok(Row { sku: Sku::parse(sku)?, figures, place: Place::default(), description: None })
        }
        _ => Err(format!("\"{}\" is not a stock number, a name and DELETED", excerpt(line))),
    }
}
