//! What a style's parts cost without decoration. Prices are asked for by warehouse, which is called a FOB point.

use super::{
    client::{Call, Client, Operation},
    notes::Meaning,
    reply::Body,
    style::{Style, Variant},
    values,
    xml::Element,
};
use crate::{
    model::{Break, Breaks, Error, Flag, Money, Result, UnixTime, excerpt},
    suppliers::fields::{self, NAME_CHARS, tidy},
};

pub const EACH: &str = "EA";

/// SanMar's word for the price of one piece, at its case rate. A true price per case would only be too high.
const CASE_RATE: &str = "CA";

/// Units of which one is a single thing to count and to sell: each, a pair, a set, a kit and a roll.
const PIECES: [&str; 5] = [EACH, "PR", "ST", "KT", "RL"];

const MAX_BREAKS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum PriceType {
    Customer,
    Net,
    List,
}

#[derive(Default)]
pub struct PriceList {
    pub style: Style,
    pub flag: Option<Flag>,
    pub expires_at: Option<UnixTime>,
}

/// Each refusal keeps the supplier's words.
pub enum Quote {
    Listed(Box<PriceList>),
    UnknownWarehouse(Error),
    NotSoldBlank(Error),
    NoPrices(Error),
}

impl Quote {
    pub fn has_prices(&self) -> bool {
        matches!(self, Self::Listed(list) if list.style.variants.iter().any(|it| it.figures.cost.is_some()))
    }

    pub fn list(self) -> Result<PriceList> {
        match self {
            Self::Listed(list) => Ok(*list),
            Self::UnknownWarehouse(error) | Self::NotSoldBlank(error) | Self::NoPrices(error) => Err(error),
        }
    }
}

pub fn fob_call<'a>(client: &'a Client, style: &str) -> Result<Call<'a>> {
    client.call(Operation::GetFobPoints, |request, _| request.text("s:productId", style).locale())
}

pub fn call<'a>(client: &'a Client, style: &str, fob_id: &str, price_type: PriceType) -> Result<Call<'a>> {
    client.call(Operation::GetConfigurationAndPricing, |request, _| {
        request
            .text("s:productId", style)
            .text("s:currency", "USD")
            .text("s:fobId", fob_id)
            .text("s:priceType", price_type)
            .locale()
            .text("s:configurationType", "Blank")
    })
}

pub fn read_fob_id(body: Body) -> Result<String> {
    let mut points = Vec::new();
    let notes = body.read(|list| {
        if list.name() == "FobPointArray" {
            list.collect("FobPoint", &mut points, FobPoint::read);
        }
    })?;
    notes.check(!points.is_empty())?;
    best_fob_point(points)
        .ok_or(Error::BadFeed("the supplier names no FOB point that sells it in US dollars".into()))
}

pub fn read(body: Body, now: UnixTime) -> Result<Quote> {
    let (mut parts, mut id, mut currency) = (Vec::new(), String::new(), String::new());
    let notes = body.read(|mut configuration| {
        while configuration.name() == "Configuration"
            && let Some(field) = configuration.child()
        {
            match field.name() {
                "PartArray" => field.collect("Part", &mut parts, |part| PricedPart::read(part, now)),
                "productId" => id = values::label(&field.text()),
                "currency" => currency = excerpt(&field.text()),
                _ => {}
            }
        }
    })?;
    match notes.verdict(!parts.is_empty()) {
        Some(meaning @ (Meaning::Denied | Meaning::Trouble)) => Err(notes.error(meaning)),
        Some(meaning) if notes.has(403) => Ok(Quote::UnknownWarehouse(notes.error(meaning))),
        Some(meaning) if notes.has(406) => Ok(Quote::NotSoldBlank(notes.error(meaning))),
        Some(meaning) => Ok(Quote::NoPrices(notes.error(meaning))),
        None if parts.is_empty() => {
            Ok(Quote::NoPrices(Error::BadFeed("the reply is empty: it prices no parts".into())))
        }
        None if is_dollars(&currency) => Ok(Quote::Listed(Box::new(PriceList::new(id, parts)))),
        None => Err(Error::BadFeed(format!("the prices are in {currency}, and only USD is supported"))),
    }
}

/// Dollars were asked for, so no word of a currency means dollars.
pub fn is_dollars(currency: &str) -> bool {
    currency.is_empty() || currency.eq_ignore_ascii_case("USD")
}

pub struct FobPoint {
    id: Option<String>,
    is_abroad: bool,
}

impl FobPoint {
    /// One that takes no dollars has no id.
    pub fn read(mut point: Element) -> Self {
        let (mut id, mut is_abroad, mut in_dollars) = (None, false, Vec::new());
        while let Some(field) = point.child() {
            match field.name() {
                "fobId" => id = values::style_id(&field.text()),
                "fobCountry" => {
                    is_abroad = !matches!(
                        values::squeezed(&field.text()).as_str(),
                        "" | "us" | "usa" | "unitedstates"
                    );
                }
                "CurrencySupportedArray" => {
                    field.collect("CurrencySupported", &mut in_dollars, |supported| {
                        let [currency] = supported.fields(["currency"]);
                        is_dollars(&currency)
                    });
                }
                _ => {}
            }
        }
        Self { id: id.filter(|_| in_dollars.is_empty() || in_dollars.contains(&true)), is_abroad }
    }
}

