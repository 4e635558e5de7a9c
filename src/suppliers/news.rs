//! What a supplier can be polled for, once it has our orders.

use serde::{Deserialize, Serialize};

use super::Found;
use crate::model::{Invoice, Parcel, UnixTime};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Status,
    Shipments,
    Invoices,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Every order of the account.
    Since(UnixTime),
    /// The purchase order of this number.
    Order(String),
}

#[derive(Debug, PartialEq)]
pub enum News {
    Status(Found),
    /// `is_all` once the whole purchase order has shipped.
    Shipment {
        parcels: Vec<Parcel>,
        is_all: bool,
    },
    Invoice(Invoice),
}
