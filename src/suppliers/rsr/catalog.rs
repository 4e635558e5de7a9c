//! The catalog: 77 columns, each followed by a semicolon. Nothing is quoted, and `"` is an inch mark.

use encoding_rs::WINDOWS_1252;

use super::departments::Department;
use crate::{
    model::{Description, Details, Figures, Money, Place, Row, Sku, Traits, excerpt},
    suppliers::{
        fields::{self, LABEL_CHARS, NAME_CHARS, TEXT_CHARS, tidy},
        lines::Format,
    },
};

pub const FORMAT: Format = Format { encoding: WINDOWS_1252, decode, looks_cut };

const COLUMNS: usize = 77;
const ROOM_TO_GROW: usize = 20;

/// Numbered from 1, as in RSR's layout.
mod column {
    pub const STOCK_NUMBER: usize = 1;
    pub const UPC: usize = 2;
    pub const NAME: usize = 3;
    pub const DEPARTMENT: usize = 4;
    pub const MSRP: usize = 6;
    pub const COST: usize = 7;
    pub const OUNCES: usize = 8;
    pub const QUANTITY: usize = 9;
    pub const BRAND: usize = 11;
    pub const PART_NUMBER: usize = 12;
    pub const STATUS: usize = 13;
    pub const TEXT: usize = 14;
    pub const IMAGE: usize = 15;
    pub const FIRST_STATE: usize = 16;
    pub const GROUND_ONLY: usize = 67;
    pub const ADULT_SIGNATURE: usize = 68;
    pub const NO_DROP_SHIP: usize = 69;
    pub const DATE_ADDED: usize = 70;
    pub const MAP: usize = 71;
    pub const INCHES: [usize; 3] = [73, 74, 75];
    pub const APPROVAL: usize = 77;
}

pub const STATES: [&str; 51] = [
    "AK", "AL", "AR", "AZ", "CA", "CO", "CT", "DC", "DE", "FL", "GA", "HI", "IA", "ID", "IL", "IN", "KS",
    "KY", "LA", "MA", "MD", "ME", "MI", "MN", "MO", "MS", "MT", "NC", "ND", "NE", "NH", "NJ", "NM", "NV",
    "NY", "OH", "OK", "OR", "PA", "RI", "SC", "SD", "TN", "TX", "UT", "VA", "VT", "WA", "WI", "WV", "WY",
];

pub struct Columns<'a>(pub Vec<&'a str>);

impl<'a> Columns<'a> {
    /// A semicolon inside a field would shift the restrictions onto the wrong states. But RSR also adds
    /// columns at the end, so a row of another width passes if its date is still in place.
    fn split(line: &'a str) -> Result<Self, String> {
        let mut pieces = Vec::with_capacity(COLUMNS + 1);
        pieces.extend(line.split(';'));
        let (found, columns) = (pieces.len(), Self(pieces));
        let date = columns.get(column::DATE_ADDED);
        let is_aligned = date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit());
        if (found == COLUMNS + 1 && line.ends_with(';'))
            || ((COLUMNS..=COLUMNS + ROOM_TO_GROW).contains(&found) && is_aligned)
        {
            return Ok(columns);
        }
        Err(format!("the row has {} columns instead of {COLUMNS}", found - usize::from(line.ends_with(';'))))
    }

    pub fn get(&self, number: usize) -> &'a str {
        self.0.get(number - 1).map_or("", |field| unquoted(field.trim()))
    }

    pub fn text(&self, number: usize, limit: usize) -> String {
        let (field, text) = (self.0.get(number - 1).map_or("", |field| field.trim()), self.get(number));
        if text.len() < field.len() { tidy(&text.replace("\"\"", "\""), limit) } else { tidy(text, limit) }
    }

    fn flag(&self, number: usize) -> Result<bool, String> {
        match self.get(number) {
            "Y" | "y" => Ok(true),
            "" | "N" | "n" => Ok(false),
            other => Err(format!("column {number} should be Y or blank, not \"{}\"", excerpt(other))),
        }
    }
}

/// RSR quotes nothing, but a spreadsheet that saves the file may.
fn unquoted(field: &str) -> &str {
    field
        .strip_prefix('"')
        .and_then(|field| field.strip_suffix('"'))
        .filter(|inner| !inner.replace("\"\"", "").contains('"'))
        .unwrap_or(field)
}

fn looks_cut(last: &str, previous: &str) -> bool {
    let separators = |line: &str| line.matches(';').count();
    !previous.is_empty() && separators(last) < separators(previous).min(COLUMNS)
}

fn decode(line: &str) -> Result<Row, String> {
    let columns = Columns::split(line)?;
    if [column::NAME, column::DEPARTMENT, column::COST].iter().all(|number| columns.get(*number).is_empty()) {
        return Err("the row has no name, department or price".into());
    }
    let status = columns.get(column::STATUS);
    Ok(Row {
        sku: Sku::parse(columns.get(column::STOCK_NUMBER))?,
        figures: Figures {
            cost: fields::money("dealer price", columns.get(column::COST))?,
            map: fields::money("MAP", columns.get(column::MAP))?.and_then(Money::nonzero),
            quantity: fields::quantity(columns.get(column::QUANTITY))?,
            allocated: Some(status.eq_ignore_ascii_case("Allocated")),
            discontinued: status.eq_ignore_ascii_case("Deleted"),
        },
        place: Place::default(),
        description: Some(describe(&columns)?),
    })
}

fn describe(columns: &Columns) -> Result<Description, String> {
    let department = Department::numbered(columns.get(column::DEPARTMENT));
    let for_drop_ships_only = columns.get(column::APPROVAL).eq_ignore_ascii_case("F");
    let mut restricted_states = Vec::new();
    for (number, state) in (column::FIRST_STATE..).zip(STATES) {
        if columns.flag(number)? {
            restricted_states.push(state.to_owned());
        }
    }
    Ok(Description {
        part: None,
        gtin: fields::gtin(columns.get(column::UPC))?,
        name: columns.text(column::NAME, NAME_CHARS),
        brand: columns.text(column::BRAND, LABEL_CHARS),
        category: department.name.into(),
        traits: Traits {
            ffl_required: department.ffl_required,
            nfa: department.nfa,
            drop_ships: !columns.flag(column::NO_DROP_SHIP)?,
            approval_to_buy: !for_drop_ships_only && columns.flag(column::APPROVAL)?,
            approval_to_drop_ship: for_drop_ships_only,
        },
        details: Details {
            text: columns.text(column::TEXT, TEXT_CHARS),
            part_number: columns.text(column::PART_NUMBER, LABEL_CHARS),
            image: columns.text(column::IMAGE, NAME_CHARS),
            msrp: columns.get(column::MSRP).parse().ok().and_then(Money::nonzero),
            ounces: fields::measure(columns.get(column::OUNCES)),
            inches: column::INCHES.map(|number| fields::measure(columns.get(number))),
            restricted_states,
            ground_only: columns.flag(column::GROUND_ONLY)?,
            adult_signature: columns.flag(column::ADULT_SIGNATURE)?,
            ..Details::default()
        },
    })
}
