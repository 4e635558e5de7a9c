//! Reads one edition of a feed, and passes on the rows that differ from the last.

use std::io::BufRead;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    digests::{Comparison, Difference, Entry},
    guards::{self, Rejections},
};
use crate::{
    model::{Error, Result, Row, Sku},
    suppliers::{Feed, Heading, Role, Sink},
};

pub struct Scan {
    pub heading: Heading,
    pub difference: Difference,
    pub rejections: Rejections,
}

pub fn sku_hash(sku: &Sku) -> u64 {
    xxh3_64(sku.as_str().as_bytes())
}

/// `emit` may be given a row that turns out to be a duplicate; the difference lists those lines.
pub fn scan(
    feed: &Feed,
    input: &mut dyn BufRead,
    known: Vec<Entry>,
    emit: impl FnMut(u32, Row) -> Result<()>,
) -> Result<Scan> {
    guards::check_start(input.fill_buf().map_err(Error::unreadable)?)?;
    let comparison = Comparison::new(known);
    let mut scanner =
        Scanner { seed: feed.version, comparison, rows: 0, rejections: Rejections::default(), emit };
    let heading = (feed.read)(input, &mut scanner)?;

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
                self.comparison.add(
                    Entry { sku_hash: sku_hash(&row.sku), digest: xxh3_64_with_seed(raw, self.seed) },
                    line,
                );
                self.rows += 1;
                (self.emit)(line, row)?;
            }
            Err(reason) => self.rejections.add(line, reason),
        }
        guards::check_so_far(self.rows, &self.rejections)
    }
}
