//! A shop's order, as far as fulfilling it goes.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Address, Money, ProductId, UnixTime};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    pub id: u64,
    pub status: OrderStatus,
    pub created_at: UnixTime,
    pub paid_at: Option<UnixTime>,
    pub address: Address,
    /// The buyer collects from the owner's store.
    pub pickup: bool,
    /// The buyer collects some of it and the rest is shipped. Nothing says which lines are which.
    pub part_pickup: bool,
    /// Who receives its firearms: a licence number, or `store` for the owner's own.
    pub dealer: String,
    /// The age that the buyer has attested to.
    pub age: Option<u8>,
    /// Money was refunded without saying for what.
    pub has_loose_refund: bool,
    /// The store that it refills, for an order that is ours and not a buyer's.
    pub restocks: Option<String>,
    pub lines: Vec<OrderLine>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrderStatus {
    Unpaid,
    #[default]
    Paid,
    Completed,
    /// Also refunded, failed, in the trash or deleted.
    Cancelled,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OrderLine {
    pub id: u64,
    pub product_id: ProductId,
    /// Without a shop there are no products, so an item is named by one supplier's offer of it.
    pub supplier: String,
    pub sku: String,
    pub name: String,
    /// Less what was refunded.
    pub quantity: u32,
    /// What the buyer paid for each unit, after discounts and before tax.
    pub price: Money,
    pub is_virtual: bool,
    /// Of each unit, for a cart whose shipping is being priced.
    #[serde(skip_serializing)]
    #[serde(deserialize_with = "super::short_decimal")]
    pub weight: Decimal,
}

/// Where a supplier ships.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    #[default]
    Store,
    Buyer,
    Dealer,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parcel {
    pub tracking: String,
    pub carrier: String,
    pub serials: Vec<String>,
}
