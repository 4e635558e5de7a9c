//! Reads one edition of a feed, and passes on the rows that differ from the last.

use std::io::BufRead;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    digests::{Comparison, Difference, Entry},
    download::out_of_time,
    guards::{self, Rejections},
};
use crate::{
    model::{Deadline, Result, Row},
    suppliers::{Dialect, Feed, Heading, Role, Sink},
};

pub struct Scan {
    pub heading: Heading,
    pub difference: Difference,
    pub rejections: Rejections,
}

impl Scan {
    /// How many good rows the edition has, as the supplier would count them.
    pub fn rows(&self) -> usize {
        self.heading.lines.unwrap_or(self.difference.entries.len())
    }
}

/// What tells a row from every other in its feed: its SKU, and its location if it has one.
pub fn sku_hash(row: &Row) -> u64 {
    row_hash(row.sku.as_str(), &row.place.location)
}

pub fn row_hash(sku: &str, location: &str) -> u64 {
    let sku = xxh3_64(sku.as_bytes());
    if location.is_empty() { sku } else { xxh3_64_with_seed(location.as_bytes(), sku) }
}

/// `emit` may be given a row that turns out to be a duplicate; the difference lists those lines.
pub fn scan(
    (feed, dialect): (&Feed, &Dialect),
    input: &mut dyn BufRead,
    known: Vec<Entry>,
    deadline: Option<Deadline>,
    emit: impl FnMut(u32, Row) -> Result<()>,
) -> Result<Scan> {
    let mut comparison = Comparison::new(known);
    let mut scanner = Scanner::new(feed, Some(&mut comparison), deadline, emit);
    let heading = (feed.read)(input, dialect, &mut scanner)?;

    let mut rejections = scanner.rejections;
    let difference = comparison.finish();
    for line in &difference.conflicts {
        rejections.add(*line, "its SKU is also on another line, with other values".into());
    }
    rejections.first.sort_by_key(|rejection| rejection.line);
    let scan = Scan { heading, difference, rejections };
    guards::check_whole(scan.rows(), &scan.rejections, feed.role == Role::Deletions).map(|()| scan)
}

/// Passes on every row and remembers none, so that memory does not grow with the feed. Returns how many
/// were malformed.
pub fn pass_through(
    (feed, dialect): (&Feed, &Dialect),
    input: &mut dyn BufRead,
    deadline: Deadline,
    emit: impl FnMut(u32, Row) -> Result<()>,
) -> Result<usize> {
    let mut scanner = Scanner::new(feed, None, Some(deadline), emit);
    (feed.read)(input, dialect, &mut scanner)?;
    guards::check_whole(scanner.rows, &scanner.rejections, false)?;
    Ok(scanner.rejections.count)
}

struct Scanner<'a, F> {
    seed: u64,
    comparison: Option<&'a mut Comparison>,
    rows: usize,
    rejections: Rejections,
    deadline: Option<Deadline>,
    emit: F,
}

impl<'a, F> Scanner<'a, F> {
    fn new(feed: &Feed, comparison: Option<&'a mut Comparison>, deadline: Option<Deadline>, emit: F) -> Self {
        Self { seed: feed.version, comparison, rows: 0, rejections: Rejections::default(), deadline, emit }
    }
}

impl<F: FnMut(u32, Row) -> Result<()>> Sink for Scanner<'_, F> {
    fn recognises(&mut self, raw: &[u8]) -> bool {
        let is_known =
            self.comparison.as_mut().is_some_and(|known| known.recognises(xxh3_64_with_seed(raw, self.seed)));
        self.rows += usize::from(is_known);
        is_known
    }

    fn take(&mut self, line: u32, raw: &[u8], row: Result<Row, String>) -> Result<()> {
        match row {
            Ok(row) => {
                if let Some(comparison) = &mut self.comparison {
                    let digest = xxh3_64_with_seed(raw, self.seed);
                    comparison.add(Entry { sku_hash: sku_hash(&row), digest }, line);
                }
                self.rows += 1;
                (self.emit)(line, row)?;
            }
            Err(reason) => self.rejections.add(line, reason),
        }
        if line.is_multiple_of(1024) && self.deadline.is_some_and(|deadline| deadline.remaining().is_zero()) {
            return Err(out_of_time());
        }
        guards::check_so_far(self.rows, &self.rejections)
    }
}
