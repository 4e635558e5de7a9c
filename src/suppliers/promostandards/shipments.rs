//! The parcels that have left, by purchase order.

use std::collections::HashSet;

use super::{
    client::{Call, Client, Operation},
    notes::Notes,
    reply::Body,
    values::{self, label},
    xml::Element,
};
use crate::{
    model::{Parcel, Result},
    suppliers::{News, Scope, ordering::MAX_PARCELS},
};

pub fn call<'a>(client: &'a Client, scope: &Scope) -> Result<Call<'a>> {
    client.call(Operation::GetOrderShipmentNotification, |request, version| {
        let [query, reference, since] = if version.is_first_generation() {
            ["queryType", "referenceNumber", "shipmentDateTimeStamp"]
        } else {
            ["s:queryType", "s:referenceNumber", "s:shipmentDateTimestamp"]
        };
        match scope {
            Scope::Order(number) => request.text(query, 1).text(reference, number),
            Scope::Since(time) => request.text(query, 3).time(since, *time),
        }
    })
}

pub fn read(body: Body) -> Result<(Vec<(String, News)>, Notes)> {
    let mut news = Vec::new();
    let notes = body.read(|list| {
        if list.name() == "OrderShipmentNotificationArray" {
            list.collect("OrderShipmentNotification", &mut news, read_order);
        }
    })?;
    news.retain(|(number, _)| !number.is_empty());
    Ok((news, notes))
}

fn read_order(mut order: Element) -> (String, News) {
    let (mut number, mut is_all, mut parcels) = (String::new(), false, Vec::new());
    while let Some(field) = order.child() {
        match field.name() {
            "purchaseOrderNumber" => number = label(&field.text()).to_uppercase(),
            "complete" | "purchaseOrderShippedInFull" => is_all = values::is_true(&field.text()),
            _ => find_parcels(field, &mut parcels),
        }
    }
    let mut seen = HashSet::new();
    parcels.retain(|parcel| !parcel.tracking.is_empty() && seen.insert(parcel.tracking.clone()));
    (number, News::Shipment { parcels, is_all })
}

/// They lie under each sales order, and under each place that it ships from.
fn find_parcels(mut element: Element, parcels: &mut Vec<Parcel>) {
    match element.name() {
        "PackageArray" => element.collect_up_to(MAX_PARCELS, "Package", parcels, read_parcel),
        "SalesOrderArray"
        | "SalesOrder"
        | "ShipmentLocationArray"
        | "ShipmentLocation"
        | "ShipmentArray"
        | "Shipment" => {
            while let Some(child) = element.child() {
                find_parcels(child, parcels);
            }
        }
        _ => {}
    }
}

fn read_parcel(mut package: Element) -> Parcel {
    let mut parcel = Parcel::default();
    while let Some(field) = package.child() {
        match field.name() {
            "trackingNumber" => parcel.tracking = label(&field.text()),
            "carrier" => parcel.carrier = label(&field.text()),
            "FreightDetails" => {
                let [carrier] = field.fields(["carrier"]);
                parcel.carrier = label(&carrier);
            }
            _ => {}
        }
    }
    parcel
}
