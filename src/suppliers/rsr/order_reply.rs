//! What RSR's order API answers.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{
    model::{Error, Parcel, Result, excerpt},
    suppliers::{
        Consignment, Found, Placement,
        fields::{LABEL_CHARS, tidy},
        ordering::{self, MAX_PARCELS, text},
    },
};

/// RSR's list of codes is known to be incomplete, so any other leaves the outcome unknown.
pub fn placement(code: u32, reply: &Value, consignment: &Consignment) -> Result<Placement> {
    let filled = match code {
        0 => {
            let line = |item| (field(item, "PartNum"), field(item, "AckQty").parse().ok());
            ordering::filled(consignment, &items(reply).map(line).collect::<Vec<_>>())?
        }
        // Queued: accepted, with no word yet on its lines.
        60 => consignment.units.clone(),
        81 => return Ok(Placement::Duplicate),
        1..=3 | 84 | 88 | 93 | 96 | 97 => return Ok(Placement::Refused(message(code, reply))),
        _ => return Err(unclear(code, reply)),
    };
    Ok(Placement::Accepted { reference: reference(reply), filled, hold: hold(reply) })
}

/// Sources disagree on which of these RSR sends.
pub fn is_not_found(code: u32, reply: &Value) -> bool {
    let message = field(reply, "StatusMssg").to_lowercase();
    code == 98 || (code == 96 && message.contains("webref") && message.contains("required"))
}

pub fn unclear(code: u32, reply: &Value) -> Error {
    Error::Supplier(format!("RSR answered {}", message(code, reply)))
}

pub fn stock(reply: &Value) -> impl Iterator<Item = (String, u32)> {
    items(reply).filter_map(|item| {
        let is_available = field(item, "StatusCode").parse().unwrap_or(0) == 0;
        Some((field(item, "PartNum"), if is_available { field(item, "OnHand").parse().ok()? } else { 0 }))
    })
}

pub fn found(reply: &Value) -> Result<Found> {
    let (mut shipped, mut parcels) = (BTreeMap::<String, u32>::new(), Vec::new());
    let mut room = MAX_PARCELS;
    for item in items(reply) {
        let sku = excerpt(&field(item, "PartNum")).to_uppercase();
        let shipped = shipped.entry(sku.clone()).or_default();
        // These are parallel lists, with a slot for each invoice or each serialised unit.
        let lists = ["TrackingNum", "InvoiceQty", "SerialNum"].map(|key| slots(item, key));
        room = room.checked_sub(lists.iter().map(Vec::len).max().unwrap_or(0)).ok_or_else(|| {
            Error::Supplier(format!("RSR's reply lists more than {MAX_PARCELS} parcels or serial numbers"))
        })?;
        let [trackings, quantities, serials] = lists;
        // With one parcel, every serial number is in it, however the slots fall.
        let is_only = trackings.iter().filter(|tracking| !tracking.is_empty()).count() == 1;
        for (slot, tracking) in trackings.into_iter().enumerate().filter(|(_, tracking)| is_value(tracking)) {
            *shipped = shipped
                .saturating_add(quantities.get(slot).and_then(|units| units.parse().ok()).unwrap_or(0));
            let in_parcel = if is_only { &serials } else { serials.get(slot..=slot).unwrap_or_default() };
            let serials = in_parcel.iter().filter(|serial| is_value(serial)).cloned().collect();
            parcels.push((sku.clone(), Parcel { tracking, carrier: String::new(), serials }));
        }
    }
    Ok(Found {
        reference: reference(reply),
        hold: hold(reply),
        shipped: Some(shipped),
        parcels,
        ..Found::default()
    })
}

/// Not through [`field`], which would cut a long list in the middle of a serial number.
fn slots(item: &Value, key: &str) -> Vec<String> {
    let list = item.get(key).and_then(Value::as_str).map_or_else(|| field(item, key), Into::into);
    list.split(',').take(MAX_PARCELS + 1).map(|slot| tidy(slot, LABEL_CHARS)).collect()
}

fn is_value(slot: &str) -> bool {
    !["", "Pending", "SubTooHigh"].iter().any(|placeholder| slot.eq_ignore_ascii_case(placeholder))
}

fn items(reply: &Value) -> impl Iterator<Item = &Value> {
    reply.get("Items").and_then(Value::as_array).into_iter().flatten()
}

fn field(object: &Value, key: &str) -> String {
    text(object.get(key))
}

fn reference(reply: &Value) -> String {
    excerpt(&field(reply, "WebRef"))
}

fn hold(reply: &Value) -> Option<String> {
    Some(excerpt(&field(reply, "HoldStatus"))).filter(|hold| !hold.is_empty())
}

fn message(code: u32, reply: &Value) -> String {
    format!(
        "code {code:02}, \"{}\"",
        excerpt(&format!("{} {}", field(reply, "StatusMssg"), field(reply, "ItemStatus")))
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_long_list_of_serial_numbers_is_kept_whole_or_refused() {
        let with = |count: usize| {
            let serials: Vec<String> = (1..=count).map(|number| format!("SN{number:08}")).collect();
            found(&json!({ "Items": [{ "TrackingNum": 700, "SerialNum": serials.join(",") }] }))
        };
        assert_eq!(with(10_000).unwrap().parcels[0].1.serials.last().unwrap(), "SN00010000");
        assert!(with(10_001).unwrap_err().to_string().contains("more than 10000 parcels"));
    }

    #[test]
    fn only_slots_with_a_tracking_number_have_shipped() {
        let item = json!({
            "PartNum": "a-1", "InvoiceQty": "1,1,1,",
            "TrackingNum": "700,Pending,701,", "SerialNum": "S1,S2,SubTooHigh,",
        });
        let found = found(&json!({ "Items": [item] })).unwrap();
        assert_eq!(found.shipped.as_ref().unwrap()["A-1"], 2);
        let parcels: Vec<_> = found
            .parcels
            .iter()
            .map(|(_, parcel)| (parcel.tracking.as_str(), parcel.serials.join(" ")))
            .collect();
        assert_eq!(parcels, [("700", "S1".into()), ("701", String::new())]);
    }
}
