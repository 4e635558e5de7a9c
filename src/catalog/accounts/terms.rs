//! What an account may buy, where the supplier will send it, and what that costs.

use std::{collections::BTreeSet, num::NonZeroU32};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, Error},
};
use serde_json::Value;

use crate::model::{Lane, Money};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    pub enabled: bool,
    #[serde(deserialize_with = "list")]
    pub may_buy: BTreeSet<Goods>,
    #[serde(deserialize_with = "list")]
    pub lanes: BTreeSet<Lane>,
    /// Added to each unit's cost.
    pub freight: Money,
    pub firearm_freight: Option<Money>,
    /// Minutes. Unset, the supplier's kind decides.
    pub stale_after: Option<NonZeroU32>,
    pub catalog_stale_after: Option<NonZeroU32>,
    pub ordering: OrderingMode,
    /// Minutes that an automatic order waits, in which the buyer can still change their mind.
    pub order_delay: u32,
    /// A purchase order that costs more waits for approval, even when ordering is automatic.
    pub approve_above: Money,
    /// Whether an order that the supplier's lookup does not find may be sent again unasked.
    pub resend: bool,
    /// Minutes that it must stay unfound for that. Unset, the supplier's kind decides.
    pub lookup_wait: Option<NonZeroU32>,
}

/// Only what every account can do: buy ordinary goods for its own store.
impl Default for Terms {
    fn default() -> Self {
        Self {
            enabled: true,
            may_buy: BTreeSet::new(),
            lanes: [Lane::Store].into(),
            freight: Money::ZERO,
            firearm_freight: None,
            stale_after: None,
            catalog_stale_after: None,
            ordering: OrderingMode::Approval,
            order_delay: 30,
            approve_above: Money::new(rust_decimal::dec!(500)),
            resend: true,
            lookup_wait: None,
        }
    }
}

/// Goods that a supplier sells only to some accounts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goods {
    Firearms,
    Nfa,
    /// Items whose maker must approve the dealer.
    Approval,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrderingMode {
    /// The owner places each purchase order by hand.
    Off,
    Approval,
    Automatic,
}

/// An array of names, or names with commas between.
fn list<'de, D: Deserializer<'de>, T: DeserializeOwned + Ord>(
    deserializer: D,
) -> Result<BTreeSet<T>, D::Error> {
    let names = match Value::deserialize(deserializer)? {
        Value::String(text) => text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
        other => other,
    };
    serde_json::from_value(names).map_err(D::Error::custom)
}
