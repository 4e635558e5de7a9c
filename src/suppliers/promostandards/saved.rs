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
    Ok(product::read(Body::saved(bytes, Operation::GetProduct), now)?.style)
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
    let (mut line, mut last_sku) = (0, None);
    for (index, row) in style(&bytes, jiff::Timestamp::now().as_second())?.rows().into_iter().enumerate() {
        let sku = row.as_ref().ok().map(|row| &row.sku);
        if sku.is_none() || sku != last_sku.as_ref() {
            (line, last_sku) = (line + 1, sku.cloned());
        }
        // No two rows are the same, and none is compared with an earlier reply's.
        sink.take(line, &index.to_le_bytes(), row)?;
    }
    Ok(Heading::default())
}
