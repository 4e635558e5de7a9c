//! Why a line cannot go, or must wait. Each reason has a code and values for PHP to translate, and English text.

use jiff::civil::Date;
use serde::{Serialize, Serializer};

use super::{goods::Goods, place::State};
use crate::model::{Error, Licence, restriction::Paper};

#[derive(Debug, Clone, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Reason {
    // What the buyer can put right.
    #[error("A full address, with its state and ZIP code, is needed.")]
    AddressMissing,
    #[error("\"{state}\" is not a US state.")]
    StateUnknown { state: String },
    #[error("\"{zip}\" is not a ZIP code in {state}.")]
    ZipMismatch { zip: String, state: State },
    #[error("The buyer must attest to being at least {age} years old.")]
    AgeMissing { age: u8 },
    #[error("A licensed dealer must be chosen.")]
    DealerMissing,
    #[error("\"{licence}\" is not a licence number such as 1-62-037-01-8K-00042.")]
    DealerMalformed { licence: String },
    #[error("Licence {licence} is not on ATF's list.")]
    DealerNotListed { licence: Licence },
    #[error("Licence {licence} lapsed on {expired}.")]
    DealerLapsed { licence: Licence, expired: Date },
    #[error(
        "Licence {licence} is not a dealer's: a collector or an ammunition maker cannot take a transfer."
    )]
    DealerWrongType { licence: Licence },
    #[error("The dealer is in {dealer_state}, and must be in the buyer's state, {state}.")]
    DealerOtherState { dealer_state: State, state: State },
    #[error("The dealer with licence {licence} does not take transfers.")]
    DealerRefuses { licence: Licence },

    // What only the owner can.
    #[error("No dealer can be checked until the store has imported ATF's list.")]
    NoList,
    #[error("The store has not set its own licence and address.")]
    NoStore,

    // What blocks a line.
    #[error("It cannot be shipped to {place}.")]
    Restricted { place: String },
    #[error("The store does not ship it to {place}.{}{note}", if note.is_empty() { "" } else { " " })]
    Rule { rule: u32, place: String, note: String },
    #[error("The store does not sell it here.{}{note}", if note.is_empty() { "" } else { " " })]
    NotSold { rule: u32, note: String },
    #[error("The store has not yet confirmed where it ships {goods}.")]
    Unconfirmed { goods: Goods },
    #[error("The store does not ship {goods} to {state}.")]
    NotShipped { goods: Goods, state: State },

    // These block firearms, ammunition and magazines, and hold anything else that has a rule.
    #[error("It is restricted, and the address is outside the United States.")]
    Abroad { country: String },
    #[error("It is restricted, and the address is a military post office.")]
    Military,

    // What holds a line for the owner.
    #[error("It is an NFA item.")]
    Nfa,
    #[error("It needs a document: {document}.")]
    Document { rule: u32, document: String },
    #[error("In {place} it needs {paper}.")]
    Permit { paper: Paper, place: String },
    #[error("It is restricted in {place}, and the address does not show whether it is there.")]
    Unsettled { place: String },
    #[error("It is restricted in some states, and no supplier says whether it is in {state}.")]
    Territory { state: State },
    #[error("The buyer lives in {state}, and would collect it in another state.")]
    OutOfState { state: State },
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        Self::Input(reason.to_string())
    }
}

/// Each reason once, in the order found.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reasons(Vec<Reason>);

impl Reasons {
    pub fn add(&mut self, reason: Reason) {
        if !self.contains(&reason) {
            self.0.push(reason);
        }
    }
}

impl std::ops::Deref for Reasons {
    type Target = [Reason];

    fn deref(&self) -> &[Reason] {
        &self.0
    }
}

impl Serialize for Reasons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Worded<'a> {
            #[serde(flatten)]
            reason: &'a Reason,
            text: String,
        }
        serializer.collect_seq(self.iter().map(|reason| Worded { reason, text: reason.to_string() }))
    }
}
