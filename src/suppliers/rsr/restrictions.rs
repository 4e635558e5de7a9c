//! The restrictions file: `ZZH-100-BLK;"ALL";CA;S;F`. A SKU's lines lie anywhere in it, and become one row.
//!
//! Half a million lines name only a few thousand restrictions, so each is decoded and held once.

use std::{collections::HashMap, io::BufRead};

use encoding_rs::WINDOWS_1252;
use xxhash_rust::xxh3::xxh3_64;

use super::catalog::STATES;
use crate::{
    model::{
        Details, Error, Result, Row, Sku, excerpt,
        restriction::{Limit, Paper, Restriction, Scope},
    },
    suppliers::{
        Heading, Sink,
        fields::{LABEL_CHARS, tidy},
        lines,
    },
};

const MAX_LINES: usize = 2_000_000;
const MAX_SKUS: usize = 200_000;
const MAX_CLAUSES: usize = 100_000;
const MAX_LINES_PER_SKU: usize = 10_000;

const TERRITORIES: [&str; 5] = ["AS", "GU", "MP", "PR", "VI"];
const ARMED_FORCES: [&str; 3] = ["AA", "AE", "AP"];

/// RSR uses a semicolon; a spreadsheet may have saved the file with another separator.
const SEPARATORS: [char; 3] = [';', '\t', ','];

pub fn read(input: &mut dyn BufRead, sink: &mut dyn Sink) -> Result<Heading> {
    let mut file = Gathering::default();
    lines::each(input, WINDOWS_1252, looks_cut, |number, raw| {
        let line = String::from_utf8_lossy(raw);
        // Skipping such a line would lift a restriction from goods that nobody could name.
        let refusal = |reason| Error::BadFeed(format!("line {number} cannot be used: {reason}"));
        match file.add(number, &line).map_err(refusal)? {
            Some(fault) => sink.take(number, raw, Err(format!("{fault}, so its orders wait for you"))),
            None => Ok(()),
        }
    })?;
    file.offer(sink)
}

#[derive(Default)]
struct Gathering {
    lines: usize,
    /// The number of each one's first line, and the places in `clauses` of all its lines.
    skus: HashMap<Box<str>, (u32, Vec<u32>)>,
    clauses: Vec<Clause>,
    by_digest: HashMap<u64, u32>,
}

/// What follows the stock number.
struct Clause {
    digest: u64,
    meaning: Result<Restriction, Doubt>,
}

/// A malformed line, which holds its SKU's orders wherever it might have applied.
struct Doubt {
    state: Option<&'static str>,
    fault: String,
}

impl Gathering {
    /// Returns what is wrong with a line that is malformed, and fails on one that belongs to no SKU.
    fn add(&mut self, number: u32, line: &str) -> Result<Option<&str>, String> {
        let (sku, separator, rest) = split(line).ok_or_else(|| not_a_restriction(line))?;
        let digest = xxh3_64(rest.as_bytes());
        let index = if let Some(index) = self.by_digest.get(&digest) {
            *index
        } else {
            let meaning = decode(rest, separator).ok_or_else(|| not_a_restriction(line))?;
            let index = u32::try_from(self.clauses.len()).unwrap_or(u32::MAX);
            self.clauses.push(Clause { digest, meaning });
            self.by_digest.insert(digest, index);
            index
        };
        if let Some((_, lines)) = self.skus.get_mut(sku) {
            lines.push(index);
        } else {
            self.skus.insert(Sku::parse(sku)?.as_str().into(), (number, vec![index]));
        }
        self.lines += 1;
        for (count, limit, what) in [
            (self.lines, MAX_LINES, "lines"),
            (self.skus.len(), MAX_SKUS, "stock numbers"),
            (self.clauses.len(), MAX_CLAUSES, "different restrictions"),
        ] {
            if count > limit {
                return Err(format!("the file has more than {limit} {what}"));
            }
        }
        let doubt = self.clauses.get(index as usize).and_then(|clause| clause.meaning.as_ref().err());
        Ok(doubt.map(|doubt| doubt.fault.as_str()))
    }

    fn offer(self, sink: &mut dyn Sink) -> Result<Heading> {
        let mut skus: Vec<_> = self.skus.into_iter().collect();
        skus.sort_unstable_by_key(|(_, (first_line, _))| *first_line);
        let mut good_lines = 0;
        for (sku, (first_line, lines)) in skus {
            if lines.len() > MAX_LINES_PER_SKU {
                return Err(Error::BadFeed(format!("{sku} has more than {MAX_LINES_PER_SKU} lines")));
            }
            let mut clauses: Vec<&Clause> =
                lines.iter().filter_map(|index| self.clauses.get(*index as usize)).collect();
            good_lines += clauses.iter().filter(|clause| clause.meaning.is_ok()).count();
            clauses.sort_unstable_by_key(|clause| clause.digest);
            let raw: Vec<u8> =
                clauses.iter().flat_map(|clause| clause.digest.to_le_bytes()).chain(sku.bytes()).collect();
            if !sink.recognises(&raw) {
                sink.take(first_line, &raw, row(&sku, &clauses))?;
            }
        }
        Ok(Heading { lines: Some(good_lines), ..Heading::default() })
    }
}

