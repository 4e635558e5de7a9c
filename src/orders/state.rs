//! The states of a purchase order. Each says who moves a purchase order out of it, also after a crash.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    /// Not sent, and something stands in the way: payment, approval, a dealer, an address, a supplier.
    /// Each review moves it to `Queued` once nothing does.
    #[default]
    Waiting,

    /// Not sent, or certainly not delivered. When it is due, dispatch reads the order again and moves it to
    /// `Sending` in the same transaction.
    Queued,

    /// Committed before the first byte leaves. The worker moves it on when the attempt ends. If the worker dies or
    /// freezes, the next review after its lease moves it to `Unknown`, noting that the attempt never ended.
    Sending,

    /// The supplier may have it. Dispatch asks: found, it is `Placed`; not found throughout the supplier's waiting
    /// time, it is `Queued` again under the same number if that is provably safe, and otherwise `Undecided`.
    Unknown,

    /// The supplier may have it, and we cannot find out. The owner moves it on, unless a later lookup or shipment
    /// report shows it first.
    Undecided,

    /// The supplier accepted it. Tracking moves a drop-shipment to `Done`; the owner's `receive` moves any other
    /// to `InStore`.
    Placed,

    /// The goods are in the owner's store. The owner's `ship` or `collected` moves it to `Done`.
    InStore,

    /// The goods are with the buyer, or on their way. Final, unless a shipment notice finished it and the supplier's
    /// status then shows a shortfall, which moves it back to `Placed`.
    Done,

    /// Final. The supplier would not take it, and its units were routed again.
    Refused,

    /// Final. Its units were refunded or routed again.
    Dropped,

    /// The owner will see to these units, so they are not routed again unless the owner asks with `reroute`.
    Cancelled,
}

impl State {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_unsent(self) -> bool {
        matches!(self, Self::Waiting | Self::Queued)
    }

    pub fn is_in_doubt(self) -> bool {
        matches!(self, Self::Sending | Self::Unknown | Self::Undecided)
    }

    pub fn is_bought(self) -> bool {
        matches!(self, Self::Placed | Self::InStore | Self::Done)
    }

    /// Whether its units are spoken for.
    pub fn covers(self) -> bool {
        !matches!(self, Self::Refused | Self::Dropped)
    }

    pub fn is_open(self) -> bool {
        self.covers() && !matches!(self, Self::Done | Self::Cancelled)
    }
}
