//! Ordering, in terms that belong to no supplier.

use std::collections::BTreeMap;

use async_trait::async_trait;
use jiff::civil::Date;

use super::{News, Scope, Topic};
use crate::model::{Address, Error, Lane, Licence, Money, Parcel, Part, Result, Seconds, UnixTime};

/// For one purchase order. RSR has a slot for each serial number.
pub const MAX_PARCELS: usize = 10_000;

/// The units of a line whose supplier does not count them.
pub const UNCOUNTED: u32 = u32::MAX;

/// What a kind of supplier can tell us about an order once it is sent.
#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts, not states")]
pub struct Ordering {
    /// If it can look an order up by our number: how long a new one may stay out of sight.
    pub lookup_wait: Option<Seconds>,
    pub daily_report: Option<DailyReport>,
    /// Its orders are emails, which PHP sends.
    pub by_email: bool,
    /// Every order names where it goes, so every account can drop-ship.
    pub is_addressed: bool,
    /// Once it has our orders, it is polled for news of them all at once.
    pub is_polled: bool,
    /// It can say whether a dealer takes transfers.
    pub knows_dealers: bool,
    /// If it takes no orders at this time, when it will again.
    pub closed_until: fn(UnixTime) -> Option<UnixTime>,
}

/// A list of each day's parcels, for the whole account.
#[derive(Debug, Clone, Copy)]
pub struct DailyReport {
    pub zone: &'static str,
    /// How long after its day begins a report is final.
    pub ready_after: Seconds,
}

/// A purchase order as it is sent.
#[derive(Debug, Clone)]
pub struct Consignment {
    pub number: String,
    pub destination: Destination,
    /// By SKU.
    pub units: BTreeMap<String, u32>,
    /// By SKU, for the offers that are parts of a style.
    pub parts: BTreeMap<String, PricedPart>,
    /// The owner's own address. Only a supplier whose orders are all addressed needs it.
    pub store: Address,
    pub created_at: UnixTime,
}

#[derive(Debug, Clone)]
pub struct PricedPart {
    pub part: Part,
    pub name: String,
    /// For each unit, at this quantity and without freight.
    pub price: Money,
}

#[derive(Debug, Clone)]
pub enum Destination {
    Store,
    Buyer(Address),
    Dealer { licence: Licence, buyer: Address },
}

impl Destination {
    pub fn lane(&self) -> Lane {
        match self {
            Self::Store => Lane::Store,
            Self::Buyer(_) => Lane::Buyer,
            Self::Dealer { .. } => Lane::Dealer,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Placement {
    /// `filled` has every SKU that was sent, with the units that the supplier will ship.
    Accepted {
        reference: String,
        filled: BTreeMap<String, u32>,
        hold: Option<String>,
    },
    Refused(String),
    /// The supplier already has an order of this number.
    Duplicate,
}

#[derive(Debug, serde::Serialize)]
pub struct Email {
    pub to: String,
    pub subject: String,
    pub body: String,
    pub file_name: String,
    pub csv: String,
}

/// An order as the supplier's lookup shows it.
#[derive(Debug, Default, PartialEq)]
pub struct Found {
    pub reference: String,
    pub hold: Option<String>,
    pub stage: Stage,
    /// Something in it was cancelled, and may have been entered again.
    pub has_cancellation: bool,
    /// By SKU or part id, in upper case: the units shipped so far. `None` unless the supplier names every line.
    pub shipped: Option<BTreeMap<String, u32>>,
    /// Those together with the units still to ship, for the lines that are named.
    pub promised: BTreeMap<String, u32>,
    /// Each with the SKU that it carries.
    pub parcels: Vec<(String, Parcel)>,
}

/// How far the whole order has come, where the supplier says so.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Open,
    /// All that was not cancelled.
    Shipped,
    Cancelled,
}

/// What a supplier's own records say of a dealer.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Transfers {
    Taken,
    Refused,
    NotOnFile,
}

#[async_trait(?Send)]
pub trait OrderDesk {
    /// The name that orders by this lane are placed under. Fails if that login is not set up.
    fn login(&self, lane: Lane) -> Result<&str>;

