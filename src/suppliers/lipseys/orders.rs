//! Lipsey's order calls. It has no lookup and takes a repeated number as a new order.

use async_trait::async_trait;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{account::Accounts, envelope::Verdict};
use crate::{
    audit::Outcome,
    model::{Address, Error, Lane, Parcel, Result, excerpt},
    suppliers::{
        Consignment, Destination, OrderDesk, Placement,
        ordering::{self, fitted, required, required_line, text},
    },
    transport::http::Request,
};

/// Lipsey's states no limit for a name or an address line; this is past what any label holds.
const FIELD_CHARS: usize = 100;

impl Accounts {
    async fn call(&mut self, lane: Lane, path: &str, body: &Value) -> Result<(Verdict, Value)> {
        let mut reply = self.send(lane, Request::post(path, body)).await?.json().await?;
        let verdict = Verdict::deserialize(&reply).ok().filter(|verdict| verdict.success.is_some());
        if verdict.as_ref().is_none_or(|verdict| verdict.success != Some(true)) {
            self.http.journal().mark_last(Outcome::Refused);
        }
        let verdict =
            verdict.ok_or(Error::Supplier("Lipsey's reply does not say whether it succeeded".into()))?;
        Ok((verdict, reply.get_mut("data").map(Value::take).unwrap_or_default()))
    }
}

#[async_trait(?Send)]
impl OrderDesk for Accounts {
    fn login(&self, lane: Lane) -> Result<&str> {
        Ok(&self.logins.for_lane(lane)?.name)
    }

    fn check(&self, consignment: &Consignment) -> Result<()> {
        request(consignment).map(drop)
    }

    async fn place(&mut self, consignment: &Consignment) -> Result<Placement> {
        let (path, body) = request(consignment)?;
        let (verdict, data) = self.call(consignment.destination.lane(), path, &body).await?;
        placement(&verdict, &data, consignment)
    }

    async fn check_stock(&mut self, skus: &[String], found: &mut Vec<(String, u32)>) -> Result<()> {
        for sku in skus {
            let (verdict, data) = self.call(Lane::Store, "items/validateitem", &json!(sku)).await?;
            verdict.check_quota()?;
            let item = data.get(0).unwrap_or(&data);
            if let Ok(quantity) = text(item.get("qty")).parse() {
                found.push((
                    sku.clone(),
                    if is_set(item, "blocked") || is_set(item, "allocated") { 0 } else { quantity },
                ));
            }
        }
        Ok(())
    }

    async fn daily_report(&mut self, lane: Lane, day: Date) -> Result<Vec<(String, Parcel)>> {
        let body = json!(format!("{}/{}/{}", day.month(), day.day(), day.year()));
        let (verdict, data) = self.call(lane, "shipping/oneday", &body).await?;
        verdict.check()?;
        let parcel = |row: &Value| {
            let [number, tracking, carrier] =
                ["poNumber", "trackingNumber", "shippingService"].map(|key| excerpt(&text(row.get(key))));
            (!number.is_empty() && !tracking.is_empty())
                .then_some((number, Parcel { tracking, carrier, serials: Vec::new() }))
        };
        Ok(data.as_array().into_iter().flatten().filter_map(parcel).collect())
    }
}

/// Each call spells the purchase order's number its own way.
fn request(consignment: &Consignment) -> Result<(&'static str, Value)> {
    let items: Vec<Value> =
        consignment.units.iter().map(|(sku, units)| json!({ "ItemNo": sku, "Quantity": units })).collect();
    let number = &consignment.number;
    Ok(match &consignment.destination {
        Destination::Store => {
            ("order/apiorder", json!({ "PONumber": number, "EmailConfirmation": true, "Items": items }))
        }
        Destination::Buyer(address) => {
            let mut body = serde_json::Map::from_iter([
                ("PoNumber".into(), json!(number)),
                ("Items".into(), json!(items)),
            ]);
            for (key, value) in address_fields(address)? {
                body.extend(["Billing", "Shipping"].map(|role| (format!("{role}{key}"), json!(value))));
            }
            ("order/dropship", body.into())
        }
        Destination::Dealer { licence, buyer } => (
            "order/DropShipFirearm",
            json!({
                "Po": number,
                "Ffl": licence.undashed(),
                "Name": required_line("name", &buyer.name, FIELD_CHARS)?,
                "Phone": required("phone number", buyer.phone_digits())?,
                "DelayShipping": false,
                "Items": items,
            }),
        ),
    })
}

fn address_fields(address: &Address) -> Result<[(&'static str, String); 6]> {
    Ok([
        ("Name", required_line("name", &address.name, FIELD_CHARS)?),
        ("AddressLine1", required_line("street address", &address.line1, FIELD_CHARS)?),
        ("AddressLine2", fitted("company and second address line", &address.second_line(), FIELD_CHARS)?),
        ("AddressCity", required_line("city", &address.city, FIELD_CHARS)?),
        ("AddressState", required("state", address.state_code())?),
        ("AddressZip", required("ZIP code", address.zip_parts().map(|(zip, _)| zip))?),
    ])
}

/// `success` alone proves nothing either way: the order number and the lines decide.
pub(super) fn placement(verdict: &Verdict, data: &Value, consignment: &Consignment) -> Result<Placement> {
    let results = data.get("lineItems").unwrap_or(data).as_array().map_or(&[][..], Vec::as_slice);
    let numbers = [data].into_iter().chain(results).map(|part| text(part.get("orderNumber")));
    let reference = numbers.into_iter().find(|number| !matches!(number.as_str(), "" | "0"));
    let line = |result: &Value| {
        let names = ["itemNumber", "lipseysItemNumber"].map(|key| text(result.get(key)));
        let sku =
            names.into_iter().find(|name| consignment.units.keys().any(|sku| sku.eq_ignore_ascii_case(name)));
        let units = text(result.get("fulfilledQuantity")).parse().ok();
        (sku.unwrap_or_default(), units.or(is_set(result, "orderError").then_some(0)))
    };
    let lines: Vec<_> = results.iter().map(line).collect();
    let fills_nothing = lines.iter().all(|(_, units)| *units == Some(0));
    match reference {
        Some(reference) => Ok(Placement::Accepted {
            reference: excerpt(&reference),
            filled: ordering::filled(consignment, &lines)?,
            hold: is_set(data, "accountHold").then(|| "the account is on hold".into()),
        }),
        None if fills_nothing && (verdict.success == Some(false) || !lines.is_empty()) => {
            verdict.check_quota()?;
            let line_errors = results.iter().filter_map(|result| result.get("errors")?.as_array()).flatten();
            let reasons: Vec<String> =
                line_errors.map(|error| text(Some(error))).chain([verdict.errors()]).collect();
            Ok(Placement::Refused(format!("\"{}\"", excerpt(&reasons.join(" ")))))
        }
        None => Err(Error::Supplier("Lipsey's reply has no order number".into())),
    }
}

fn is_set(object: &Value, key: &str) -> bool {
    object.get(key) == Some(&Value::Bool(true))
}
