use std::fmt;

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{UnixTime, excerpt};

/// January to December.
const MONTHS: &str = "ABCDEFGHJKLM";

/// A number gives only the last digit of its year, so its terms come round again after this many months.
const DECADE: u32 = 120;

/// The number of a federal firearms licence, such as `1-62-037-01-8K-00042`. Only its form is checked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Licence(String);

impl Licence {
    pub fn parse(text: &str) -> Option<Self> {
        let number = text.replace(['-', ' '], "").to_uppercase();
        let fits = |(place, byte): (usize, u8)| match place {
            // The month in which it expires.
            9 => MONTHS.as_bytes().contains(&byte),
            _ => byte.is_ascii_digit(),
        };
        (number.len() == 15 && number.bytes().enumerate().all(fits)).then_some(Self(number))
    }

    pub fn undashed(&self) -> &str {
        &self.0
    }

    /// Region, district and sequence: the eight digits that a renewal leaves alone.
    pub fn key(&self) -> u32 {
        self.digits(0..3) * 100_000 + self.digits(10..15)
    }

    /// Whether its holder may take in a firearm for a buyer. Collectors and ammunition makers may not.
    pub fn deals(&self) -> bool {
        matches!(self.digits(6..8), 1 | 2 | 7..=11)
    }

    /// The month of the decade in which it expires, from 0.
    pub fn term(&self) -> u32 {
        let month = (0..).zip(MONTHS.bytes()).find(|(_, letter)| self.0.as_bytes().get(9) == Some(letter));
        self.digits(8..9) * 12 + month.map_or(0, |(month, _)| month)
    }

    pub fn terms_in_force(now: UnixTime) -> Vec<u32> {
        (0..DECADE).filter(|term| months_left(*term, now) > 0).collect()
    }

    pub fn has_lapsed(&self, now: UnixTime) -> bool {
        months_left(self.term(), now) <= 0
    }

    /// The first day on which it is no longer good. Sources differ on the day, and the 1st is the cautious one.
    pub fn expires(&self, now: UnixTime) -> Date {
        today(now).first_of_month().saturating_add(months_left(self.term(), now).months())
    }

    fn digits(&self, range: std::ops::Range<usize>) -> u32 {
        self.0.get(range).and_then(|digits| digits.parse().ok()).unwrap_or(0)
    }
}

/// In the nearest decade, past included. Looking only forward would give a lapsed licence nine more years.
fn months_left(term: u32, now: UnixTime) -> i64 {
    let (today, decade) = (today(now), i64::from(DECADE));
    let month = i64::from(today.year()) * 12 + i64::from(today.month()) - 1;
    (i64::from(term) - month + decade / 2).rem_euclid(decade) - decade / 2
}

fn today(now: UnixTime) -> Date {
    TimeZone::UTC.to_datetime(Timestamp::from_second(now).unwrap_or_default()).date()
}

impl TryFrom<String> for Licence {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| {
            format!("\"{}\" is not a licence number such as 1-62-037-01-8K-00042", excerpt(&text))
        })
    }
}

impl From<Licence> for String {
    fn from(licence: Licence) -> Self {
        licence.to_string()
    }
}

impl fmt::Display for Licence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let segments =
            [0..1, 1..3, 3..6, 6..8, 8..10, 10..15].map(|range| self.0.get(range).unwrap_or_default());
        f.write_str(&segments.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_with_or_without_dashes() {
        assert_eq!(Licence::parse("162037018k00042").unwrap().to_string(), "1-62-037-01-8K-00042");
        for text in ["", "1-62-037-01-8I-00042", "1-62-037-01-88-00042", "16200042"] {
            assert_eq!(Licence::parse(text), None, "{text}");
        }
    }

    #[test]
    fn expires_on_the_first_of_its_month_in_the_nearest_decade() {
        let now = "2029-10-01T00:00:00Z".parse::<Timestamp>().unwrap().as_second();
        let licence = |term| Licence::parse(&format!("1-62-037-01-{term}-00042")).unwrap();
        for (term, expires, has_lapsed) in [
            ("9K", "2029-10-01", true),
            ("9L", "2029-11-01", false),
            ("2J", "2032-09-01", false),
            ("8M", "2028-12-01", true),
            ("5A", "2025-01-01", true),
        ] {
            let licence = licence(term);
            assert_eq!(
                (licence.expires(now).to_string(), licence.has_lapsed(now)),
                (expires.into(), has_lapsed)
            );
            assert_eq!(Licence::terms_in_force(now).contains(&licence.term()), !has_lapsed);
            assert_eq!(licence.key(), 16_200_042);
        }
        assert!(!licence("9K").has_lapsed(now - 1));
    }
}
