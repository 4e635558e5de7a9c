//! Reads a reply from a file, as a crawl would read it from the wire.

use std::io::{BufRead, Read};

use super::{
    client::Operation, inventory, pricing, product, reply::Body, services::MAX_REPLY_BYTES, style::Style,
};
use crate::{
    model::{Error, Result, UnixTime},
    suppliers::{Heading, Sink},
};

pub fn product(bytes: &[u8], now: UnixTime) -> Result<Style> {
    Ok(product::read(Body::saved(bytes, Operation::GetProduct), now)?.style.with_distinct_labels())
}

pub fn pricing(bytes: &[u8], now: UnixTime) -> Result<Style> {
    Ok(pricing::read(Body::saved(bytes, Operation::GetConfigurationAndPricing), now)?.list()?.style)
}

pub fn inventory(bytes: &[u8], _: UnixTime) -> Result<Style> {
    inventory::read(Body::saved(bytes, Operation::GetInventoryLevels))
}

/// A row's line is its part's place in the reply.
pub fn read(
    input: &mut dyn BufRead,
    sink: &mut dyn Sink,
    style: fn(&[u8], UnixTime) -> Result<Style>,
) -> Result<Heading> {
    let mut bytes = Vec::new();
    input.take(MAX_REPLY_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::unreadable)?;
    if bytes.len() > MAX_REPLY_BYTES {
        return Err(Error::BadFeed(format!("the reply is longer than {} MB", MAX_REPLY_BYTES >> 20)));
    }
    let mut count = 0_u64;
    style(&bytes, jiff::Timestamp::now().as_second())?.rows(|line, row| {
        // No two rows are the same, and none is compared with an earlier reply's.
        count += 1;
        sink.take(line, &count.to_le_bytes(), row)
    })?;
    Ok(Heading::default())
}
