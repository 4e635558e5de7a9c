//! What a supplier has billed for a purchase order.

use serde::{Deserialize, Serialize};

use super::Money;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Invoice {
    pub number: String,
    /// As the supplier writes it.
    pub date: String,
    pub due_date: String,
    /// A credit's amounts are positive too.
    pub is_credit: bool,
    pub currency: String,
    pub goods: Money,
    /// With handling.
    pub shipping: Money,
    pub tax: Money,
    pub total: Money,
    pub lines: Vec<InvoiceLine>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InvoiceLine {
    /// Blank for a charge.
    pub part: String,
    pub description: String,
    pub units: u32,
    pub unit_price: Money,
}
