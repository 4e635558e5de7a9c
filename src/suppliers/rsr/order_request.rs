//! The fields of `place-order`, within RSR's limits.

use serde_json::{Map, Value, json};

use crate::{
    model::{Address, Result},
    suppliers::{
        Consignment, Destination,
        ordering::{fitted, required, required_line},
    },
};

pub fn fields(consignment: &Consignment, email: &str) -> Result<Value> {
    let items = consignment.units.iter().map(|(sku, units)| json!({ "PartNum": sku, "WishQty": units }));
    let ship_to = match &consignment.destination {
        Destination::Store => Vec::new(),
        Destination::Buyer(address) => street_address(address)?,
        // RSR ships to the address that it holds for the licence.
        Destination::Dealer { licence, buyer } => vec![
            ("Storename", name(buyer)?),
            ("ContactNum", fitted("phone number", &required("phone number", buyer.phone_digits())?, 20)?),
            ("ShipFFL", licence.to_string()),
        ],
    };
    let mut fields: Map<String, Value> =
        ship_to.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
    fields.insert("PONum".into(), consignment.number.as_str().into());
    fields.insert("Email".into(), email.into());
    fields.insert("Items".into(), items.collect());
    Ok(fields.into())
}

fn name(address: &Address) -> Result<String> {
    required_line("name", &address.name, 25)
}

fn street_address(address: &Address) -> Result<Vec<(&'static str, String)>> {
    let zip =
        address.zip_parts().map(|(zip, more)| if more.is_empty() { zip } else { format!("{zip}-{more}") });
    let mut fields = vec![
        ("Storename", name(address)?),
        ("ShipAddress", required_line("street address", &address.line1, 35)?),
        ("ShipAddress2", fitted("company and second address line", &address.second_line(), 35)?),
        ("ShipCity", required_line("city", &address.city, 25)?),
        ("ShipState", required("state", address.state_code())?),
        ("ShipZip", required("ZIP code", zip)?),
        ("ContactNum", address.phone_digits().filter(|digits| digits.len() <= 20).unwrap_or_default()),
    ];
    fields.retain(|(_, value)| !value.is_empty());
    Ok(fields)
}
