//! A product's MAP, kept in its meta so that no page needs the engine to stay above it.

use serde::Serialize;

use crate::model::Money;

/// The plugin's `Checkout\Advertising` reads this.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Advertising {
    /// Nothing lower is shown, or charged.
    pub map: Money,
    /// Except in the cart, which charges the product's price or this, whichever is lower.
    pub cart: Option<Money>,
}

impl Advertising {
    pub(super) fn stored(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
