//! What the owner sets, besides the login and the services' addresses.

use std::{collections::BTreeMap, time::Duration};

use strum::VariantArray;

use super::{
    pricing::PriceType,
    request,
    services::{Api, TOKEN_CHARS},
    values,
};
use crate::{
    model::{Error, Result, Seconds, excerpt, time::MINUTE},
    suppliers::{Connection, Field, Plan},
    transport::pace::{Pace, TOTAL},
};

macro_rules! fields {
    ($($service:literal),*) => {
        &[
            Field::plain("username"),
            Field::secret("password"),
            Field::plain("ca_file"),
            $(
                Field::address(concat!($service, "_endpoint")),
                Field::plain(concat!($service, "_version")),
                Field::plain(concat!($service, "_namespace")),
            )*
            Field::plain("soap_actions"),
            Field::plain("pace"),
            Field::plain("daily_limits"),
            Field::plain("styles"),
            Field::plain("stock_every"),
            Field::plain("price_type"),
            Field::plain("fob_id"),
            Field::plain("carrier"),
            Field::plain("shipping_service"),
            Field::plain("email"),
        ]
    };
}

pub const FIELDS: &[Field] =
    fields!("product", "media", "pricing", "inventory", "order", "status", "shipment", "invoice");

const MAX_PACE: Duration = Duration::from_secs(10);

/// Half the time after which stock is stale.
const MAX_STOCK_MINUTES: Seconds = 720;

/// SanMar's limit, which is under the schema's.
const EMAIL_CHARS: usize = 105;

pub struct Settings {
    pub pace: Pace,
    pub plan: Plan,
    /// `None` for the account's own prices where it has them, and otherwise net prices.
    pub price_type: Option<PriceType>,
    /// The warehouse whose prices apply.
    pub fob_id: Option<String>,
    pub carrier: String,
    pub shipping_service: String,
    pub email: Option<String>,
}

impl Settings {
    pub fn new(connection: &Connection) -> Result<Self> {
        let token = |name| parsed(connection, name, "at most 64 characters", token);
        let gap = parsed(connection, "pace", "seconds from 0 to 10", gap)?;
        let limits = format!(
            "calls by service, such as total=1000,inventory=300; the services are {}",
            limited_services().collect::<Vec<_>>().join(", ")
        );
        let styles = parsed(connection, "styles", "ids of at most 64 bytes, with commas between", |text| {
            items(text).map(values::style_id).collect()
        })?;
        let minutes = parsed(connection, "stock_every", "minutes from 1 to 720", |text| {
            text.parse().ok().filter(|minutes| (1..=MAX_STOCK_MINUTES).contains(minutes))
        })?;
        let price_type = parsed(connection, "price_type", "Customer, Net or List", |text| text.parse().ok())?;
        let fob_id = token("fob_id")?;
        Ok(Self {
            pace: Pace {
                gap: gap.unwrap_or(Duration::from_secs(1)),
                daily_limits: parsed(connection, "daily_limits", &limits, daily_limits)?.unwrap_or_default(),
            },
            plan: Plan {
                styles: styles.unwrap_or_default(),
                stock_every: minutes.unwrap_or(240) * MINUTE,
                price_basis: format!("{price_type:?} {fob_id:?}"),
            },
            price_type,
            fob_id,
            carrier: token("carrier")?.unwrap_or("UPS".into()),
            shipping_service: token("shipping_service")?.unwrap_or("Ground".into()),
            email: parsed(connection, "email", "one address of at most 105 characters", email)?,
        })
    }
}

/// `None` if the setting is blank.
pub fn parsed<T>(
    connection: &Connection,
    name: &str,
    expected: &str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>> {
    let refusal =
        |text| Error::Input(format!("{name}: \"{}\" is not valid; it must be {expected}", excerpt(text)));
    let text = connection.optional(name).map(str::trim).filter(|text| !text.is_empty());
    text.map(|text| parse(text).ok_or_else(|| refusal(text))).transpose()
}

/// Reads `a=1,b=2`, where no name may come twice.
pub fn pairs<T>(text: &str, parse: impl Fn(&str, &str) -> Option<T>) -> Option<BTreeMap<String, T>> {
    items(text).try_fold(BTreeMap::new(), |mut pairs, pair| {
        let (name, value) = pair.split_once('=')?;
        pairs.insert(name.trim().into(), parse(name.trim(), value.trim())?).is_none().then_some(pairs)
    })
}

pub fn token(text: &str) -> Option<String> {
    let fits = !text.trim().is_empty() && text.chars().count() <= TOKEN_CHARS;
    (fits && text.chars().all(request::is_writable)).then(|| text.into())
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn gap(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok().filter(|gap| *gap <= MAX_PACE)
}

fn limited_services() -> impl Iterator<Item = &'static str> {
    [TOTAL].into_iter().chain(Api::VARIANTS.iter().map(|api| api.name()))
}

fn daily_limits(text: &str) -> Option<BTreeMap<String, u32>> {
    pairs(text, |service, calls| {
        calls.parse().ok().filter(|calls| *calls > 0 && limited_services().any(|known| known == service))
    })
}

fn email(text: &str) -> Option<String> {
    let (user, host) = text.split_once('@')?;
    let is_plain = |part: &str| {
        !part.is_empty() && part.chars().all(|char| char.is_ascii_graphic() && !"@,;<>".contains(char))
    };
    (is_plain(user) && is_plain(host) && text.len() <= EMAIL_CHARS).then(|| text.into())
}
