//! A supplier's word that a SKU may not go freely to some place. A SKU's restrictions add up.

use serde::{Deserialize, Serialize};

/// Stored as `["IL","city","CHICAGO","block"]`: a state's code, the scope, the city or county, and the limit.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Restriction(pub String, pub Scope, pub String, pub Limit);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    State,
    /// An address has no county, so this holds every order to the state.
    County,
    City,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// It may not go there at all.
    Block,
    /// No supplier may send it there, but the owner's store may.
    NoDropShip,
    /// It waits until the owner has seen this.
    #[serde(untagged)]
    Needs(Paper),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    #[strum(to_string = "a dealer's affidavit")]
    Affidavit,
    #[strum(to_string = "a licence")]
    Licence,
    #[strum(to_string = "a high-capacity permit")]
    CapacityPermit,
    #[strum(to_string = "a special occupational tax stamp")]
    Sot,
    #[strum(to_string = "an assault-weapon permit")]
    AssaultPermit,
    #[strum(to_string = "a short-barrel permit")]
    ShortBarrelPermit,
    /// For a code that the supplier has not explained.
    #[strum(to_string = "a document that the supplier does not name")]
    Other,
}

impl Restriction {
    pub fn place(&self) -> String {
        match self {
            Self(state, Scope::State, ..) => state.clone(),
            Self(state, Scope::County, name, _) => format!("{name} County, {state}"),
            Self(state, Scope::City, name, _) => format!("{name}, {state}"),
        }
    }
}
