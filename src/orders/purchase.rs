//! A purchase order: what one supplier is asked to ship, by one lane.

use std::collections::BTreeMap;

use mysql_async::Deserialized;
use serde::{Deserialize, Serialize};

use super::state::State;
use crate::{
    catalog::{ItemKey, Policy, accounts::Account},
    db::{Db, Json, Param},
    model::{Error, Invoice, Lane, Money, Parcel, Part, ProductId, Result, SupplierId, UnixTime, stored_sum},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "facts that hold across states")]
pub struct Purchase {
    /// Never changes, and is never used for another.
    pub number: String,
    pub order_id: u64,
    /// The store that it refills, if it is not for a buyer.
    pub restocks: Option<String>,
    pub source: Source,
    pub lane: Lane,
    pub state: State,
    pub lines: Vec<Line>,
    pub created_at: UnixTime,
    /// When dispatch next has something to do with it.
    pub due_at: Option<UnixTime>,

    /// The cost that the owner has agreed to.
    #[serde(deserialize_with = "stored_sum")]
    pub approved: Option<Money>,
    /// The rules that hold it for the owner, and those that the owner has released it from.
    pub holds: Vec<String>,
    pub released: Vec<String>,
    /// The order has a refund that names no item, and any approval came after it.
    pub refund_seen: bool,
    /// The last break in dispatch that it has been checked against.
    pub silence_seen: u32,
    /// It may have been dealt with in a time that this database has no record of.
    pub doubted: bool,
    /// It is being looked up only for that reason: as far as this database knows, it is unsent.
    pub is_precaution: bool,
    pub sending: Sending,

    pub unknown_since: UnixTime,
    pub placed_at: Option<UnixTime>,
    pub reference: String,
    /// Whether the supplier's lookup has shown it.
    pub found: bool,
    /// It was adopted without the supplier's word on how many units they took.
    pub unconfirmed: bool,
    /// An attempt that had been given up on turned out to be accepted.
    pub doubled: bool,
    pub supplier_hold: Option<String>,
    /// The supplier has cancelled goods of it, and is not known to have entered them again.
    pub supplier_cancelled: bool,
    /// The supplier has not cancelled all of it.
    pub supplier_kept_some: bool,
    /// By the supplier's code: the units that they have cancelled, or left out of what they call finished.
    pub short: BTreeMap<String, u32>,
    /// Their status has shown a shortfall, so only their status can say that it has all shipped.
    pub was_short: bool,
    /// When the supplier's status first showed it all shipped.
    pub shipped_at: Option<UnixTime>,
    /// A shipment notice finished it. Until then, a status that lags the notice may still show a shortfall.
    pub unchecked_until: UnixTime,
    /// The supplier took it, and has not shown it throughout their waiting time.
    pub is_unseen: bool,
    pub invoices: Vec<Invoice>,
    /// The numbers of those that were voided, which a supplier may go on sending.
    pub voided_invoices: Vec<String>,
    /// How the invoices differed from it when the owner last dismissed that.
    pub dismissed_differences: Vec<String>,
    /// From the supplier.
    pub parcels: Vec<Parcel>,
    /// From the owner's store.
    pub outbound: Option<Parcel>,

    /// What went wrong, in words for the owner.
    pub problem: String,
    pub concern: Option<Concern>,
    pub history: Vec<(UnixTime, String)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Supplier(String),
    /// The owner's own stock.
    Shelf,
    /// No supplier can fill it.
    #[default]
    Nobody,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_field_names, reason = "the id is that of the order's line")]
pub struct Line {
    /// The order line that it fills.
    pub line_id: u64,
    pub product_id: ProductId,
    pub item: ItemKey,
    pub sku: String,
    pub name: String,
    /// A yes is frozen. Unknown is treated as yes.
    pub needs_dealer: Option<bool>,
    pub drop_ships: bool,
    /// The account whose stock report has it, for a line from the owner's stores.
    pub store: Option<SupplierId>,
    /// Landed, for each unit.
    #[serde(deserialize_with = "stored_sum")]
    pub cost: Money,
    /// The supplier's own price for each unit, at this quantity.
    pub price: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// When the supplier was last asked whether they have the part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted_at: Option<UnixTime>,
    pub units: u32,
    /// This offer did not fill the line, and is not asked again.
    pub declined: bool,
    /// It was added to an order that is older than its product's listing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub was_added: bool,
    pub received: u32,
    pub serials: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sending {
    pub attempts: u32,
    /// Consecutive attempts that were certainly not delivered.
    pub failures: u32,
    pub not_before: UnixTime,
    pub last_at: Option<UnixTime>,
    pub login: Option<String>,
    /// A digest of where it was sent, to notice a later change of address.
    pub destination: String,
    /// Whether the last attempt recorded its own end, so that it cannot still arrive.
    pub ended: bool,
    pub unfound_since: Option<UnixTime>,
    pub resent: bool,
}

/// Why it needs the owner, who is told once for each kind in a row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Concern {
    pub kind: String,
    pub text: String,
    pub dismissed: bool,
}

impl Line {
    pub fn is_regulated(&self) -> bool {
        self.needs_dealer != Some(false)
    }

    /// What has once needed a dealer still does.
    pub fn reclassify(&mut self, needs_dealer: Option<bool>) {
        if self.needs_dealer != Some(true) {
            self.needs_dealer = needs_dealer;
        }
    }

    /// What the supplier's replies call it, in upper case.
    pub fn supplier_code(&self) -> String {
        self.part.as_ref().map_or(&self.sku, |part| &part.id).to_uppercase()
    }
}

