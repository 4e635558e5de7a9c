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

/// What tells a row from every other in its feed: its SKU, and its location if it has one.
pub fn sku_hash(row: &Row) -> u64 {
    let sku = xxh3_64(row.sku.as_str().as_bytes());
    if row.place.location.is_empty() { sku } else { xxh3_64_with_seed(row.place.location.as_bytes(), sku) }
}

/// `emit` may be given a row that turns out to be a duplicate; the difference lists those lines.
pub fn scan(
    (feed, dialect): (&Feed, &Dialect),
    input: &mut dyn BufRead,
    known: Vec<Entry>,
    deadline: Option<Deadline>,
    emit: impl FnMut(u32, Row) -> Result<()>,
) -> Result<Scan> {
    let comparison = Comparison::new(known);
    let mut scanner = Scanner {
        seed: feed.version,
        comparison,
        rows: 0,
        rejections: Rejections::default(),
        deadline,
        emit,
    };
    let heading = (feed.read)(input, dialect, &mut scanner)?;

    let (difference, mut rejections) = (scanner.comparison.finish(), scanner.rejections);
    for line in &difference.conflicts {
        rejections.add(*line, "its SKU is also on another line, with other values".into());
    }
    rejections.first.sort_by_key(|rejection| rejection.line);
    guards::check_whole(difference.entries.len(), &rejections, feed.role == Role::Deletions)?;
    Ok(Scan { heading, difference, rejections })
}

struct Scanner<F> {
    seed: u64,
    comparison: Comparison,
    rows: usize,
    rejections: Rejections,
    deadline: Option<Deadline>,
    emit: F,
}

impl<F: FnMut(u32, Row) -> Result<()>> Sink for Scanner<F> {
    fn recognises(&mut self, raw: &[u8]) -> bool {
        let is_known = self.comparison.recognises(xxh3_64_with_seed(raw, self.seed));
        self.rows += usize::from(is_known);
        is_known
    }

    fn take(&mut self, line: u32, raw: &[u8], row: Result<Row, String>) -> Result<()> {
        match row {
            Ok(row) => {
                self.comparison
                    .add(Entry { sku_hash: sku_hash(&row), digest: xxh3_64_with_seed(raw, self.seed) }, line);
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