fn row(sku: &str, clauses: &[&Clause]) -> Result<Row, String> {
    let mut restrictions = Vec::with_capacity(clauses.len());
    let mut doubted = Vec::new();
    for clause in clauses {
        match &clause.meaning {
            Ok(restriction) => restrictions.push(restriction.clone()),
            Err(doubt) => doubted.push(doubt.state),
        }
    }
    let is_doubted = |state: &&str| doubted.iter().any(|named| named.is_none_or(|named| named == *state));
    let hold =
        |state: &str| Restriction(state.into(), Scope::State, String::new(), Limit::Needs(Paper::Other));
    restrictions.extend(states().filter(is_doubted).map(hold));
    restrictions.sort();
    restrictions.dedup();
    Ok(Row::supplement(Sku::parse(sku)?, Details { restrictions, ..Details::default() }))
}

fn split(line: &str) -> Option<(&str, char, &str)> {
    let separator = SEPARATORS.into_iter().find(|separator| line.contains(*separator))?;
    line.split_once(separator).map(|(sku, rest)| (bare(sku), separator, rest))
}

/// `None` if this may be two lines run together, of which the second would be lost.
fn decode(clause: &str, separator: char) -> Option<Result<Restriction, Doubt>> {
    // Only the municipality is quoted, and so only it may hold the separator.
    let quoted = clause.trim_start().strip_prefix('"').and_then(|clause| {
        let (name, rest) = clause.split_once('"')?;
        Some((name, rest.trim_start().strip_prefix(separator)?))
    });
    let (name, rest) = quoted.or_else(|| clause.split_once(separator)).unwrap_or((clause, ""));
    let fields: Vec<&str> = rest.trim_end_matches(separator).split(separator).map(bare).collect();
    let field = |index| fields.get(index).copied().unwrap_or_default();
    let state = states().find(|state| state.eq_ignore_ascii_case(field(0)));
    let restriction = state
        .ok_or_else(|| format!("\"{}\" is not a state's code", excerpt(field(0))))
        .and_then(|state| restriction(state, bare(name), field(1), field(2)));
    // RSR adds columns at the end, so more of them pass after a clause that is sound.
    let is_one_line = fields.len() <= 3 || (restriction.is_ok() && field(2).len() == 1);
    is_one_line.then(|| restriction.map_err(|fault| Doubt { state, fault }))
}

fn restriction(state: &str, name: &str, scope: &str, code: &str) -> Result<Restriction, String> {
    let name = tidy(name, LABEL_CHARS).to_uppercase();
    let scope = match (scope.to_ascii_uppercase().as_str(), name.as_str()) {
        ("S", _) | ("C" | "T", "ALL") => Scope::State,
        ("C" | "T", "") => return Err("the city or county is blank".into()),
        // It would match no address, whatever it was meant to be.
        ("C", _) if !name.is_ascii() => return Err(format!("the city \"{name}\" is not in plain letters")),
        ("C", _) => Scope::City,
        ("T", _) => Scope::County,
        _ => return Err(format!("the scope should be C, T or S, not \"{}\"", excerpt(scope))),
    };
    let limit = match code.to_ascii_uppercase().as_str() {
        "" => return Err("the code is blank".into()),
        "Y" => Limit::Block,
        "F" => Limit::NoDropShip,
        "A" => Limit::Needs(Paper::Affidavit),
        "L" => Limit::Needs(Paper::Licence),
        "H" => Limit::Needs(Paper::CapacityPermit),
        "O" => Limit::Needs(Paper::Sot),
        "S" => Limit::Needs(Paper::AssaultPermit),
        "R" => Limit::Needs(Paper::ShortBarrelPermit),
        _ => Limit::Needs(Paper::Other),
    };
    Ok(Restriction(state.into(), scope, if scope == Scope::State { String::new() } else { name }, limit))
}

fn states() -> impl Iterator<Item = &'static str> {
    STATES.into_iter().chain(TERRITORIES).chain(ARMED_FORCES)
}

fn bare(field: &str) -> &str {
    field.trim().trim_matches('"').trim()
}

fn looks_cut(last: &str, _previous: &str) -> bool {
    !matches!(split(last).and_then(|(_, separator, rest)| decode(rest, separator)), Some(Ok(_)))
}

fn not_a_restriction(line: &str) -> String {
    format!("\"{}\" is not a stock number, a municipality, a state, a scope and a code", excerpt(line))
}
