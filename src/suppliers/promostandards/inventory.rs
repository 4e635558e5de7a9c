//! How many of each part there are, and where. What a supplier does not say is unknown, and never zero.

use std::collections::BTreeMap;

use super::{
    client::{Call, Client, Operation},
    pricing,
    reply::Body,
    style::{Style, Variant},
    values::{self, label},
    xml::Element,
};
use crate::{
    model::{Error, Result},
    suppliers::fields::{MAX_QUANTITY, NAME_CHARS, tidy},
};

const MAX_WAREHOUSES: usize = 200;

pub fn call<'a>(client: &'a Client, style: &str) -> Result<Call<'a>> {
    client.call(Operation::GetInventoryLevels, |request, version| {
        if version.is_first_generation() {
            request.text("productID", style).text("productIDtype", "Supplier")
        } else {
            request.text("s:productId", style)
        }
    })
}

/// A part's unit is the one that it is counted in.
pub fn read(body: Body) -> Result<Style> {
    let mut style = Style::default();
    let notes = body.read(|mut element| {
        if element.name() != "Inventory" {
            return read_field(element, &mut style);
        }
        while let Some(field) = element.child() {
            read_field(field, &mut style);
        }
    })?;
    notes.check(!style.variants.is_empty())?;
    if style.variants.is_empty() {
        return Err(Error::BadFeed("the reply is empty: it counts no parts".into()));
    }
    Ok(style)
}

fn read_field(field: Element, style: &mut Style) {
    match field.name() {
        "productId" | "productID" => style.id = label(&field.text()),
        "PartInventoryArray" => field.collect("PartInventory", &mut style.variants, read_part),
        "ProductVariationInventoryArray" => {
            field.collect("ProductVariationInventory", &mut style.variants, read_part);
        }
        _ => {}
    }
}

fn read_part(mut part: Element) -> Variant {
    let (mut variant, mut warehouses) = (Variant::default(), Vec::new());
    let (mut total, mut is_made_to_order, mut unit) = (None, false, String::new());
    while let Some(field) = part.child() {
        match field.name() {
            "partId" | "partID" => variant.part.id = field.text().into(),
            "partColor" | "attributeColor" => variant.part.colour = label(&field.text()),
            "labelSize" | "attributeSize" => {
                let size = field.text();
                variant.part.size = label(if size.eq_ignore_ascii_case("CUSTOM") { "" } else { &size });
            }
            "partDescription" => variant.description = tidy(&field.text(), NAME_CHARS),
            "quantityAvailable" => total = quantity(field, &mut unit),
            "manufacturedItem" | "buyToOrder" => is_made_to_order |= values::is_true(&field.text()),
            "InventoryLocationArray" => {
                field.collect_up_to(MAX_WAREHOUSES, "InventoryLocation", &mut warehouses, |location| {
                    read_warehouse(location, &mut unit)
                });
            }
            _ => {}
        }
    }
    let warehouses: Vec<(String, u32)> = warehouses.into_iter().flatten().collect();
    let sum = warehouses.iter().map(|(_, units)| *units).reduce(|sum, units| (sum + units).min(MAX_QUANTITY));
    // None on the shelf says nothing of what would be made or bought in.
    variant.figures.quantity = total.or(sum).filter(|units| *units > 0 || !is_made_to_order);
    variant.stock = variant.figures.quantity.map(|total| share_out(total, warehouses)).unwrap_or_default();
    variant.part.unit = unit;
    variant
}

/// What is due in later is not counted.
fn read_warehouse(mut location: Element, unit: &mut String) -> Option<(String, u32)> {
    let (mut id, mut name, mut units) = ("".into(), "".into(), None);
    while let Some(field) = location.child() {
        match field.name() {
            "inventoryLocationId" => id = field.text(),
            "inventoryLocationName" => name = field.text(),
            "inventoryLocationQuantity" => units = quantity(field, unit),
            _ => {}
        }
    }
    Some((label(if values::is_placeholder(&name) { &id } else { &name }), units?))
}

/// Free text in 1.2.1, and a value with a unit after that.
fn quantity(element: Element, unit: &mut String) -> Option<u32> {
    let mut units = None;
    let text = element.text_or_children(|quantity| {
        if quantity.name() == "Quantity" {
            let [value, code] = quantity.fields(["value", "uom"]);
            units = values::count(&value);
            if unit.is_empty() {
                *unit = pricing::unit_code(&code);
            }
        }
    });
    let text = text.trim_end_matches('+');
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    units.or_else(|| values::count(&text.replace(',', "")).filter(|_| is_grouped))
}

/// The total decides. The warehouses are cut down to it, and what they leave over has no location.
fn share_out(total: u32, warehouses: Vec<(String, u32)>) -> Vec<(String, u32)> {
    let mut shares: Vec<(String, u32)> = Vec::with_capacity(warehouses.len());
    let mut left = total;
    for (name, units) in warehouses.into_iter().filter(|(name, _)| !name.is_empty()) {
        let units = units.min(left);
        left -= units;
        match shares.iter_mut().find(|(known, _)| *known == name) {
            Some((_, share)) => *share += units,
            None => shares.push((name, units)),
        }
    }
    if left > 0 && !shares.is_empty() {
        shares.push((String::new(), left));
    }
    shares
}

/// By part id in upper case.
pub fn units(style: Style) -> BTreeMap<String, String> {
    style.variants.into_iter().map(|it| (it.part.id.to_uppercase(), it.part.unit)).collect()
}
