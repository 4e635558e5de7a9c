//! Minimum quantities and price breaks, kept in a product's meta so that a cart needs no call to the engine.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::Money;

/// The plugin's `Checkout\Terms` reads this.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Quantities {
    /// A line may have up to `own` units, or else at least `minimum`.
    pub own: u32,
    pub minimum: u32,
    /// The regular price that the breaks were worked out for. They lapse if the product is given another.
    pub price: Option<Money>,
    /// The unit price from each quantity up.
    pub breaks: BTreeMap<u32, Money>,
}

impl Quantities {
    pub(super) fn stored(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