/// The first in the United States, or else the first.
pub fn best_fob_point(points: Vec<FobPoint>) -> Option<String> {
    points.into_iter().filter(|point| point.id.is_some()).min_by_key(|point| point.is_abroad)?.id
}

impl PriceList {
    /// Group 1 is the thing itself. A later group is put with it: always, which makes a kit, or as an extra.
    fn new(id: String, parts: Vec<PricedPart>) -> Self {
        let flag = parts.iter().any(|part| part.group > 1 && part.is_required).then_some(Flag::Kit);
        let main_group = parts.iter().map(|part| part.group).min().unwrap_or(1).max(1);
        let expires_at = parts.iter().filter_map(|part| part.expires_at).min();
        let variants = parts.into_iter().map(|PricedPart { mut variant, group, .. }| {
            variant.part.flag = flag.or((group > main_group).then_some(Flag::Kit)).or(variant.part.flag);
            variant
        });
        Self { style: Style { id, variants: variants.collect(), ..Style::default() }, flag, expires_at }
    }
}

#[derive(Default)]
struct PricedPart {
    variant: Variant,
    group: u32,
    is_required: bool,
    expires_at: Option<UnixTime>,
}

struct Price {
    from: u32,
    cost: Money,
    unit: String,
    starts_at: Option<UnixTime>,
    ends_at: Option<UnixTime>,
}

impl PricedPart {
    fn read(mut element: Element, now: UnixTime) -> Self {
        let (mut part, mut prices) = (Self::default(), Vec::new());
        while let Some(field) = element.child() {
            match field.name() {
                "partId" => part.variant.part.id = field.text().into(),
                "partDescription" => part.variant.description = tidy(&field.text(), NAME_CHARS),
                "PartPriceArray" => field.collect_up_to(MAX_BREAKS, "PartPrice", &mut prices, Price::read),
                "partGroup" => part.group = values::count(&field.text()).unwrap_or(1),
                "partGroupRequired" => part.is_required = values::is_true(&field.text()),
                _ => {}
            }
        }
        // Without one of its breaks, the others would be taken for more than they cover.
        match prices.into_iter().filter_map(Result::transpose).collect() {
            Ok(prices) => part.price(prices, now),
            Err(reason) => part.variant.fault = Some(reason),
        }
        part
    }

    fn price(&mut self, mut prices: Vec<Price>, now: UnixTime) {
        let next_start = prices.iter().filter_map(|price| price.starts_at).filter(|at| *at > now).min();
        prices.retain(|price| price.starts_at.is_none_or(|at| at <= now));
        // Many suppliers go on giving a price after its date. It stands until there is another.
        let is_current = |price: &Price| price.ends_at.is_none_or(|at| at > now);
        if prices.iter().any(is_current) {
            prices.retain(is_current);
        }
        let unit =
            prices.iter().min_by_key(|price| price.unit != EACH).map_or(EACH, |it| &it.unit).to_owned();
        prices.retain(|price| price.unit == unit);
        let ends = prices.iter().filter_map(|price| price.ends_at);
        self.expires_at = ends.chain(next_start).min();

        let Variant { part, figures, .. } = &mut self.variant;
        part.breaks = Breaks::new(prices.iter().map(|price| Break { from: price.from, cost: price.cost }));
        part.unit = if unit == CASE_RATE { EACH.into() } else { unit };
        part.flag = (!PIECES.contains(&part.unit.as_str())).then_some(Flag::Packed);
        figures.cost = part.breaks.dearest();
    }
}

impl Price {
    fn read(price: Element) -> Result<Option<Self>, String> {
        let [from, cost, unit, starts_at, ends_at] =
            price.fields(["minQuantity", "price", "priceUom", "priceEffectiveDate", "priceExpiryDate"]);
        let Some(cost) = fields::money("price", &cost)?.and_then(Money::nonzero) else { return Ok(None) };
        let not_a_count = || format!("minQuantity: \"{}\" is not a number", excerpt(&from));
        Ok(Some(Self {
            from: if from.is_empty() { 1 } else { values::count(&from).ok_or_else(not_a_count)? },
            cost,
            unit: unit_code(&unit),
            starts_at: values::time(&starts_at),
            ends_at: values::time(&ends_at),
        }))
    }
}

pub fn unit_code(unit: &str) -> String {
    const MAX_CHARS: usize = 10;
    let is_each = ["", EACH, "each"].iter().any(|each| unit.eq_ignore_ascii_case(each));
    if is_each { EACH.into() } else { tidy(unit, MAX_CHARS).to_uppercase() }
}
