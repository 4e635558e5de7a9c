//! Reading the text of one field. A bad figure rejects its row; a bad detail is only left out.

use rust_decimal::{Decimal, dec};

use crate::model::{Gtin, Money, excerpt, plain_decimal};

pub const NAME_CHARS: usize = 255;
pub const LABEL_CHARS: usize = 100;
pub const TEXT_CHARS: usize = 4000;
pub const ADDRESS_BYTES: usize = 1024;

pub const MAX_QUANTITY: u32 = 1_000_000_000;

pub fn money(field: &str, text: &str) -> Result<Option<Money>, String> {
    let text = text.trim();
    (!text.is_empty()).then(|| text.parse().map_err(|reason| format!("{field}: {reason}"))).transpose()
}

/// A negative quantity is a supplier that has oversold, which leaves nothing for us.
pub fn quantity(text: &str) -> Result<Option<u32>, String> {
    let text = text.trim();
    let whole = text.split_once('.').filter(|(_, fraction)| matches!(*fraction, "0" | "00"));
    let count = whole.map_or(text, |(whole, _)| whole).parse::<i64>().ok();
    match count.and_then(|count| u32::try_from(count.max(0)).ok()) {
        Some(count) if count <= MAX_QUANTITY => Ok(Some(count)),
        _ if text.is_empty() => Ok(None),
        _ => Err(format!("quantity: \"{}\" is not a whole number up to {MAX_QUANTITY}", excerpt(text))),
    }
}

/// An offer without a valid barcode stands alone. One that a spreadsheet ruined would wrongly do so too.
pub fn gtin(text: &str) -> Result<Option<Gtin>, String> {
    check_not_rounded("UPC", text).map(|()| Gtin::parse(text))
}

/// Refuses a long number that a spreadsheet has turned into the likes of `7.98682E+11`.
pub fn check_not_rounded(field: &str, text: &str) -> Result<(), String> {
    let is_number = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
    };
    // Without a plus sign or a decimal mark, as in `12E3`, it may be a SKU.
    let is_scientific = |digits: &str, power: &str| {
        is_number(digits)
            && power.strip_prefix('+').or(digits.contains(['.', ',']).then_some(power)).is_some_and(is_number)
    };
    match text.split_once(['E', 'e']) {
        Some((digits, power)) if is_scientific(digits, power) => Err(format!(
            "{field}: a spreadsheet has rounded it to \"{}\"; use the original file, or format the column as text",
            excerpt(text)
        )),
        _ => Ok(()),
    }
}

pub fn measure(text: &str) -> Option<Decimal> {
    let size = plain_decimal(text.trim().trim_start_matches('+'))?;
    (size > Decimal::ZERO && size < dec!(1_000_000)).then(|| size.round_dp(4).normalize())
}

/// Only what a browser or WordPress could fetch.
pub fn web_address(text: &str) -> Option<String> {
    let url = url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(String::from(url)).filter(|url| url.len() <= ADDRESS_BYTES)
}

/// Leaves out those that say nothing.
pub fn attributes<'a>(all: impl IntoIterator<Item = (&'a str, String)>) -> Vec<(String, String)> {
    let stated = all.into_iter().filter(|(_, value)| !matches!(value.as_str(), "" | "None" | "N/A"));
    stated.map(|(name, value)| (name.into(), value)).collect()
}

/// One line with single spaces, at most `limit` characters long.
pub fn tidy(text: &str, limit: usize) -> String {
    // Nearly all text already is, and bytes are much quicker to check than characters.
    let is_tidy = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
    if text.len() <= limit && text.as_bytes().split(|byte| *byte == b' ').all(is_tidy) {
        return text.to_owned();
    }
    let mut tidy = String::with_capacity(text.len());
    for word in
        text.split(|char: char| char.is_whitespace() || char.is_control()).filter(|word| !word.is_empty())
    {
        if !tidy.is_empty() {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    if tidy.len() > limit
        && let Some((end, _)) = tidy.char_indices().nth(limit)
    {
        tidy.truncate(end);
    }
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_whole_numbers() {
        for (text, read) in [("0000042", Some(42)), (" 7.0 ", Some(7)), ("-3", Some(0)), ("", None)] {
            assert_eq!(quantity(text), Ok(read));
        }
        for text in ["1.5", "1.000", "1,000", "4294967296", "many"] {
            assert!(quantity(text).is_err(), "{text}");
        }
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(tidy("  é\t\0é   é ", 3), "é é");
    }
}