impl Purchase {
    /// The random part keeps a restored database, or a second shop on the same account, from using a number again.
    pub fn new_number(order_id: u64) -> Result<String> {
        const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
        let mut random = [0; 7];
        getrandom::fill(&mut random)
            .map_err(|error| Error::Internal(format!("no random numbers: {error}")))?;
        let letters =
            random.iter().filter_map(|byte| ALPHABET.get(usize::from(byte % 32)).copied().map(char::from));
        // Letters and digits only, and at most 22 of them, is what every supplier takes.
        Ok(format!("SL{}X{}", order_id % 1_000_000_000_000, letters.collect::<String>()))
    }

    /// Those that `condition` picks from `{purchases}`, oldest first.
    pub async fn load(db: &mut Db, condition: &str, params: &[&dyn Param]) -> Result<Vec<Self>> {
        let rows: Vec<Deserialized<Self>> =
            db.rows(&format!("SELECT body FROM {{purchases}} WHERE {condition} ORDER BY id"), params).await?;
        Ok(rows.into_iter().map(|row| row.0).collect())
    }

    pub async fn save(&self, db: &mut Db) -> Result<()> {
        let Self { number, order_id, sending, found, .. } = self;
        // What the owner placed by hand is watched for in shipment reports too.
        let sent_at = sending.last_at.or(self.placed_at.map(|_| self.created_at));
        let changing: [&dyn Param; 6] =
            [&self.state.name(), &self.needs_owner(), &sending.login, &sent_at, found, &Json(self)];
        let update = "
            UPDATE {purchases} SET state = ?, needs_owner = ?, login = ?, sent_at = ?, found = ?, body = ?
            WHERE number = ?";
        if db.execute(update, &[&changing[..], &[number]].concat()).await? > 0 {
            return Ok(());
        }
        let insert = "
            INSERT INTO {purchases} (state, needs_owner, login, sent_at, found, body, number, order_id, supplier)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        db.execute(insert, &[&changing[..], &[number, order_id, &self.supplier()]].concat()).await.map(drop)
    }

    pub fn supplier(&self) -> Option<&str> {
        match &self.source {
            Source::Supplier(name) => Some(name),
            Source::Shelf | Source::Nobody => None,
        }
    }

    /// `None` also where its supplier has since been removed.
    pub fn account<'a>(&self, policy: &'a Policy) -> Option<&'a Account> {
        policy.account_named(self.supplier()?)
    }

    pub fn needs_owner(&self) -> bool {
        self.concern.as_ref().is_some_and(|concern| !concern.dismissed)
    }

    /// The holds that still stand, as one text.
    pub fn unreleased_holds(&self) -> Option<String> {
        let holds = self.holds.iter().filter(|hold| !self.released.contains(hold));
        holds.cloned().reduce(|text, hold| format!("{text} {hold}"))
    }

    pub fn is_partly_short(&self) -> bool {
        !self.short.is_empty() && self.short != self.units_by_code()
    }

    pub fn is_regulated(&self) -> bool {
        self.lines.iter().any(Line::is_regulated)
    }

    pub fn cost(&self) -> Money {
        self.lines.iter().map(|line| line.cost.times(line.units)).sum()
    }

    pub fn units_of(&self, line_id: u64) -> u32 {
        self.lines.iter().filter(|line| line.line_id == line_id).map(|line| line.units).sum()
    }

    pub fn units_by_sku(&self) -> BTreeMap<String, u32> {
        let mut units = BTreeMap::new();
        for line in self.lines.iter().filter(|line| line.units > 0) {
            *units.entry(line.sku.clone()).or_default() += line.units;
        }
        units
    }

    pub fn units_by_code(&self) -> BTreeMap<String, u32> {
        let mut units = BTreeMap::new();
        for line in self.lines.iter().filter(|line| line.units > 0) {
            *units.entry(line.supplier_code()).or_default() += line.units;
        }
        units
    }

    /// Such as `2 × ZZH-100, 1 × ZZM-9`.
    pub fn contents(&self) -> String {
        let label = |line: &Line| {
            format!("{} × {}", line.units, if line.sku.is_empty() { &line.name } else { &line.sku })
        };
        self.lines.iter().filter(|line| line.units > 0).map(label).collect::<Vec<_>>().join(", ")
    }

    /// Adds to the history, each entry of which also becomes a note on the order.
    pub fn log(&mut self, now: UnixTime, event: impl Into<String>) {
        self.history.push((now, event.into()));
    }

    pub fn close(&mut self, state: State, now: UnixTime, event: impl Into<String>) {
        (self.state, self.due_at) = (state, None);
        self.log(now, event);
    }

    /// Adds a parcel, or the serial numbers that it was missing.
    pub fn add_parcel(&mut self, parcel: Parcel) {
        let Some(known) = self.parcels.iter_mut().find(|known| known.tracking == parcel.tracking) else {
            return self.parcels.push(parcel);
        };
        for serial in parcel.serials {
            if !known.serials.contains(&serial) {
                known.serials.push(serial);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_over_the_limit_on_an_amount_are_read_back() {
        let large = Money::new(Money::MAX).times(3);
        for approved in [None, Some(large)] {
            let lines = vec![Line { cost: large, ..Line::default() }];
            let purchase = Purchase { lines, approved, ..Purchase::default() };
            assert_eq!(serde_json::from_value::<Purchase>(serde_json::json!(purchase)).unwrap(), purchase);
        }
    }
}
