//! Reading the text of one element.

use jiff::{
    Timestamp,
    civil::{Date, DateTime},
    tz::Offset,
};
use rust_decimal::Decimal;

use super::{request, services::TOKEN_CHARS};
use crate::{
    model::{UnixTime, time::DAY},
    suppliers::fields::{self, LABEL_CHARS, MAX_QUANTITY},
};

/// What suppliers write where they have nothing to say.
pub fn is_placeholder(text: &str) -> bool {
    ["", "N/A", "NULL"].iter().any(|placeholder| text.eq_ignore_ascii_case(placeholder))
}

pub fn label(text: &str) -> String {
    if is_placeholder(text) { String::new() } else { fields::tidy(text, LABEL_CHARS) }
}

/// `None` for an id that no request could name.
pub fn style_id(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|char| request::is_writable(char) && !char.is_control());
    (is_plain && (1..=TOKEN_CHARS).contains(&text.len())).then(|| text.into())
}

pub fn is_true(text: &str) -> bool {
    text == "1" || text.eq_ignore_ascii_case("true")
}

/// The whole units in a decimal. Under zero is none.
pub fn count(text: &str) -> Option<u32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let whole: i64 = whole.parse().ok().filter(|_| fraction.bytes().all(|byte| byte.is_ascii_digit()))?;
    whole.clamp(0, MAX_QUANTITY.into()).try_into().ok()
}

/// A time without a zone is taken as UTC. One before 1971 stands for none.
pub fn time(text: &str) -> Option<UnixTime> {
    if text.is_empty() {
        return None;
    }
    let bare = |time: DateTime| Offset::UTC.to_timestamp(time).ok();
    let day = || text.get(..10)?.parse::<Date>().ok().map(DateTime::from);
    let has_zone = text.get(11..).is_some_and(|clock| clock.contains(['Z', 'z', '+', '-']));
    let time = if has_zone { text.parse().ok() } else { text.parse().ok().and_then(bare) };
    time.or_else(|| bare(day()?)).map(Timestamp::as_second).filter(|time| *time > 365 * DAY)
}

/// A measure in our unit, of which the supplier's unit is this many. Zero stands for unknown.
pub fn converted(text: &str, factor: Option<Decimal>) -> Option<Decimal> {
    Some((fields::measure(text)? * factor?).round_dp(4).normalize()).filter(|size| !size.is_zero())
}

/// What is left of a name without its case, spaces and marks.
pub fn squeezed(name: &str) -> String {
    name.chars().filter(|char| char.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
