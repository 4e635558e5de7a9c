//! What makes a feed unusable as a whole. A feed that fails a guard changes nothing.

use serde::{Deserialize, Serialize};

use crate::model::{Error, Result, excerpt};

const MAX_ROWS: usize = 2_000_000;

/// Up to this many bad or missing rows are never held against the whole feed, however small it is.
const FEW: usize = 10;

const MAX_MALFORMED_PERCENT: usize = 1;
const MIN_SIZE_PERCENT: usize = 70;

/// Past this many, rejections are counted and not kept.
const REJECTIONS_KEPT: usize = 1000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rejection {
    pub line: u32,
    pub reason: String,
}

impl Rejection {
    /// A crawl has no lines.
    pub fn of_style(style: &str, reason: &str) -> Self {
        Self { line: 0, reason: format!("style {style}: {reason}") }
    }
}

#[derive(Debug, Default)]
pub struct Rejections {
    pub count: usize,
    pub first: Vec<Rejection>,
}

impl Rejections {
    pub fn add(&mut self, line: u32, reason: String) {
        self.count += 1;
        if self.first.len() < REJECTIONS_KEPT {
            self.first.push(Rejection { line, reason });
        }
    }

    fn refusal(&self, good_rows: usize) -> Error {
        let example = self.first.first().map(|Rejection { line, reason }| format!("; line {line}: {reason}"));
        let (bad, all) = (self.count, self.count + good_rows);
        Error::BadFeed(format!("{bad} of {all} rows are malformed{}", example.unwrap_or_default()))
    }
}

/// Stops early on a feed that can no longer pass.
pub fn check_so_far(good_rows: usize, rejections: &Rejections) -> Result<()> {
    if good_rows > MAX_ROWS {
        Err(Error::BadFeed(format!("the feed has more than {MAX_ROWS} rows")))
    } else if rejections.count > MAX_ROWS * MAX_MALFORMED_PERCENT / 100 {
        Err(rejections.refusal(good_rows))
    } else {
        Ok(())
    }
}

pub fn check_whole(good_rows: usize, rejections: &Rejections, may_be_empty: bool) -> Result<()> {
    let bad = rejections.count;
    if (bad > 0 && good_rows == 0) || (bad > FEW && bad * 100 > (bad + good_rows) * MAX_MALFORMED_PERCENT) {
        Err(rejections.refusal(good_rows))
    } else if good_rows == 0 && !may_be_empty {
        Err(Error::BadFeed("the feed is empty".into()))
    } else {
        Ok(())
    }
}

pub fn check_size(rows: usize, last_rows: usize) -> Result<()> {
    if (rows + FEW < last_rows || rows == 0) && rows * 100 < last_rows * MIN_SIZE_PERCENT {
        return Err(Error::BadFeed(format!(
            "the feed is much smaller than last time: {rows} rows, down from {last_rows}; if that is right, accept the smaller feed"
        )));
    }
    Ok(())
}

/// Adds to the refusal of a smaller feed what accepting it would take off sale.
pub fn lacking(refusal: &Error, listed: &[String]) -> Error {
    Error::BadFeed(match listed.len() {
        0 => format!("{refusal}. It lacks nothing that you have listed"),
        count => format!("{refusal}. It lacks {count} that you have listed: {}", excerpt(&listed.join(", "))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_bad_rows_pass_and_many_do_not() {
        let passes = |good, count| check_whole(good, &Rejections { count, first: vec![] }, false).is_ok();
        assert!(passes(5, 10) && passes(29_700, 300));
        assert!(!passes(5, 11) && !passes(29_699, 301) && !passes(0, 1) && !passes(0, 0));
    }

    #[test]
    fn a_feed_may_shrink_by_less_than_a_third() {
        let passes = |rows, last| check_size(rows, last).is_ok();
        assert!(passes(700, 1000) && passes(2, 12) && passes(0, 0));
        assert!(!passes(699, 1000) && !passes(2, 13) && !passes(0, 1));
    }
}