    /// Fails, naming the cause, if the supplier could not take this exactly as it is.
    fn check(&self, consignment: &Consignment) -> Result<()>;

    /// An error for which [`Error::means_not_delivered`] is false leaves the outcome unknown.
    async fn place(&mut self, _consignment: &Consignment) -> Result<Placement> {
        Err(Error::Input("this supplier takes orders by email".into()))
    }

    fn email(&self, _consignment: &Consignment) -> Result<Email> {
        Err(Error::Input("this supplier takes no orders by email".into()))
    }

    /// Adds live quantities to `found` as they arrive, so that running out of time keeps those so far.
    async fn check_stock(&mut self, _skus: &[String], _found: &mut Vec<(String, u32)>) -> Result<()> {
        Ok(())
    }

    /// `None` only if the supplier plainly says that it has no such order.
    async fn look_up(&mut self, _lane: Lane, _number: &str) -> Result<Option<Found>> {
        Err(Error::Input("this supplier cannot look an order up".into()))
    }

    async fn takes_transfers(&mut self, _dealer: &Licence) -> Result<Transfers> {
        Err(Error::Input("this supplier keeps no record of dealers".into()))
    }

    /// The least time between two polls for the topic. `None` if the supplier cannot be polled for it.
    fn poll_spacing(&self, _topic: Topic) -> Option<Seconds> {
        None
    }

    /// Each piece with its purchase order's number. `None` if the supplier cannot be asked in that way.
    async fn news(&mut self, _topic: Topic, _scope: &Scope) -> Result<Option<Vec<(String, News)>>> {
        Ok(None)
    }

    /// The numbers of this purchase order's invoices that the supplier has voided.
    async fn voided_invoices(&mut self, _number: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// The day's parcels, each with its purchase order's number.
    async fn daily_report(&mut self, _lane: Lane, _day: Date) -> Result<Vec<(String, Parcel)>> {
        Err(Error::Input("this supplier has no daily report".into()))
    }
}

/// One field of an address. It is refused rather than cut: half an address sends a parcel somewhere else.
pub fn fitted(label: &str, text: &str, limit: usize) -> Result<String> {
    let text = super::fields::tidy(text, usize::MAX);
    match text.chars().count() {
        length if length > limit => Err(Error::Input(format!(
            "the {label} has {length} characters, and the supplier takes at most {limit}"
        ))),
        _ => Ok(text),
    }
}

/// As [`fitted`], for a field that may not be blank.
pub fn required_line(label: &str, text: &str, limit: usize) -> Result<String> {
    required(label, Some(fitted(label, text, limit)?))
}

pub fn required(label: &str, text: Option<String>) -> Result<String> {
    text.filter(|text| !text.is_empty())
        .ok_or_else(|| Error::Input(format!("the order has no valid {label}")))
}

/// A field of a reply, which may come as a string or a number.
pub fn text(value: Option<&serde_json::Value>) -> String {
    match value {
        Some(serde_json::Value::String(text)) => super::fields::tidy(text, super::fields::TEXT_CHARS),
        Some(serde_json::Value::Number(number)) => number.to_string(),
        _ => String::new(),
    }
}

/// The units that a reply's lines fill, for each SKU that was sent. Unreadable unless it accounts for them all.
pub fn filled(consignment: &Consignment, lines: &[(String, Option<u32>)]) -> Result<BTreeMap<String, u32>> {
    let fill = |(sku, wanted): (&String, &u32)| {
        let mut units = lines
            .iter()
            .filter(|(line, _)| line.eq_ignore_ascii_case(sku))
            .map(|(_, units)| *units)
            .peekable();
        let total = units
            .peek()
            .is_some()
            .then(|| units.try_fold(0_u32, |total, units| total.checked_add(units?)))
            .flatten();
        let total = total
            .ok_or_else(|| Error::Supplier(format!("the reply does not say how many of {sku} were taken")))?;
        Ok((sku.clone(), total.min(*wanted)))
    };
    consignment.units.iter().map(fill).collect()
}
