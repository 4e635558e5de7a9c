use std::{fmt, iter::Sum, ops::Add, str::FromStr};

use rust_decimal::{Decimal, RoundingStrategy, dec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::excerpt;

/// US dollars: never negative, at most four decimal places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(Decimal);

impl Money {
    pub const ZERO: Self = Self(Decimal::ZERO);
    pub const MAX: Decimal = dec!(10_000_000);

    /// Rounds up, so that no calculated price falls a fraction short.
    pub fn new(amount: Decimal) -> Self {
        Self(amount.max(Decimal::ZERO)).rounded_up(4)
    }

    pub fn amount(self) -> Decimal {
        self.0
    }

    /// Suppliers write zero for a price that does not apply.
    pub fn nonzero(self) -> Option<Self> {
        (self != Self::ZERO).then_some(self)
    }

    pub fn times(self, units: u32) -> Self {
        Self(self.0 * Decimal::from(units))
    }

    pub fn rounded_up(self, decimals: u32) -> Self {
        Self(self.0.round_dp_with_strategy(decimals, RoundingStrategy::AwayFromZero))
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl FromStr for Money {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        plain_decimal(text).filter(|amount| *amount <= Self::MAX).map(Self::new).ok_or_else(|| {
            format!("\"{}\" is not an amount from 0 to {}, such as 19.99", excerpt(text), Self::MAX)
        })
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.0.normalize();
        amount.rescale(amount.scale().max(2));
        amount.fmt(f)
    }
}

/// For a stored sum, which may be over the limit on what is given.
pub fn stored_sum<'de, D: Deserializer<'de>, T: From<Money> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::<Decimal>::deserialize(deserializer)?.map(|sum| Money::new(sum).into()).unwrap_or_default())
}

/// A rate such as a markup: 25 means a quarter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd)]
pub struct Percent(pub Decimal);

impl Percent {
    pub fn fraction(self) -> Decimal {
        self.0 / Decimal::ONE_HUNDRED
    }
}

impl FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        plain_decimal(text.trim_end_matches('%'))
            .filter(|rate| *rate <= Decimal::ONE_THOUSAND)
            .map(Self)
            .ok_or_else(|| format!("\"{}\" is not a percentage from 0 to 1000", excerpt(text)))
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalize().fmt(f)
    }
}

/// `Decimal`'s parser recurses on each digit, so a long run of zeros could overflow the stack.
const MAX_CHARS: usize = 64;

/// For a `Decimal` that a caller gives.
pub fn short_decimal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Decimal, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) if text.len() > MAX_CHARS => {
            Err(de::Error::custom(format_args!("give a number of at most {MAX_CHARS} characters")))
        }
        value => serde_json::from_value(value).map_err(de::Error::custom),
    }
}

/// `Decimal` alone would also take signs, exponents and underscores.
pub fn plain_decimal(text: &str) -> Option<Decimal> {
    let text = Some(text.trim()).filter(|text| text.len() <= MAX_CHARS)?;
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| text.parse().ok())?
}

/// Written as text, so that PHP never rounds it; read from text or a number.
macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match serde_json::Value::deserialize(deserializer)? {
                    serde_json::Value::String(text) => text.parse(),
                    other => other.to_string().parse(),
                }
                .map_err(de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Money, Percent);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_print_with_at_least_cents() {
        for (text, printed) in
            [("250", "250.00"), (".5", "0.50"), ("00000019.99", "19.99"), ("1.2340", "1.234")]
        {
            assert_eq!(text.parse::<Money>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", ".", "-1", "1,50", "1_000", "1e3", "1.2.3", "10000000.01", "call"] {
            assert!(text.parse::<Money>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_json_number_keeps_its_cents() {
        assert_eq!(serde_json::from_str::<Money>("2065.59").unwrap().to_string(), "2065.59");
    }
}
