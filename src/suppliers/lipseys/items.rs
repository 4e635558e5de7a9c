//! An item of the catalog, and of the pricing and quantity feed.

use rust_decimal::dec;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::{
    model::{Description, Details, Figures, Money, Place, Row, Sku, Traits},
    suppliers::fields::{self, LABEL_CHARS, NAME_CHARS, tidy},
};

/// Any field may come as a string, a number or null.
#[derive(Default)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            Value::Null => String::new(),
            other => {
                return Err(serde::de::Error::custom(format_args!("{other} is neither text nor a number")));
            }
        }))
    }
}

/// A field that is only shown. One of a type that cannot be is left out, and does not cost the row.
#[derive(Default)]
struct Detail(String);

impl<'de> Deserialize<'de> for Detail {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Text::deserialize(Value::deserialize(deserializer)?).unwrap_or_default().0))
    }
}

/// The two feeds share their figures, but name the item number differently. That keeps one from passing for
/// the other.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    item_no: Option<Text>,
    item_number: Option<Text>,
    quantity: Text,
    allocated: Option<bool>,
    price: Text,
    current_price: Text,
    retail_map: Text,
    upc: Text,
    description1: Text,
    manufacturer: Text,
    manufacturer_model_no: Text,
    model: Detail,
    r#type: Text,
    msrp: Text,
    ffl_required: Option<bool>,
    sot_required: Option<bool>,
    can_dropship: Option<bool>,
    image_name: Text,
    shipping_weight: Text,
    package_length: Text,
    package_width: Text,
    package_height: Text,
    caliber_gauge: Detail,
    action: Detail,
    barrel_length: Detail,
    capacity: Detail,
    finish: Detail,
    overall_length: Detail,
    chamber: Detail,
    choke: Detail,
    rate_of_twist: Detail,
    frame: Detail,
    stock_frame_grips: Detail,
    sights: Detail,
    magazine: Detail,
    nfa_thread_pattern: Detail,
    optic_magnification: Detail,
    objective_size: Detail,
    maintube_size: Detail,
    reticle: Detail,
    country_of_origin: Detail,
    additional_feature1: Detail,
    additional_feature2: Detail,
    additional_feature3: Detail,
}

pub fn catalog_row(item: &Record) -> Result<Row, String> {
    let sku = Sku::parse(&item.item_no.as_ref().ok_or("the item has no itemNo")?.0)?;
    Ok(Row { sku, figures: item.figures()?, place: Place::default(), description: Some(item.description()?) })
}

pub fn pricing_row(item: &Record) -> Result<Row, String> {
    let sku = Sku::parse(&item.item_number.as_ref().ok_or("the item has no itemNumber")?.0)?;
    let description = Description { gtin: fields::gtin(&item.upc.0)?, ..Description::default() };
    Ok(Row { sku, figures: item.figures()?, place: Place::default(), description: Some(description) })
}

impl Record {
    fn figures(&self) -> Result<Figures, String> {
        Ok(Figures {
            cost: fields::money("currentPrice", &self.current_price.0)?
                .or(fields::money("price", &self.price.0)?),
            map: fields::money("retailMap", &self.retail_map.0)?.and_then(Money::nonzero),
            quantity: fields::quantity(&self.quantity.0)?,
            allocated: self.allocated,
            discontinued: false,
        })
    }

    fn description(&self) -> Result<Description, String> {
        let name = tidy(self.description1.0.trim_end().trim_end_matches('#'), NAME_CHARS);
        let brand = tidy(&self.manufacturer.0, LABEL_CHARS);
        let nfa = self.sot_required == Some(true);
        Ok(Description {
            part: None,
            gtin: fields::gtin(&self.upc.0)?,
            category: tidy(&self.r#type.0, LABEL_CHARS),
            traits: Traits {
                ffl_required: if nfa { Some(true) } else { self.ffl_required },
                nfa,
                drop_ships: self.can_dropship == Some(true),
                ..Traits::default()
            },
            details: Details {
                // Their names leave the maker out, and shoppers search by it.
                title: tidy(&format!("{brand} {name}"), NAME_CHARS),
                text: self.text(),
                attributes: self.attributes(),
                part_number: tidy(&self.manufacturer_model_no.0, LABEL_CHARS),
                image: tidy(&self.image_name.0, NAME_CHARS),
                msrp: self.msrp.0.parse().ok().and_then(Money::nonzero),
                ounces: fields::measure(&self.shipping_weight.0).map(|pounds| pounds * dec!(16)),
                inches: [&self.package_length, &self.package_width, &self.package_height]
                    .map(|size| fields::measure(&size.0)),
                ..Details::default()
            },
            name,
            brand,
        })
    }

    fn attributes(&self) -> Vec<(String, String)> {
        let all = [
            ("Model", &self.model),
            ("Caliber", &self.caliber_gauge),
            ("Action", &self.action),
            ("Barrel length", &self.barrel_length),
            ("Capacity", &self.capacity),
            ("Finish", &self.finish),
            ("Overall length", &self.overall_length),
            ("Chamber", &self.chamber),
            ("Chokes", &self.choke),
            ("Rate of twist", &self.rate_of_twist),
            ("Frame", &self.frame),
            ("Stock or grips", &self.stock_frame_grips),
            ("Sights", &self.sights),
            ("Magazine", &self.magazine),
            ("Thread pattern", &self.nfa_thread_pattern),
            ("Power", &self.optic_magnification),
            ("Objective", &self.objective_size),
            ("Tube size", &self.maintube_size),
            ("Reticle", &self.reticle),
            ("Country of origin", &self.country_of_origin),
        ];
        fields::attributes(all.map(|(name, value)| (name, tidy(&value.0, NAME_CHARS))))
    }

    /// Lipsey's has no prose, so the text is the specifications that a buyer looks for first.
    fn text(&self) -> String {
        let lines = [
            ("Model: ", &self.model),
            ("Caliber: ", &self.caliber_gauge),
            ("Action: ", &self.action),
            ("Barrel length: ", &self.barrel_length),
            ("Capacity: ", &self.capacity),
            ("Finish: ", &self.finish),
            ("", &self.additional_feature1),
            ("", &self.additional_feature2),
            ("", &self.additional_feature3),
        ];
        let stated = lines.map(|(label, value)| (label, tidy(&value.0, NAME_CHARS)));
        let stated = stated.iter().filter(|(_, value)| !matches!(value.as_str(), "" | "None"));
        stated.map(|(label, value)| format!("{label}{value}")).collect::<Vec<_>>().join("\n")
    }
}
