//! What a feed says about one SKU, in terms that belong to no supplier.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Gtin, Money, Part, Sku, restriction::Restriction};

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub sku: Sku,
    pub figures: Figures,
    pub place: Place,
    /// Stored only from a catalog, and its details from a supplement too.
    pub description: Option<Description>,
}

impl Row {
    /// A row of a feed that has no figures, and only adds to what the catalog says.
    pub fn supplement(sku: Sku, details: Details) -> Self {
        let description = Some(Description { details, ..Description::default() });
        Self { sku, figures: Figures::default(), place: Place::default(), description }
    }
}

/// Where the quantity is, and how it is selling there. Blank where the feed names no location.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Place {
    pub location: String,
    pub sold: Option<u32>,
    pub reorder_point: Option<u32>,
}

/// The part of an offer that changes by the hour. `None` means that the feed does not say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Figures {
    pub cost: Option<Money>,
    pub map: Option<Money>,
    pub quantity: Option<u32>,
    /// Rationed by the supplier, whatever the quantity.
    pub allocated: Option<bool>,
    pub discontinued: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Description {
    pub gtin: Option<Gtin>,
    pub name: String,
    pub brand: String,
    pub category: String,
    pub traits: Traits,
    pub details: Details,
    /// Where it is one colour and size of a style. The name is then the part's, and the title the style's.
    pub part: Option<Box<Part>>,
}

/// What decides who may buy an offer, and where it may be sent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub struct Traits {
    /// Whether it must go to a licensed dealer. Unknown is treated as yes.
    pub ffl_required: Option<bool>,
    pub nfa: bool,
    pub drop_ships: bool,
    pub approval_to_buy: bool,
    pub approval_to_drop_ship: bool,
}

/// Read when a product is created or shipped, never when it is priced. Stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// A better product title than the name, where the supplier's data allows one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Plain text, a paragraph a line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Selling points, to be listed after the text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<String>,
    /// Names and values, in the order to show them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<(String, String)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub part_number: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub image: String,
    /// For a part: the picture of the whole style.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub style_image: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub msrp: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ounces: Option<Decimal>,
    /// Length, width and height of the package.
    pub inches: [Option<Decimal>; 3],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restricted_states: Vec<String>,
    /// Kept in a table of their own.
    #[serde(skip)]
    pub restrictions: Vec<Restriction>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ground_only: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub adult_signature: bool,
}

impl Details {
    /// Takes what a supplement has to say, which is fuller than the catalog.
    pub fn supplement(&mut self, more: Self) {
        if !more.text.is_empty() {
            self.text = more.text;
        }
        self.features.extend(more.features);
        self.attributes.extend(more.attributes);
    }
}
