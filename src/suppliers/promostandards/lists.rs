//! Lists of styles: those on sale, and those that have changed. Each has a row for every part.

use std::collections::BTreeSet;

use super::{
    client::{Call, Client, Operation},
    notes::{Meaning, Notes},
    reply::Body,
    values,
};
use crate::{
    model::{Error, Result, UnixTime},
    suppliers::{Range, part_mark},
};

const MAX_STYLES: usize = 500_000;

pub fn sellable_call(client: &Client) -> Result<Call<'_>> {
    client.call(Operation::GetProductSellable, |request, version| {
        if version.is_first_generation() { request } else { request.locale() }.text("s:isSellable", true)
    })
}

pub fn changes_call(client: &Client, operation: Operation, since: UnixTime) -> Result<Call<'_>> {
    client.call(operation, |request, _| request.time("s:changeTimeStamp", since))
}

/// `None` if the supplier keeps no such list. One that is empty is taken for a fault, as it would withdraw everything.
pub fn sellable(body: Body) -> Result<Option<Range>> {
    let (styles, notes) = styles(body)?;
    match notes.verdict(!styles.is_empty()) {
        Some(Meaning::Unsupported) if styles.is_empty() => Ok(None),
        Some(meaning) => Err(notes.error(meaning)),
        None if styles.is_empty() => Err(Error::Supplier("the list of products on sale is empty".into())),
        None => Ok(Some(styles)),
    }
}

pub fn changes(body: Body) -> Result<BTreeSet<String>> {
    let (styles, notes) = styles(body)?;
    match notes.verdict(!styles.is_empty()) {
        None | Some(Meaning::Nothing | Meaning::Unsupported) => Ok(styles.into_keys().collect()),
        Some(meaning) => Err(notes.error(meaning)),
    }
}

/// Whether a failure is a server's way of saying that it has no such operation.
pub fn is_unknown_call(error: &Error) -> bool {
    const SIGNS: [&str; 9] = [
        "notimplemented",
        "notsupported",
        "unsupported",
        "notpresent",
        "doesntexist",
        "undefinedmethod",
        "dispatchmethod",
        "didnotrecognize",
        "http404",
    ];
    let Error::Supplier(words) = error else { return false };
    let words = values::squeezed(words);
    SIGNS.iter().any(|sign| words.contains(sign))
}

fn styles(body: Body) -> Result<(Range, Notes)> {
    let mut styles = Range::new();
    let notes = body.read(|list| {
        let row = match list.name() {
            "ProductSellableArray" => "ProductSellable",
            "ProductDateModifiedArray" => "ProductDateModified",
            "MediaDateModifiedArray" => "MediaDateModified",
            _ => return,
        };
        list.each(row, |row| {
            if styles.len() == MAX_STYLES {
                return row.refuse(format_args!("it lists {MAX_STYLES} products or more"));
            }
            let [id, part] = row.fields(["productId", "partId"]);
            if let Some(id) = values::style_id(&id) {
                styles.entry(id).or_default().extend((!part.is_empty()).then(|| part_mark(&part)));
            }
        });
    })?;
    Ok((styles, notes))
}
